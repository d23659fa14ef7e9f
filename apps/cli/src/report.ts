/** From a tool's result to what a command prints. */
import { type ChangeResult, type FileChange, type Result, withoutLargeContent } from "@emend/tools/Result"
import * as Predicate from "effect/Predicate"
import type { Failure, Report } from "./commandLine/command.ts"
import { escapeName } from "./terminal/style.ts"

export const failureReport = (failure: Failure): Report => ({ text: "", result: undefined, failures: [failure] })

export const isChange = (result: unknown): result is ChangeResult => Predicate.hasProperty(result, "dryRun")

export const withoutContent = (report: Report): Report =>
  isChange(report.result) ? { ...report, result: withoutLargeContent(report.result) } : report

/** One line that says what happens to a file. */
export function heading({ kind, type, path, from, mode, appended, forgiven }: FileChange): string {
  const octal = (bits: number) => (bits & 0o7777).toString(8)
  const facts = [
    appended === undefined ? kind : "appended to",
    type !== "text" && type,
    mode && `mode ${octal(mode.old)} → ${octal(mode.new)}`,
    forgiven.length > 0 && `matched despite ${forgiven.join(" and ")}`,
  ]
  return escapeName(`${from ? `${from.path} → ` : ""}${path} (${facts.filter(Boolean).join(", ")})`)
}

/** A terminal is shown the whole of a change, so the excerpts in a dry run's text would only repeat it. */
export function reportOf(result: Result): Report {
  if (!isChange(result)) return { text: result.text, result }
  const { text, files, dryRun, warnings } = result
  const caption = [...warnings.map((warning) => `Warning: ${warning}`), "Dry run: nothing was changed."].join("\n")
  return { text, result, files, caption: dryRun && files.length > 0 ? caption : undefined }
}

/** Here the diff is the point, so a pipe gets all of it too, and not the model's excerpts. */
export function diffReport(result: ChangeResult): Report {
  const { files } = result
  if (files.length === 0) return { text: result.text, result }
  const warnings = result.warnings.map((warning) => escapeName(`Warning: ${warning}`))
  const parts = [...warnings.map((line) => `# ${line}\n`), ...files.map((file) => `# ${heading(file)}\n${file.diff}`)]
  return { text: parts.join(""), result, files, caption: warnings.join("\n") }
}

/** A line for each file, and the totals. */
export function statReport(result: ChangeResult): Report {
  const files = result.files.filter(({ type }) => type !== "folder")
  const sum = (side: "added" | "removed") => files.reduce((total, file) => total + file[side], 0)
  const [added, removed] = [sum("added"), sum("removed")]
  const width = `+${added} -${removed}`.length
  const lines = files.map((file) => `${`+${file.added} -${file.removed}`.padEnd(width)}  ${heading(file)}`)
  return {
    text: [...lines, `+${added} -${removed}  in ${files.length} file${files.length === 1 ? "" : "s"}`].join("\n"),
    result,
  }
}

/** A change in words: brief and bounded for the model, whole for a person who must approve it. Pure. */
import * as Diff from "@emend/text/Diff"
import * as Path from "node:path"
import type { Diagnostic, DiagnosticReport, FileChange } from "../../Result.ts"
import type { FullSettings } from "../workspace/settings.ts"
import { listed, quantity } from "../words.ts"

const FILES_LISTED = 30
const EXCERPTS = 6
const ERRORS_LISTED = 20
const COLUMNS = 240
const WARNINGS_SHOWN = 10

const verbs = {
  added: ["Created", "Would create"],
  changed: ["Changed", "Would change"],
  removed: ["Deleted", "Would delete"],
  moved: ["Moved", "Would move"],
} as const

const headline = (file: FileChange, planned: boolean, inside = 0) => {
  const subject = `${file.type === "text" || file.type === "file" ? "" : `${file.type === "binary" ? "binary file" : file.type} `}${
    file.from ? `${file.from.path} to ` : ""
  }${file.path}`
  const facts = [
    file.hunks.length > 0 &&
      file.type !== "symlink" &&
      `+${file.added} -${file.removed}${file.appended === undefined ? "" : " at the end"}`,
    file.mode && `mode ${file.mode.old.toString(8)} to ${file.mode.new.toString(8)}`,
    inside > 0 && `${quantity(inside, "file")} inside`,
    !planned && file.version && `version ${file.version}`,
  ].filter(Boolean)
  return `${verbs[file.kind][planned ? 1 : 0]} ${subject}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}.`
}

/** A line for each file, in which a folder stands for everything that goes with it. */
export const headlines = (files: ReadonlyArray<FileChange>, planned: boolean): ReadonlyArray<string> => {
  const carriers = files.filter((file) => file.type === "folder" && file.kind !== "changed")
  const folders = new Map(carriers.map((folder) => [folder.absolutePath, folder]))
  const outermost = (file: FileChange): FileChange => {
    const parent = folders.get(Path.dirname(file.absolutePath))
    return parent?.kind === file.kind ? outermost(parent) : file
  }
  const counts = new Map<FileChange, number>()
  for (const file of files) {
    const top = outermost(file)
    counts.set(top, (counts.get(top) ?? 0) + (top === file || file.type === "folder" ? 0 : 1))
  }
  const loners = new Map(files.filter(({ type }) => type !== "folder").map((file) => [outermost(file), file]))
  const lines = [...counts].slice(0, FILES_LISTED).map(([file, inside]) =>
    // New folders around one file are told by its path.
    file.kind === "added" && inside === 1
      ? headline(loners.get(file) ?? file, planned)
      : headline(file, planned, inside),
  )
  return counts.size > FILES_LISTED ? [...lines, `And ${quantity(counts.size - FILES_LISTED, "more path")}.`] : lines
}

/** The same for a move, which names in one line the files whose imports followed it. */
export const moveHeadlines = (files: ReadonlyArray<FileChange>): ReadonlyArray<string> => {
  const isImporter = ({ kind }: FileChange) => kind === "changed"
  const importers = files.filter(isImporter).map(({ path }) => path)
  return [
    ...headlines(
      files.filter((file) => !isImporter(file)),
      false,
    ),
    ...(importers.length > 0 ? [`Updated imports in ${listed(importers, "and", FILES_LISTED)}.`] : []),
  ]
}

/** The whole change, for an approval or a review. */
export const diffOf = (files: ReadonlyArray<FileChange>, planned = true): string =>
  files.map((file) => `${headline(file, planned)}\n${file.diff}`).join("")

/** Lines of a diff under a sentence that introduces them. Without `hunks`, the sentence stands alone. */
export interface Excerpt {
  readonly title: string
  readonly hunks?: ReadonlyArray<Diff.Hunk>
}

export const excerpts = (all: ReadonlyArray<Excerpt>, { limits }: FullSettings): ReadonlyArray<string> => {
  const shown = all.filter(({ hunks }) => hunks?.length !== 0)
  const brief = ({ title, hunks }: Excerpt) =>
    hunks ? `${title}\n${Diff.brief(hunks, { lines: limits.diff_lines, columns: COLUMNS }).trimEnd()}` : title
  const rest = shown.length - EXCERPTS
  return [...shown.slice(0, EXCERPTS).map(brief), ...(rest > 0 ? [`${quantity(rest, "more diff")} not shown.`] : [])]
}

/** What the model could not predict: the lines of a loose match, as they now stand. */
export const forgiveness = (file: FileChange): Excerpt => ({
  title: `In ${file.path}, the quote was matched despite ${listed(file.forgiven)}. What changed:`,
  hunks: file.forgiven.length > 0 ? file.hunks : [],
})

export const warningLines = (warnings: ReadonlyArray<string>) => [
  ...warnings.slice(0, WARNINGS_SHOWN).map((warning) => `Warning: ${warning}`),
  ...(warnings.length > WARNINGS_SHOWN ? [`And ${warnings.length - WARNINGS_SHOWN} more warnings.`] : []),
]

export const diagnosticLines = (
  report: DiagnosticReport,
  files: ReadonlyArray<FileChange>,
  settings: FullSettings,
  display: (path: string) => string,
): ReadonlyArray<string> => {
  const changed = new Set(files.map((file) => file.absolutePath))
  const list = (title: string, errors: ReadonlyArray<Diagnostic>) => {
    if (errors.length === 0) return []
    const elsewhere = errors.filter((error) => !changed.has(error.absolutePath))
    const others = [...new Set(elsewhere.map((error) => error.absolutePath))].slice(0, settings.limits.diagnostic_files)
    const shown = [
      ...errors.filter((error) => changed.has(error.absolutePath)),
      ...elsewhere.filter((error) => others.includes(error.absolutePath)),
    ].slice(0, ERRORS_LISTED)
    return [
      `${quantity(errors.length, title)}:`,
      ...shown.map((e) => `${display(e.absolutePath)}:${e.line}:${e.column}: ${e.message.slice(0, 2 * COLUMNS)}`),
      ...(errors.length > shown.length ? [`And ${errors.length - shown.length} more.`] : []),
    ]
  }
  const { status, introduced, older, checked } = report
  const scope = checked ? [`Checked ${quantity(checked, "file")}.`] : []
  const verdict = status === "unknown" ? ["Diagnostics unknown."] : introduced.length === 0 ? ["No new errors."] : []
  const outcome = [...verdict, ...scope].join(" ")
  const counted = older.length > 0 ? [`${quantity(older.length, "older error")} not listed.`] : []
  return [
    ...list("new error", introduced),
    ...(outcome ? [outcome] : []),
    ...(settings.diagnostics === "all" ? list("older error", older) : counted),
  ]
}

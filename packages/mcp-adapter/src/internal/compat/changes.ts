import * as Diff from "@emend/text/Diff"
import { Call } from "@emend/tools/Call"
import type { ChangeResult, FileChange } from "@emend/tools/Result"
import { AmbiguousMatch, EditRefused, type ToolError } from "@emend/tools/ToolError"
import { Files } from "@emend/tools/Files"
import * as Tool from "@emend/tools/Tool"
import { builtIn } from "@emend/tools/Tools"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { answer, type CompatTool, Path } from "./tool.ts"

/**
 * What emend says below its headline: warnings, forgiven quotes, a formatter's changes, new errors. The checkpoint is
 * left out, since no tool here takes one.
 */
const remarks = ({ text, checkpoint }: ChangeResult) =>
  text
    .split("\n")
    .slice(1)
    .filter((line) => line !== `Checkpoint ${checkpoint}.`)
    .join("\n")

const confirm = (sentence: string) => (result: ChangeResult) =>
  answer(result.dryRun ? result.text : `${sentence}\n${remarks(result)}`.trimEnd())

const writeFile = {
  standsFor: "write",
  hints: { idempotentHint: true, destructiveHint: true },
  tool: Tool.make("write_file", {
    description: "Create a text file, or replace all of its content. Missing directories are created.",
    kind: "edit",
    parameters: Schema.Struct({ path: Path, content: Schema.String }),
    run: ({ path, content }) =>
      Effect.map(builtIn.write.run({ file_path: path, content }), confirm(`Successfully wrote to ${path}`)),
  }),
}

const range = (start: number, lines: number) => `${lines === 0 ? start - 1 : start},${lines}`

/** In the reference server's layout, down to its four lines of context. */
const fencedDiff = ({ absolutePath, oldContent = "", newContent = "" }: FileChange) => {
  const diff = [
    `Index: ${absolutePath}`,
    "=".repeat(67),
    `--- ${absolutePath}\toriginal`,
    `+++ ${absolutePath}\tmodified`,
    ...Diff.hunks(oldContent, newContent, { context: 4 }).flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]),
  ].join("\n")
  const longestRun = (diff.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2)
  const fence = "`".repeat(longestRun + 1)
  return `${fence}diff\n${diff}\n${fence}\n\n`
}

/** emend's own advice would name `replace_all` and `notebook_edit`, which are not on offer here. */
const withOwnAdvice = (error: ToolError): ToolError => {
  if (error._tag === "AmbiguousMatch") {
    const { path, item, lines, report } = error
    return new AmbiguousMatch({ path, item, lines, report: report.replace(", or set replace_all", "") })
  }
  if (error._tag === "EditRefused" && /\.ipynb$/i.test(error.path)) {
    const { path, item } = error
    return new EditRefused({ path, item, report: "This is a notebook. Send all of it with write_file." })
  }
  return error
}

const editFile = {
  standsFor: "edit",
  hints: { idempotentHint: false, destructiveHint: true },
  tool: Tool.make("edit_file", {
    description:
      "Replace passages of a text file, in order and all or none, and get the diff. " +
      "Each oldText must fit exactly one place: quote the least text that is unique.",
    kind: "edit",
    parameters: Schema.Struct({
      path: Path,
      edits: Schema.Array(Schema.Struct({ oldText: Schema.NonEmptyString, newText: Schema.String })).check(
        Schema.isMinLength(1),
      ),
      dryRun: Tool.optional(Schema.Boolean, "Show the diff and change nothing"),
    }),
    run: Effect.fnUntraced(function* ({ path, edits, dryRun }) {
      const call = yield* Call
      const result = yield* builtIn.multiEdit
        .run({
          file_path: path,
          edits: edits.map(({ oldText, newText }) => ({ old_string: oldText, new_string: newText })),
        })
        .pipe(Effect.provideService(Call, { ...call, dryRun: call.dryRun || dryRun }), Effect.mapError(withOwnAdvice))
      const [file] = result.files
      // A warning may be about a secret, which emend's own text conceals and a diff would echo.
      if (file === undefined || result.warnings.length > 0 || call.dryRun) return answer(result.text)
      return answer(fencedDiff(file) + (dryRun ? "" : remarks(result)))
    }),
  }),
}

const createDirectory = {
  standsFor: "write",
  hints: { idempotentHint: true, destructiveHint: false },
  tool: Tool.make("create_directory", {
    description: "Create a directory and its parents. One that exists is left as it is.",
    kind: "edit",
    parameters: Schema.Struct({ path: Path }),
    run: ({ path }) =>
      Effect.map(
        Files.use((files) => files.makeFolder(path)),
        confirm(`Successfully created directory ${path}`),
      ),
  }),
}

const moveFile = {
  standsFor: "move",
  hints: { idempotentHint: false, destructiveHint: true },
  tool: Tool.make("move_file", {
    description: "Move or rename a file or directory. It fails if the destination exists.",
    kind: "move",
    parameters: Schema.Struct({ source: Path, destination: Path }),
    run: ({ source, destination }) =>
      Effect.map(
        builtIn.move.run({ from: source, to: destination }),
        confirm(`Successfully moved ${source} to ${destination}`),
      ),
  }),
}

export const changeTools: ReadonlyArray<CompatTool> = [writeFile, editFile, createDirectory, moveFile]

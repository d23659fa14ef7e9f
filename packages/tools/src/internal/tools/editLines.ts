import * as LineEdits from "@emend/text/LineEdits"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { EditRefused, InvalidInput, Stale } from "../../ToolError.ts"
import { putSplices } from "../change/content.ts"
import { change } from "../change/pipeline.ts"
import { existing } from "../change/planner.ts"
import { textAt } from "../change/slot.ts"
import { refuseNotebook } from "../change/replace.ts"
import { mayEdit } from "../change/requireRead.ts"
import { firstIn } from "../seen/lineSet.ts"
import { defineTool, FilePath, required, Version } from "../tool.ts"

const Range = Schema.Struct({
  start: required(Schema.Int, "First line, from 1"),
  end: required(Schema.Int, "Last line, inclusive; start - 1 inserts before start"),
  text: required(Schema.String, "The new lines, with their indentation; empty deletes"),
})

export const editLines = defineTool({
  name: "edit_lines",
  description:
    "Replace lines by number, without quoting them: best for long passages. All numbers refer to the version that " +
    "read named, even after other changes, and ranges must not overlap.",
  readOnly: false,
  parameters: Schema.Struct({
    file_path: FilePath,
    version: required(Version, "The version that the line numbers come from"),
    edits: required(Schema.Array(Range).check(Schema.isMinLength(1)), "The ranges to replace"),
  }),
  run: ({ file_path, version, edits }, context) =>
    change(
      context,
      Effect.fnUntraced(function* (planner) {
        const slot = yield* existing(planner, file_path)
        yield* refuseNotebook(slot)
        const { text } = yield* textAt(slot)
        yield* mayEdit(slot, context)

        const known = yield* context.seen.find(slot.path, version)
        const isPresent = slot.before.kind === "file" && slot.before.hash.startsWith(version)
        const named = isPresent ? text : known && (yield* context.seen.textOf(slot.path, known.hash))
        if (named === undefined) {
          const problem = `is not at version ${version}, and that version is not on record. Read it again for its lines.`
          return yield* new Stale({ paths: [slot.name], problem })
        }

        const cut = edits.map(({ start, end }) => firstIn(known?.cut ?? [], [start, end])).find(Boolean)
        if (cut !== undefined) {
          const report = `Line ${cut} was shown cut, so replacing it would lose text that you have not seen. Use edit.`
          return yield* new EditRefused({ path: slot.name, report })
        }

        const planned = LineEdits.plan(named, text, edits, slot.path)
        if (planned.ok) return yield* putSplices(slot, planned.value)
        const { reason, message } = planned.error
        return yield* reason === "invalid"
          ? new InvalidInput({ tool: context.tool, problem: message })
          : new Stale({ paths: [slot.name], problem: `has changed since version ${version}. ${message}` })
      }),
    ),
})

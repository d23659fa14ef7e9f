import * as LineEdits from "@emend/text/LineEdits"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { EditRefused, Stale } from "../../ToolError.ts"
import { putSplices } from "../planner/content.ts"
import { Changes } from "../../Changes.ts"
import { existing } from "../planner/files.ts"
import { textAt } from "../planner/slot.ts"
import { refuseNotebook } from "../planner/replace.ts"
import { mayEdit } from "../planner/requireRead.ts"
import { firstIn } from "../seen/lineSet.ts"
import { invalidInput } from "../session/currentTool.ts"
import { Seen } from "../seen/seen.ts"
import * as Tool from "../../Tool.ts"

const Range = Schema.Struct({
  start: Tool.required(Schema.Int, "First line, from 1"),
  end: Tool.required(Schema.Int, "Last line, inclusive; start - 1 inserts before start"),
  text: Tool.required(Schema.String, "The new lines, with their indentation; empty deletes"),
})

export const editLines = Tool.make("edit_lines", {
  description:
    "Replace lines by number, without quoting them: best for long passages. All numbers refer to the version that " +
    "read named, even after other changes, and ranges must not overlap.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({
    file_path: Tool.FilePath,
    version: Tool.required(Tool.Version, "The version that the line numbers come from"),
    edits: Tool.required(Schema.Array(Range).check(Schema.isMinLength(1)), "The ranges to replace"),
  }),
  run: ({ file_path, version, edits }) =>
    Changes.apply(
      Effect.gen(function* () {
        const slot = yield* existing(file_path)
        yield* refuseNotebook(slot)
        const { text } = yield* textAt(slot)
        yield* mayEdit(slot)

        const seen = yield* Seen
        const known = yield* seen.find(slot.path, version)
        const isPresent = slot.before.kind === "file" && slot.before.hash.startsWith(version)
        const named = isPresent ? text : known && (yield* seen.textOf(slot.path, known.hash))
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
          ? invalidInput(message)
          : new Stale({ paths: [slot.name], problem: `has changed since version ${version}. ${message}` })
      }),
    ),
})

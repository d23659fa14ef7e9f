import { hashOf } from "@emend/fs-service/FileState"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { EditRefused, InvalidInput } from "../../ToolError.ts"
import { change } from "../change/pipeline.ts"
import type { Planner } from "../change/planner.ts"
import { type Slot, textAt } from "../change/slot.ts"
import { planReplacement, type Replacement, replacementFields } from "../change/replace.ts"
import { defineTool, optional, required } from "../tool.ts"
import { quantity } from "../words.ts"

const Item = Schema.Struct({
  file_path: optional(Schema.String, "This edit's own file"),
  ...replacementFields,
})

const isInverse = (a: Replacement, b: Replacement) =>
  !a.replace_all && !b.replace_all && a.new_string === b.old_string && a.old_string === b.new_string

const planAll = Effect.fnUntraced(function* (planner: Planner, edits: ReadonlyArray<Replacement>) {
  const done: Array<{ slot: Slot; edit: Replacement; before: string | undefined; after: string }> = []
  const counts: Array<string> = []
  for (const edit of edits) {
    const item = done.length + 1
    const { slot, places } = yield* planReplacement(planner, edit, item)
    if (edit.replace_all) counts.push(`Edit ${item} replaced ${quantity(places, "occurrence")}.`)
    const after = hashOf(TextFile.encode(yield* textAt(slot)))
    const writer = done.findLast(
      (earlier) => earlier.slot === slot && earlier.edit.new_string.includes(edit.old_string),
    )
    const undone = done.findIndex(
      (earlier) =>
        earlier.slot === slot && (earlier.before === after || (earlier === writer && isInverse(earlier.edit, edit))),
    )
    if (undone >= 0) {
      const report = `It only undoes edit ${undone + 1}. Each edit applies to the result of those before; leave both out.`
      return yield* new EditRefused({ path: slot.name, item, report })
    }
    const original = slot.before.kind === "file" ? slot.before.hash : undefined
    done.push({ slot, edit, before: done.findLast((earlier) => earlier.slot === slot)?.after ?? original, after })
  }
  return { summary: counts.length > 0 ? counts.join(" ") : undefined }
})

export const multiEdit = defineTool({
  name: "multi_edit",
  description:
    "Make several edits, in one file or many, all or none. They apply in order, each to the result of those before, " +
    "and each works as in edit.",
  readOnly: false,
  parameters: Schema.Struct({
    file_path: optional(Schema.String, "The file for edits that name none"),
    edits: required(Schema.Array(Item).check(Schema.isMinLength(1)), "The edits, in order"),
  }),
  run: Effect.fnUntraced(function* (input, context) {
    const edits: Array<Replacement> = []
    for (const edit of input.edits) {
      const file_path = edit.file_path ?? input.file_path
      if (file_path === undefined) {
        const problem = `edit ${edits.length + 1} has no file_path. Give one in the edit, or beside \`edits\`.`
        return yield* new InvalidInput({ tool: context.tool, problem })
      }
      edits.push({ ...edit, file_path })
    }
    return yield* change(context, (planner) => planAll(planner, edits))
  }),
})

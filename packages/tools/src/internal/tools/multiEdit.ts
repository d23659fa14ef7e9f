import { hashOf } from "@emend/fs-service/FileState"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { AmbiguousMatch, EditRefused, NoMatch, type ToolError } from "../../ToolError.ts"
import { Changes } from "../../Changes.ts"
import { existing } from "../planner/files.ts"
import { readAhead } from "../planner/readAhead.ts"
import { type Slot, textAt } from "../planner/slot.ts"
import { planReplacement, type Replaced, type Replacement, replacementFields, summaryOf } from "../planner/replace.ts"
import { invalidInput } from "../session/currentTool.ts"
import { listed } from "../words.ts"
import * as Tool from "../../Tool.ts"

const Item = Schema.Struct({
  file_path: Tool.optional(Tool.Name, "This edit's own file"),
  ...replacementFields,
})

const isInverse = (a: Replacement, b: Replacement) =>
  !a.replace_all && !b.replace_all && a.new_string === b.old_string && a.old_string === b.new_string

const asksNothing = ({ old_string, new_string }: Replacement) => old_string === new_string

/** An edit that only restates what the file has. If the file lacks its text, the model is mistaken about the file. */
const isIdle = Effect.fnUntraced(function* (edit: Replacement) {
  if (!asksNothing(edit)) return false
  const { text } = yield* textAt(yield* existing(edit.file_path))
  return text.replace(/\s+/g, "").includes(edit.old_string.replace(/\s+/g, ""))
})

type Misfit = NoMatch | AmbiguousMatch | EditRefused

const isMisfit = (error: ToolError): error is Misfit =>
  error._tag === "NoMatch" || error._tag === "AmbiguousMatch" || error._tag === "EditRefused"

const LATER_MISFITS = 4

/**
 * Adds the later edits that would fail too, so that one resend mends all. Those in a file that has had a misfit are
 * left out, since they may count on it.
 */
const withLaterMisfits = Effect.fnUntraced(function* (first: Misfit, edits: ReadonlyArray<Replacement>, item: number) {
  const later: Array<Misfit> = []
  const spoilt = new Set([edits[item - 1]?.file_path])
  for (const [index, edit] of edits.entries()) {
    if (index < item || later.length === LATER_MISFITS || spoilt.has(edit.file_path) || asksNothing(edit)) continue
    const planned = yield* Effect.result(planReplacement(edit, index + 1))
    if (planned._tag === "Success") continue
    spoilt.add(edit.file_path)
    if (isMisfit(planned.failure)) later.push(planned.failure)
  }
  const alsoFailing = later.map(({ path, item = 0, report }) => ({ path, item, report }))
  if (alsoFailing.length === 0) return yield* first
  const common = { path: first.path, item, report: first.report, alsoFailing }
  if (first._tag === "EditRefused") return yield* new EditRefused(common)
  if (first._tag === "AmbiguousMatch") return yield* new AmbiguousMatch({ ...common, lines: first.lines })
  const { alreadyApplied, nearestLine, foundIn } = first
  return yield* new NoMatch({ ...common, alreadyApplied, nearestLine, foundIn })
})

const planAll = Effect.fnUntraced(function* (edits: ReadonlyArray<Replacement>) {
  const done: Array<{ item: number; slot: Slot; edit: Replacement; before: string | undefined; after: string }> = []
  const everywhere: Array<Replaced> = []
  const idle: Array<string> = []
  yield* readAhead(edits.map((edit) => edit.file_path))
  const changesSomething = !edits.every(asksNothing)
  for (const [index, edit] of edits.entries()) {
    const item = index + 1
    if (changesSomething && (yield* isIdle(edit))) {
      idle.push(String(item))
      continue
    }
    const replaced = yield* Effect.catchIf(planReplacement(edit, item), isMisfit, (misfit) =>
      withLaterMisfits(misfit, edits, item),
    )
    const { slot } = replaced
    if (edit.replace_all) everywhere.push(replaced)
    const after = hashOf(TextFile.encode(yield* textAt(slot)))
    const writer = done.findLast(
      (earlier) => earlier.slot === slot && earlier.edit.new_string.includes(edit.old_string),
    )
    const undone = done.find(
      (earlier) =>
        earlier.slot === slot && (earlier.before === after || (earlier === writer && isInverse(earlier.edit, edit))),
    )
    if (undone) {
      const report = `It only undoes edit ${undone.item}. Each edit applies to the result of those before; leave both out.`
      return yield* new EditRefused({ path: slot.name, item, report })
    }
    const original = slot.before.kind === "file" ? slot.before.hash : undefined
    done.push({ item, slot, edit, before: done.findLast((earlier) => earlier.slot === slot)?.after ?? original, after })
  }
  const notes = [
    ...(everywhere.length > 0 ? [summaryOf(everywhere)] : []),
    ...(idle.length > 0 ? [`Skipped edit ${listed(idle)}, whose old and new text are the same.`] : []),
  ]
  return { summary: notes.join(" ") || undefined }
})

export const multiEdit = Tool.make("multi_edit", {
  description:
    "Make several edits, in one file or many, all or none. They apply in order, each to the result of those before, " +
    "and each works as in edit.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({
    file_path: Tool.optional(Tool.Name, "The file for edits that name none"),
    edits: Tool.required(Schema.Array(Item).check(Schema.isMinLength(1)), "The edits, in order"),
  }),
  run: Effect.fnUntraced(function* (input) {
    const edits: Array<Replacement> = []
    for (const edit of input.edits) {
      const file_path = edit.file_path ?? input.file_path
      if (file_path === undefined) {
        const problem = `edit ${edits.length + 1} has no file_path. Give one in the edit, or beside \`edits\`.`
        return yield* invalidInput(problem)
      }
      edits.push({ ...edit, file_path })
    }
    return yield* Changes.apply(planAll(edits))
  }),
})

import * as Check from "@emend/syntax/Check"
import { reindent } from "@emend/text/Indentation"
import * as LineEdits from "@emend/text/LineEdits"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Changes } from "../../Changes.ts"
import * as Tool from "../../Tool.ts"
import { EditRefused, Unencodable } from "../../ToolError.ts"
import { putSplices, putWhole } from "../planner/content.ts"
import { contentAt, existing, locate } from "../planner/files.ts"
import { refuseNotebook } from "../planner/replace.ts"
import { mayEdit } from "../planner/requireRead.ts"
import { type Slot, textAt } from "../planner/slot.ts"
import { linesOf } from "../references/lines.ts"
import { lineOfQuote, rangeInVersion, rangeOfSymbol } from "../rewrite/places.ts"
import { arrival, gapAround, indentOf, linesIn, removal, trimmed } from "../rewrite/spacing.ts"
import { invalidInput } from "../session/currentTool.ts"
import { quantity } from "../words.ts"

const Line = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

const Parameters = Schema.Struct({
  from: Tool.required(Schema.String, "The file"),
  symbol: Tool.optional(Schema.String, "Such as Cart.total"),
  start: Tool.optional(Line, "First line"),
  end: Tool.optional(Line, "Last line"),
  version: Tool.optional(Tool.Version, "From read"),
  to: Tool.optional(Schema.String, "Default: the same file. Created if missing"),
  before: Tool.optional(Schema.String, "A quote in to. Default: its end"),
  copy: Tool.optional(Schema.Boolean, "Keep the original"),
})

const rangeIn = Effect.fnUntraced(function* (
  slot: Slot,
  text: string,
  { symbol, start, end, version }: typeof Parameters.Type,
) {
  if (symbol && start === undefined && end === undefined) return yield* rangeOfSymbol(slot, text, symbol)
  if (!symbol && start && end && version) return yield* rangeInVersion(slot, text, version, start, end)
  return yield* invalidInput("give either `symbol`, or `start`, `end` and the `version` that read named.")
})

const editLines = Effect.fnUntraced(function* (slot: Slot, edit: LineEdits.LineEdit) {
  yield* mayEdit(slot)
  const { text } = yield* textAt(slot)
  const planned = LineEdits.plan(text, text, [edit])
  return yield* planned.ok ? putSplices(slot, planned.value) : invalidInput(planned.error.message)
})

const textOrNone = (slot: Slot) =>
  slot.now.kind === "absent" ? Effect.succeed("") : Effect.map(textAt(slot), ({ text }) => text)

const plan = Effect.fnUntraced(function* (input: typeof Parameters.Type) {
  const source = yield* existing(input.from, input.copy)
  const target = yield* contentAt(yield* locate(input.to || input.from, { lookalike: true }))
  yield* Effect.forEach([source, target], (slot) => refuseNotebook(slot))
  const { text, fits, raw } = yield* textAt(source)
  const lines = linesIn(text)
  const asked = yield* rangeIn(source, text, input)
  const range = trimmed(lines, asked)
  const count = range.to - range.from
  if (count <= 0) return yield* invalidInput("those lines are blank.")
  const { startOf } = linesOf(text)
  const block = { path: source.path, text, start: startOf(range.from + 1), end: startOf(range.to + 1) - 1 }
  if (!fits && text.slice(block.start, block.end).includes("\uFFFD")) {
    const problem =
      "Those lines hold bytes that are not valid in its encoding. Have the user name it under `encodings`."
    return yield* new Unencodable({ path: source.name, problem })
  }

  let before = input.before ? yield* lineOfQuote(target, yield* textOrNone(target), input.before) : undefined
  if (!input.copy) {
    const { from, to } = removal(lines, range)
    if (target === source && before !== undefined && before >= from) {
      if (before < to) return yield* invalidInput("`before` quotes the lines that are to move. Quote their new place.")
      before -= to - from
    }
    yield* editLines(source, { start: from + 1, end: to, text: "" })
  }

  const there = yield* textOrNone(target)
  const isSetOff =
    count < asked.to - asked.from || (input.symbol !== undefined && count > 1 && Check.supports(source.path))
  const gap = gapAround(lines, range) || (isSetOff ? 1 : 0)
  const targetLines = linesIn(there)
  const { at, indent, edit } = arrival(targetLines, before ?? targetLines.length, gap)
  const placed = reindent(block, {
    path: target.path,
    text: there,
    offset: Math.min(linesOf(there).startOf(at + 1), there.length),
    // The end of a file that is not code has no depth of its own.
    indent: before === undefined && !Check.supports(target.path) ? indentOf(lines[range.from]) : indent,
  })
  if (!placed.ok) return yield* new EditRefused({ path: source.name, report: `${placed.error} Use edit.` })
  const insertion = edit(placed.value)
  if (target.now.kind !== "absent") yield* editLines(target, insertion)
  else yield* putWhole(target, raw.includes("\r\n") ? insertion.text.replaceAll("\n", "\r\n") : insertion.text, false)

  const first = at + 1 + insertion.text.search(/[^\n]/)
  return { summary: `${input.copy ? "Copied" : "Moved"} ${quantity(count, "line")} to ${target.name}:${first}.` }
})

export const moveLines = Tool.make("move_lines", {
  description:
    "Move or copy a symbol, or lines by start, end and version, without sending them. Re-indents; imports are not updated.",
  kind: "edit",
  needs: ["write"],
  parameters: Parameters,
  aliases: { file_path: "from" },
  run: (input) => Changes.apply(plan(input)),
})

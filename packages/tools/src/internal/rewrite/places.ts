/** Finds the lines that move_lines takes, and the line before which it puts them. Lines count from 0. */
import * as Outline from "@emend/syntax/Outline"
import * as Edit from "@emend/text/Edit"
import * as LineEdits from "@emend/text/LineEdits"
import { toLf } from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import { AmbiguousMatch, EditRefused, NoMatch, Stale } from "../../ToolError.ts"
import { definitionNamed } from "../code/definitions.ts"
import type { Slot } from "../planner/slot.ts"
import { linesOf } from "../references/lines.ts"
import { Seen } from "../seen/seen.ts"
import { invalidInput } from "../session/currentTool.ts"
import { linesIn, type Range } from "./spacing.ts"

export const rangeOfSymbol = Effect.fnUntraced(function* ({ name, path }: Slot, text: string, symbol: string) {
  const { start, end, sharesLines, hasErrors } = yield* definitionNamed({ name, real: path, text }, symbol)
  const range: Range = { from: start - 1, to: end }
  if (!sharesLines && !hasErrors) return range
  const report = sharesLines
    ? `${symbol} shares its lines (${start}-${end}) with other code. Use edit.`
    : `${symbol} does not parse, so its end is not sure. Read it, and give start, end and version.`
  return yield* new EditRefused({ path: name, report })
})

/** Where the lines of a version that the model has seen are now. */
export const rangeInVersion = Effect.fnUntraced(function* (
  slot: Slot,
  text: string,
  version: string,
  start: number,
  end: number,
) {
  const stale = (problem: string) =>
    new Stale({ paths: [slot.name], problem: `${problem} Read it again for its lines.` })
  const seen = yield* Seen
  const isPresent = slot.before.kind === "file" && slot.before.hash.startsWith(version)
  const known = isPresent ? undefined : yield* seen.find(slot.path, version)
  const named = isPresent ? text : known && (yield* seen.textOf(slot.path, known.hash))
  if (named === undefined) return yield* stale(`is not at version ${version}, and that version is not on record.`)
  const old = linesIn(named)
  if (end < start || end > old.length) {
    return yield* invalidInput(
      `lines ${start} to ${end} are no range of that version, which ends at line ${old.length}.`,
    )
  }

  const [lines, now] = [linesOf(text), linesIn(text)]
  const planned = LineEdits.plan(`${old.join("\n")}\n`, `${now.join("\n")}\n`, [{ start, end, text: "" }], slot.path)
  const first = planned.ok ? planned.value[0] : undefined
  const from = first && lines.numberAt(first.start) - 1
  if (from === undefined || old.slice(start - 1, end).some((line, index) => line !== now[from + index])) {
    return yield* stale(`has changed in lines ${start}-${end} since version ${version}.`)
  }
  const range: Range = { from, to: from + end - start + 1 }
  return range
})

/** The first line of a quote, or of the comment and decorators that belong to it. */
export const lineOfQuote = Effect.fnUntraced(function* ({ name, path }: Slot, text: string, quote: string) {
  const wanted = toLf(quote)
    .replace(/^\s*\n/, "")
    .trimEnd()
  if (wanted === "") return yield* invalidInput("`before` is blank. Quote a line, or leave it out for the file's end.")
  // An edit that deletes the quote finds its place, forgives the same slips, and explains a miss.
  const locate = (oldString: string) => Edit.apply(text, { oldString, newString: "" }, { path })
  const loosely = locate(wanted)
  // The line break that ends a quote tells `## A` from `## Also`.
  const located = !loosely.ok && loosely.error.reason === "ambiguous" ? locate(toLf(quote)) : loosely
  if (!located.ok) {
    const { error } = located
    const advice = error.message.replace(/, or set replace_all\.$/, ".")
    const common = { path: name, report: `Nothing was moved, since \`before\` has no one place. ${advice}` }
    return yield* error.reason === "ambiguous"
      ? new AmbiguousMatch({ ...common, lines: error.lines })
      : new NoMatch({ ...common, alreadyApplied: false })
  }
  const start = located.value.splices[0]?.start ?? 0
  const line = linesOf(text).numberAt(start + text.slice(start).search(/\S/))
  const definitions = yield* Effect.orElseSucceed(Outline.of(path, text), () => [])
  const headed = Outline.flatten(definitions).find((each) => each.start <= line && line <= each.line)
  return (headed?.start ?? line) - 1
})

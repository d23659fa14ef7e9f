/** Locating and merging, as for an edit, for the whole-line hunks of a patch. */
import { fail, succeed } from "../../../Outcome.ts"
import { splicesFor } from "../../source/align.ts"
import {
  afterReading,
  type Attempt,
  type Edit,
  land,
  type Landing,
  type Matcher,
  withHost,
} from "../../locate/attempt.ts"
import { type LineEdit, changeOf, changeOfLines } from "../../source/change.ts"
import { type Anchor, anchorOf, searcher } from "../../locate/locate.ts"
import { looseMatchers, loosest } from "../../locate/matchers.ts"
import { readingsOf } from "../../locate/readings.ts"
import { ambiguous, placesListed } from "../../explain/report.ts"
import type { Source } from "../../source/source.ts"
import { countWhile, isBlank, overlaps, type Span } from "../../source/text.ts"
import { candidates } from "./candidates.ts"
import { isInStep, withPrefixes } from "./prefixes.ts"
import { joinLines, type Line, newSide, oldSide } from "../model.ts"

/** Where a hunk may go. Lines count from 0. */
export interface Where {
  /** The first line at which it may start. */
  readonly from?: number | undefined
  /** The first line at which it may no longer start. */
  readonly before?: number | undefined
  /** What to do if it fits several places: refuse, take the first, or take the one nearest to a line. */
  readonly choose: "only" | "first" | { readonly nearest: number }
  /** It must reach the end of the text. */
  readonly atEnd?: boolean | undefined
  /** The lines that the patch points to. A loose fit that starts there contests a stricter one elsewhere. */
  readonly expected?: Span | undefined
}

const moreContext = "Give the hunk more lines of context."

export const editOf = (lines: ReadonlyArray<Line>): Edit => ({
  oldText: oldSide(lines).join("\n"),
  newText: newSide(lines).join("\n"),
  replaceAll: false,
})

/** `lines` needs a kept or a removed line, and the text ends in a line break. */
export function locate(
  source: Source,
  lines: ReadonlyArray<Line>,
  where: Where,
  hosts: ReadonlyArray<Matcher>,
): Attempt {
  const asSent = search(source, changeOfHunk(lines), where)
  for (const reading of asSent?.ok && asSent.value.matcher === "exact" ? [] : withPrefixes(lines)) {
    const found = search(source, changeOfHunk(reading), where)
    const place = found?.ok && found.value.matcher === "exact" ? found.value.places[0] : undefined
    if (found?.ok && place && isInStep(source, reading, place)) {
      return succeed({ ...found.value, matcher: "indentation", forgiven: ["indentation"] })
    }
  }
  const edit = editOf(lines)
  if (asSent || isBlank(edit.oldText)) return asSent

  for (const { oldText, newText, forgiven } of readingsOf(edit.oldText, edit.newText)) {
    if (forgiven.length === 0) continue
    const after = newSide(lines).length === 0 ? "\n" : `\n${newText}\n`
    const found = search(source, changeOf(`\n${oldText}\n`, after), where)
    if (found) return found.ok ? succeed(afterReading(found.value, forgiven)) : found
  }
  const found = withHost(source, edit, hosts)
  return found?.ok && !found.value.places.every((span) => isAllowed(source, span, where)) ? undefined : found
}

/** An empty line at each end pins the quote to whole lines. */
function changeOfHunk(lines: ReadonlyArray<Line>): LineEdit {
  const edge: Line = { kind: "keep", text: "" }
  const [before, after]: [Array<string>, Array<string>] = [[], []]
  const repeats: Array<number | undefined> = []
  for (const { kind, text } of [edge, ...lines, edge]) {
    if (kind !== "remove") {
      after.push(text)
      repeats.push(kind === "keep" ? before.length : undefined)
    }
    if (kind !== "add") before.push(text)
  }
  return changeOfLines(before, after, repeats, true)
}

function search(source: Source, change: LineEdit, where: Where): Attempt {
  const byWord = anchorOf(source, change)
  const quote = change.before.slice(1, -1).join("\n")
  const changesNothing = change.before.length === change.after.length && change.kept.size === change.before.length
  const lineCount = source.starts.length - 1

  const exactAnchor = candidates(source, change, byWord)
  function exactAt(line: number): Array<Span> {
    const first = line - (exactAnchor.index - 1)
    const last = first + change.before.length - 3
    if (first < 0 || last >= lineCount || (where.atEnd && last < lineCount - 1)) return []
    const span = { start: source.span(first).start, end: source.span(last).end }
    return span.end - span.start === quote.length && source.slice(span) === quote ? [span] : []
  }

  function contested(place: Span): Attempt {
    const rival = rivalOf(source, change, byWord, where, place)
    return (
      rival &&
      fail(
        ambiguous(source, [rival, place], `The patch points to the first, but the second fits better. ${moreContext}`),
      )
    )
  }

  const exact = choose(source, exactAnchor, where, exactAt)
  if (exact) return exact.ok ? (contested(exact.value) ?? succeed(landExactly(source, change, exact.value))) : exact

  for (const matcher of looseMatchers) {
    const anchor = candidates(source, change, byWord, matcher)
    if (anchor.lines.length === 0) continue
    const found = choose(source, anchor, where, searcher(source, change, anchor, matcher))
    if (!found) continue
    if (!found.ok) return found
    const landed = changesNothing
      ? succeed({ splices: [], forgiven: ["inexact context"] })
      : land(source, change, found.value)
    const landing = landed.ok ? succeed({ ...landed.value, matcher: matcher.name, places: [found.value] }) : landed
    return contested(found.value) ?? landing
  }
  return undefined
}

/** A loose fit where the patch points, if the chosen `place` is not there. */
function rivalOf(source: Source, change: LineEdit, anchor: Anchor, where: Where, place: Span): Span | undefined {
  const { expected } = where
  if (!expected || change.filled.length === 0) return undefined
  const line = source.lineAt(place.start)
  if (expected.start <= line && line < expected.end) return undefined
  const rank = change.filled.indexOf(anchor.index)
  const above = (top: number) => countWhile(anchor.lines, (line) => source.rankOf(line) - rank < source.rankOf(top))
  const lines = anchor.lines.slice(above(expected.start), above(expected.end))
  if (lines.length === 0) return undefined
  const matchesAt = searcher(source, change, anchor, loosest)
  return lines
    .flatMap((line) => [...matchesAt(line)])
    .find((span) => !overlaps(span, place) && isAllowed(source, span, where))
}

/** Picks among the matches at the anchor's lines, looking at no more of them than the choice needs. */
function choose(source: Source, anchor: Anchor, where: Where, matchesAt: (line: number) => Iterable<Span>) {
  const { lines } = anchor
  const lowest = countWhile(lines, (line) => line < (where.from ?? 0))
  // Blank lines that the hunk leaves out put its anchor further down, so the reach is counted in filled lines.
  const reach = where.before === undefined ? undefined : source.filled[source.rankOf(where.before) + anchor.index]
  const highest = reach === undefined ? lines.length : countWhile(lines, (line) => line <= reach)
  function walk(index: number, step: 1 | -1, enough = 1): Array<Span> {
    const found: Array<Span> = []
    for (; index >= lowest && index < highest && found.length < enough; index += step) {
      for (const span of matchesAt(lines[index] ?? 0)) if (isAllowed(source, span, where)) found.push(span)
    }
    return found
  }

  let places: ReadonlyArray<Span>
  if (typeof where.choose === "string") places = walk(lowest, 1, where.choose === "first" ? 1 : placesListed + 1)
  else {
    const { nearest } = where.choose
    const middle = Math.max(
      lowest,
      countWhile(lines, (line) => line < nearest + Math.max(0, anchor.index - 1)),
    )
    const distance = ({ start }: Span) => Math.abs(source.lineAt(start) - nearest)
    const below = walk(middle, 1)
    const both = below.some((span) => distance(span) === 0) ? below : [...walk(middle - 1, -1), ...below]
    places = both.filter((span) => distance(span) === Math.min(...both.map(distance)))
  }
  if (places.length > 1) return fail(ambiguous(source, places, moreContext))
  return places[0] && succeed(places[0])
}

const isAllowed = (source: Source, { start, end }: Span, { from = 0, before = Infinity, atEnd }: Where) =>
  source.lineAt(start) >= from && source.lineAt(start) < before && (!atEnd || isBlank(source.text.slice(end)))

function landExactly(source: Source, change: LineEdit, span: Span): Landing {
  const text = joinLines(change.after.slice(1, -1))
  const splices = splicesFor(source.text.slice(span.start, span.end + 1), text, span.start)
  return { matcher: "exact", forgiven: [], places: [span], splices }
}

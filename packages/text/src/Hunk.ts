/** Locating and merging, as for an edit, for the whole-line hunks of a patch. */
import type { Options } from "./Edit.ts"
import { splicesFor } from "./internal/edit/align.ts"
import { type Attempt, land, type Landing, withHost } from "./internal/edit/attempt.ts"
import { type Change, changeOfLines } from "./internal/edit/change.ts"
import { type Anchor, anchorOf, searcher } from "./internal/edit/locate.ts"
import { looseMatchers } from "./internal/edit/matchers.ts"
import { ambiguous, miss, placesListed, type Refusal } from "./internal/edit/report.ts"
import { Source } from "./internal/edit/source.ts"
import { countWhile, isBlank, type Span, take } from "./internal/edit/text.ts"
import { landFrom, viewIn } from "./internal/edit/views.ts"
import { languageOf } from "./Language.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"
import type { Splice } from "./TextFile.ts"

/** One line of a hunk, without its line break. */
export interface Line {
  readonly kind: "keep" | "remove" | "add"
  readonly text: string
}

/** Where a hunk may go. Lines count from 0. */
export interface Where {
  /** The first line at which it may start. */
  readonly from?: number | undefined
  /** What to do if it fits several places: refuse, take the first, or take the one nearest to a line. */
  readonly choose: "only" | "first" | { readonly nearest: number }
  /** It must reach the end of the text. */
  readonly atEnd?: boolean | undefined
}

/** Where a hunk landed, and what it changes there. */
export interface Place {
  /** From 0. */
  readonly line: number
  readonly lineCount: number
  readonly splices: ReadonlyArray<Splice>
  readonly matcher: string
  readonly forgiven: ReadonlyArray<string>
}

/** Places hunks in one text. */
export interface Locator {
  /** `lines` needs a kept or a removed line. A last line without a line break counts as a line, and stays without. */
  place(lines: ReadonlyArray<Line>, where: Where): Outcome<Place, Refusal>
}

/** Looking beyond the built-in matchers reads the whole file, so it is done for only so many hunks. */
const missesPursued = 25

/** Makes a locator for `text`, which has LF endings. Its indexes are built once, however many hunks it places. */
export function locator(text: string, options: Options): Locator {
  const source = new Source(text, languageOf(options.path))
  let misses = 0
  return {
    place(lines, where) {
      const change = changeOfHunk(lines)
      const quote = change.before.slice(1, -1).join("\n")
      const found =
        search(source, change, where) ?? (misses++ < missesPursued ? pursue(source, change, where, options) : undefined)
      if (!found) return fail(miss(source, quote))
      if (!found.ok) return found
      const { places, splices, matcher, forgiven } = found.value
      const [line, last] = [source.lineAt(places[0]?.start ?? 0), source.lineAt(places[0]?.end ?? 0)]
      return succeed({ line, lineCount: last - line + 1, splices, matcher, forgiven })
    },
  }
}

/** An empty line at each end pins the quote to whole lines. */
function changeOfHunk(lines: ReadonlyArray<Line>): Change {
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

function search(source: Source, change: Change, where: Where): Attempt {
  const anchor = anchorOf(source, change)
  const quote = change.before.slice(1, -1).join("\n")
  const lineCount = source.lineAt(source.text.length - 1) + 1

  function* exactAt(line: number): Generator<Span> {
    const first = line - Math.max(0, anchor.index - 1)
    const last = first + change.before.length - 3
    if (first < 0 || last >= lineCount || (where.atEnd && last < lineCount - 1)) return
    const span = { start: source.span(first).start, end: source.span(last).end }
    if (span.end - span.start === quote.length && source.slice(span) === quote) yield span
  }

  const everyLine = () => ({ index: 0, lines: [...source.starts.keys()] })
  const exact = choose(source, change.filled.length > 0 ? anchor : everyLine(), where, exactAt)
  if (exact) return exact.ok ? succeed(landExactly(source, change, exact.value)) : exact

  for (const matcher of looseMatchers) {
    const found = choose(source, anchor, where, searcher(source, change, anchor, matcher))
    if (!found) continue
    if (!found.ok) return found
    const landed = land(source, change, found.value)
    return landed.ok ? succeed({ ...landed.value, matcher: matcher.name, places: [found.value] }) : landed
  }
  return undefined
}

/** Picks among the matches at the anchor's lines, looking at no more of them than the choice needs. */
function choose(source: Source, anchor: Anchor, where: Where, matchesAt: (line: number) => Iterable<Span>) {
  const { lines } = anchor
  const lowest = countWhile(lines, (line) => line < (where.from ?? 0))
  function* walk(index: number, step: 1 | -1): Generator<Span> {
    for (; index >= lowest && index < lines.length; index += step) {
      for (const span of matchesAt(lines[index] ?? 0)) if (isAllowed(source, span, where)) yield span
    }
  }

  let places: ReadonlyArray<Span>
  if (typeof where.choose === "string") places = take(walk(lowest, 1), where.choose === "first" ? 1 : placesListed + 1)
  else {
    const { nearest } = where.choose
    const middle = Math.max(
      lowest,
      countWhile(lines, (line) => line < nearest + Math.max(0, anchor.index - 1)),
    )
    const distance = ({ start }: Span) => Math.abs(source.lineAt(start) - nearest)
    const below = take(walk(middle, 1), 1)
    const both = below.some((span) => distance(span) === 0) ? below : [...take(walk(middle - 1, -1), 1), ...below]
    places = both.filter((span) => distance(span) === Math.min(...both.map(distance)))
  }
  if (places.length > 1) return fail(ambiguous(source, places, "Give the hunk more lines of context."))
  return places[0] && succeed(places[0])
}

const isAllowed = (source: Source, { start, end }: Span, { from = 0, atEnd }: Where) =>
  source.lineAt(start) >= from && (!atEnd || isBlank(source.text.slice(end)))

function landExactly(source: Source, change: Change, span: Span): Landing {
  const lines = change.after.slice(1, -1)
  const isLast = span.end === source.text.length
  const start = isLast && lines.length === 0 ? Math.max(0, span.start - 1) : span.start
  const text = isLast ? lines.join("\n") : lines.map((line) => `${line}\n`).join("")
  const splices = splicesFor(source.text.slice(start, span.end + 1), text, start)
  return { matcher: "exact", forgiven: [], places: [span], splices }
}

/** What is tried for an edit, beyond the line matchers: earlier versions, and the host's matchers. */
function pursue(source: Source, change: Change, where: Where, { seen, matchers = [] }: Options): Attempt {
  const [oldText, newText] = [change.before.slice(1, -1).join("\n"), change.after.slice(1, -1).join("\n")]
  if (isBlank(oldText)) return undefined
  const edit = { oldText, newText, replaceAll: false }
  const view = viewIn(seen?.() ?? [], source, (version) => search(version, change, { choose: "only" }))
  const found = view ? landFrom(view, source) : withHost(source, edit, matchers)
  return found?.ok && !found.value.places.every((span) => isAllowed(source, span, where)) ? undefined : found
}

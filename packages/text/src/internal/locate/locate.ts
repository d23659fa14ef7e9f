/** Finds a quote with a loose matcher. Only the lines around the quote's rarest word are ever compared. */
import type { LineEdit } from "../source/change.ts"
import { type LooseMatcher, misquotesComment } from "./matchers.ts"
import { groupsAt, longestLine, mostDrift } from "./realign.ts"
import type { Source } from "../source/source.ts"
import {
  cutsNumber,
  indentOf,
  isSpaceAt,
  isWordCharacter,
  plain,
  type Span,
  trailerOf,
  wordsOf,
} from "../source/text.ts"

/** The quote can only be where its line `index` falls on one of these lines of the text. */
export interface Anchor {
  readonly index: number
  readonly lines: ReadonlyArray<number>
}

const wordsTried = 8
const rare = 4
/** A word on this many lines does little to narrow a search. */
export const common = 200

export function anchorOf(source: Source, change: LineEdit): Anchor {
  const homes = new Map<string, number>()
  for (const index of change.filled) {
    const line = change.before[index] ?? ""
    for (const word of wordsOf(change.kept.has(index) ? beforeComment(line, source) : line)) homes.set(word, index)
  }
  let best: (Anchor & { readonly word: string }) | undefined
  for (const [word, index] of [...homes].sort(([a], [b]) => b.length - a.length).slice(0, wordsTried)) {
    const lines = source.linesWith(word, common)
    if (!best || lines.length < best.lines.length) best = { word, index, lines }
    if (lines.length <= rare) break
  }
  if (!best) return { index: change.filled[0] ?? 0, lines: change.filled.length > 0 ? source.filled : [] }
  return best.lines.length === common ? { index: best.index, lines: source.linesWith(best.word) } : best
}

/** The part of an unchanged line that is surely not a comment, and so cannot be misquoted. */
export function beforeComment(line: string, { language }: Source): string {
  if (line.trimStart().startsWith("*")) return ""
  const markers = [...language.lineComments, ...language.blockComments.map(([open]) => open)]
  return line.slice(0, Math.min(...markers.map((marker) => line.indexOf(marker)).filter((at) => at >= 0)))
}

/**
 * Makes the search for one matcher. Given one of the anchor's lines, it gives each match there, from the
 * match's first visible character to its last.
 */
export function searcher(source: Source, change: LineEdit, anchor: Anchor, matcher: LooseMatcher) {
  const { language } = source
  const quoted = change.filled.map((index) => change.before[index] ?? "")
  const wanted = quoted.map((line) => matcher.key(line, language))
  const last = wanted.length - 1
  const openStart = !change.startsLine
  const openEnd = change.filled.at(-1) === change.before.length - 1
  const anchorRank = change.filled.indexOf(anchor.index)
  const keyOf = keysOf(source, matcher)
  // The line that failed last is compared first, which keeps a file of near-identical lines linear.
  const order = [...wanted.keys()]

  function fitsKey(rank: number, line: number): boolean {
    const [key, want] = [keyOf(line), wanted[rank] ?? ""]
    const [mayLead, mayTrail] = [rank === 0 && openStart, rank === last && openEnd]
    if (mayLead) return mayTrail ? key.includes(want) : key.endsWith(want)
    return mayTrail ? key.startsWith(want) : key === want
  }

  function fits(rank: number, line: number): boolean {
    const text = quoted[rank] ?? ""
    if (!fitsKey(rank, line)) return matcher.forgivesComments === true && isMisquoted(rank, line)
    if (!matcher.sameIndentation) return true
    return (rank === 0 && keyOf(line) !== wanted[0]) || indentOf(source.line(line)) === indentOf(text)
  }

  const elsewhere = new Map<number, boolean>()
  function isMisquoted(rank: number, line: number): boolean {
    const text = quoted[rank] ?? ""
    if (!change.kept.has(change.filled[rank] ?? -1) || elsewhere.get(rank)) return false
    if (!misquotesComment(source, line, text)) return false
    // A comment that the file has word for word was quoted from there.
    if (!elsewhere.has(rank)) elsewhere.set(rank, source.text.includes(`${text.trim()}\n`))
    return !elsewhere.get(rank)
  }

  const indent = indentOf(quoted[0] ?? "")
  const edges = {
    head: wanted[0] ?? "",
    tail: wanted[last] ?? "",
    indent,
    trailer: trailerOf(quoted[last] ?? ""),
    openStart,
    openEnd,
  }

  if (matcher.realigns) return realigning(source, change, edges)

  return (anchorLine: number): Iterable<Span> => {
    const top = source.rankOf(anchorLine) - anchorRank
    const lineOf = (rank: number) => source.filled[top + rank] ?? -1
    if (last < 0 || lineOf(0) < 0 || lineOf(last) < 0) return []
    const failed = order.findIndex((rank) => !fits(rank, lineOf(rank)))
    if (failed > 0) order.unshift(...order.splice(failed, 1))
    if (failed >= 0 || !order.some((rank) => fitsKey(rank, lineOf(rank)))) return []
    return spansIn(source, lineOf(0), lineOf(last), keyOf, edges)
  }
}

/** The search for a quote whose lines are not the file's. It is given up for a quote without a rare word. */
function realigning(source: Source, change: LineEdit, edges: Edges): (anchorLine: number) => Iterable<Span> {
  const { index, lines } = anchorOf(source, change)
  const anchorRank = change.filled.indexOf(index)
  const opening = /\w+|\S/.exec(edges.head)?.[0]
  if (lines.length >= common || opening === undefined) return () => []
  const tops = new Set(
    lines.flatMap((line) => {
      const expected = source.rankOf(line) - anchorRank
      return source.filled.slice(Math.max(0, expected - mostDrift), Math.max(0, expected + mostDrift + 1))
    }),
  )
  const found = [...tops].flatMap((top) => {
    const { start: from, end: to } = source.span(top)
    const line = to - from > longestLine ? "" : plain(source.line(top))
    const spans: Array<Span> = []
    for (let at = line.indexOf(opening); at >= 0; at = line.indexOf(opening, at + 1)) {
      const start = from + at
      const end =
        edges.openStart || at === indentOf(line).length ? groupsAt(source, change, start)?.at(-1)?.end : undefined
      if (end !== undefined && hasCleanEdges(source, { start, end }, edges)) spans.push({ start, end })
    }
    return spans.map((span) => ({ span, home: lines.find((line) => line >= top) }))
  })
  return (anchorLine) => found.filter(({ home }) => home === anchorLine).map(({ span }) => span)
}

/** The keys of a quote's first and last line, the whitespace around them, and whether each may stop inside a line. */
interface Edges {
  readonly head: string
  readonly tail: string
  readonly indent: string
  readonly trailer: string
  readonly openStart: boolean
  readonly openEnd: boolean
}

/** The matches on lines that are known to fit. Only a quote that lies within one line can have several. */
function* spansIn(
  source: Source,
  first: number,
  final: number,
  keyOf: (line: number) => string,
  edges: Edges,
): Generator<Span> {
  const { head, tail, openStart, openEnd } = edges
  const [opening, closing] = [keyOf(first), keyOf(final)]
  const [startOf, endOf] = [offsets(source, first, opening), offsets(source, final, closing)]
  if (first < final || !openStart || !openEnd) {
    const from = opening.endsWith(head) && openStart ? opening.length - head.length : 0
    const to = closing.startsWith(tail) && openEnd ? tail.length : closing.length
    const span = { start: startOf(from), end: endOf(to - 1) + 1 }
    if (hasCleanEdges(source, span, edges)) yield span
    return
  }
  for (let at = opening.indexOf(head); at >= 0; at = opening.indexOf(head, at + 1)) {
    const span = { start: startOf(at), end: endOf(at + head.length - 1) + 1 }
    if (hasCleanEdges(source, span, edges)) yield span
  }
}

/** Every match of one matcher, in order. Matches may overlap only if `overlapping`. */
export function* matches(
  source: Source,
  change: LineEdit,
  anchor: Anchor,
  matcher: LooseMatcher,
  overlapping: boolean,
) {
  const search = searcher(source, change, anchor, matcher)
  const anchorRank = change.filled.indexOf(anchor.index)
  let end = 0
  for (const line of anchor.lines) {
    if (end > 0 && source.span(source.filled[source.rankOf(line) - anchorRank] ?? 0).end < end) continue
    for (const span of search(line)) {
      if (span.start < end) continue
      if (!overlapping) end = span.end
      yield span
    }
  }
}

const keyCaches = new WeakMap<Source, Map<LooseMatcher["key"], Map<number, string>>>()

function keysOf(source: Source, { key }: LooseMatcher): (line: number) => string {
  const caches = keyCaches.get(source) ?? new Map<LooseMatcher["key"], Map<number, string>>()
  const cache = caches.get(key) ?? new Map<number, string>()
  keyCaches.set(source, caches.set(key, cache))
  return (line) => {
    const known = cache.get(line) ?? key(source.line(line), source.language)
    cache.set(line, known)
    return known
  }
}

/** Maps rising positions in a line's key to offsets in the text, by counting visible characters. */
function offsets(source: Source, line: number, key: string): (position: number) => number {
  let [passed, offset] = [0, source.span(line).start]
  return (position) => {
    for (; passed < position; passed++) if (!isSpaceAt(key, passed)) offset = source.spaceAfter(offset) + 1
    return position >= key.length || isSpaceAt(key, position) ? offset : source.spaceAfter(offset)
  }
}

/** A match that starts or ends inside a line must do so between tokens, and have the spaces that the quote shows. */
function hasCleanEdges(source: Source, { start, end }: Span, { indent, trailer }: Edges): boolean {
  const [from, to] = [source.spaceBefore(start), source.spaceAfter(end)]
  const space = source.text.slice(from, start)
  // More than one leading space is indentation, which code before the match would contradict.
  const leads = source.startsLine(from) || indent === "" || indent === space || (indent === " " && space !== "")
  const trails = source.endsLine(to) || trailer === "" || to > end
  return leads && trails && !cutsToken(source.text, start) && !cutsToken(source.text, end)
}

function cutsToken(text: string, offset: number): boolean {
  const pair = text.charAt(offset - 1) + text.charAt(offset)
  if (isWordCharacter(pair[0]) && isWordCharacter(pair[1])) return true
  return /^(?:[-+*/<>=!&|%^:]=|([-+*<&|?])\1|[-=]>|[\uD800-\uDBFF].)$/.test(pair) || cutsNumber(text, offset)
}

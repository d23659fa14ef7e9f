/** Finds a quote with a loose matcher. Only the lines around the quote's rarest word are ever compared. */
import type { Change } from "./change.ts"
import { type LooseMatcher, misquotesComment } from "./matchers.ts"
import type { Source } from "./source.ts"
import { cutsNumber, indentOf, isWordCharacter, type Span, trailerOf, wordsOf } from "./text.ts"

/** The quote can only be where its line `index` falls on one of these lines of the text. */
export interface Anchor {
  readonly index: number
  readonly lines: ReadonlyArray<number>
}

const wordsTried = 8
const rare = 4
const common = 200

export function anchorOf(source: Source, change: Change): Anchor {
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
function beforeComment(line: string, { language }: Source): string {
  if (line.trimStart().startsWith("*")) return ""
  const markers = [...language.lineComments, ...language.blockComments.map(([open]) => open)]
  return line.slice(0, Math.min(...markers.map((marker) => line.indexOf(marker)).filter((at) => at >= 0)))
}

/**
 * Makes the search for one matcher. Given one of the anchor's lines, it yields each match there, from the
 * match's first visible character to its last.
 */
export function searcher(source: Source, change: Change, anchor: Anchor, matcher: LooseMatcher) {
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

  function* spansIn(first: number, final: number): Generator<Span> {
    const [opening, closing] = [keyOf(first), keyOf(final)]
    const [head, tail] = [wanted[0] ?? "", wanted[last] ?? ""]
    const [startOf, endOf] = [offsets(source, first, opening), offsets(source, final, closing)]
    if (last > 0 || !openStart || !openEnd) {
      const from = opening.endsWith(head) && openStart ? opening.length - head.length : 0
      const to = closing.startsWith(tail) && openEnd ? tail.length : closing.length
      yield { start: startOf(from), end: endOf(to - 1) + 1 }
      return
    }
    for (let at = opening.indexOf(head); at >= 0; at = opening.indexOf(head, at + 1)) {
      yield { start: startOf(at), end: endOf(at + head.length - 1) + 1 }
    }
  }

  return function* (anchorLine: number): Generator<Span> {
    const top = source.rankOf(anchorLine) - anchorRank
    const lineOf = (rank: number) => source.filled[top + rank] ?? -1
    if (last < 0 || lineOf(0) < 0 || lineOf(last) < 0) return
    const failed = order.findIndex((rank) => !fits(rank, lineOf(rank)))
    if (failed > 0) order.unshift(...order.splice(failed, 1))
    if (failed >= 0 || !order.some((rank) => fitsKey(rank, lineOf(rank)))) return
    for (const span of spansIn(lineOf(0), lineOf(last))) {
      if (hasCleanEdges(source, span, indentOf(quoted[0] ?? ""), trailerOf(quoted[last] ?? ""))) yield span
    }
  }
}

/** Every match of one matcher, in order. Matches may overlap only if `overlapping`. */
export function* matches(source: Source, change: Change, anchor: Anchor, matcher: LooseMatcher, overlapping: boolean) {
  const search = searcher(source, change, anchor, matcher)
  let end = 0
  for (const line of anchor.lines) {
    const top = source.filled[source.rankOf(line) - change.filled.indexOf(anchor.index)] ?? 0
    if (source.span(top).end < end) continue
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
    for (; passed < position; passed++) if (/\S/.test(key.charAt(passed))) offset = source.spaceAfter(offset) + 1
    return /\S/.test(key.charAt(position)) ? source.spaceAfter(offset) : offset
  }
}

/** A match that starts or ends inside a line must do so between tokens, and have the spaces that the quote shows. */
function hasCleanEdges(source: Source, { start, end }: Span, leading: string, trailing: string): boolean {
  const [from, to] = [source.spaceBefore(start), source.spaceAfter(end)]
  const space = source.text.slice(from, start)
  // More than one leading space is indentation, which code before the match would contradict.
  const leads = source.startsLine(from) || leading === "" || leading === space || (leading === " " && space !== "")
  const trails = source.endsLine(to) || trailing === "" || to > end
  return leads && trails && !cutsToken(source.text, start) && !cutsToken(source.text, end)
}

function cutsToken(text: string, offset: number): boolean {
  const pair = text.charAt(offset - 1) + text.charAt(offset)
  if (isWordCharacter(pair[0]) && isWordCharacter(pair[1])) return true
  return /^(?:[-+*/<>=!&|%^:]=|([-+*<&|?])\1|[-=]>|[\uD800-\uDBFF].)$/.test(pair) || cutsNumber(text, offset)
}

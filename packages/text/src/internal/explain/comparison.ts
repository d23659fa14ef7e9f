/** Compares a quote with the lines that resemble it, and shows each difference. */
import { loosest } from "../locate/matchers.ts"
import { piecesOf } from "../merge/weave.ts"
import { align, runsOf } from "../source/align.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, sharedStart, similarity } from "../source/text.ts"
import { cut, linesShown, listing, range, type Shown } from "./listing.ts"

/** A line of the quote, a line of the file, or two that stand for each other. `near` is a line of the file. */
interface Pair {
  readonly sent?: string | undefined
  readonly line?: number | undefined
  readonly near: number
}

const linesAround = 2
const listingBudget = 6000
const notesBudget = 2400
/** A line up to this long is shown whole where it differs. */
const wholeLine = 1000
const [lead, trail] = [40, 60]
/** How many lines the quote may have left out. */
const slack = 60

export const filledLines = (quote: string): Array<string> => quote.split("\n").filter((line) => !isBlank(line))

/** The file's lines for a quote that starts near rank `top`, and how they differ from it. */
export function comparison(source: Source, quote: string, top: number): { first: number; text: string } {
  const pairs = pairsAt(source, filledLines(quote), top)
  const [first = 0, last = 0] = [pairs[0]?.near, pairs.at(-1)?.near]
  const key = (line: string) => loosest.key(line, source.language)
  const differing = (view: (line: string) => string, inPart: boolean) =>
    pairs.filter(({ sent, line }, at) => {
      if (sent === undefined || line === undefined) return true
      const [ours, theirs] = [view(source.line(line)), view(sent)]
      return inPart && (at === 0 || at === pairs.length - 1) ? !ours.includes(theirs) : ours !== theirs
    })
  // A difference that would have been forgiven is shown only if there is no other.
  const differences =
    [differing(key, true), differing(key, false), differing((line) => line, false)].find((all) => all.length > 0) ?? []

  const shown = new Map<number, Shown>()
  let size = 0
  const add = (each: Shown) => {
    if (!shown.has(each.line)) size += 8 + Math.min(source.line(each.line).length, each.width ?? 200)
    if (!shown.has(each.line) || each.width) shown.set(each.line, each)
  }
  const isShort = last - first < linesShown || differences.length === 0
  if (isShort) range(source, first - 1, Math.min(last + 1, first + linesShown)).forEach(add)

  const notes: Array<string> = []
  let [noted, listed] = [0, 0]
  for (const pair of differences) {
    if (size > listingBudget) break
    const { sent, line, near } = pair
    const actual = line === undefined ? "" : source.line(line)
    const spots = sent === undefined || line === undefined ? [] : spotsIn(sent, actual, key(sent) !== key(actual))
    if (!isShort) range(source, near - linesAround, near + linesAround).forEach(add)
    if (line !== undefined) add({ line, column: spots[0]?.[1], width: actual.length > wholeLine ? 200 : wholeLine })
    listed++
    // One line is enough to show how the indentation differs.
    if (notes.length > 0 && sent?.trim() === actual.trim()) continue
    for (const note of notesOn(pair, actual, spots)) if ((noted += note.length) <= notesBudget) notes.push(note)
  }

  const marks = notes.map((note, at) => `${at === 0 ? "First difference," : "Also"} ${note}`)
  const unlisted = differences.slice(listed)
  const more = unlisted[0]
    ? [`${unlisted.length} more lines differ, from line ${unlisted[0].near + 1} to line ${last + 1}. Read those again.`]
    : noted > notesBudget
      ? ["There are more differences in the lines shown."]
      : []
  return { first, text: [listing(source, [...shown.values()]), ...marks, ...more].join("\n") }
}

function notesOn({ sent, line, near }: Pair, actual: string, spots: ReadonlyArray<Spot>): Array<string> {
  if (sent === undefined) return [`in line ${near + 1}: the text sent leaves it out.`]
  if (line === undefined) return [`near line ${near + 1}: the file has no line ${cut(sent.trim(), 0, lead + trail)}`]
  return spots.map(([from, column]) => {
    const before = Math.min(from, column, lead)
    const shown = (text: string, at: number) => text.slice(at - before, at + trail).replaceAll("\t", "→")
    return `in line ${line + 1}:\n  sent: ${shown(sent, from)}\n  file: ${shown(actual, column)}\n        ${" ".repeat(before)}^`
  })
}

/** Pairs the quoted lines with the file's, from the first quoted one to the last. */
function pairsAt(source: Source, quoted: ReadonlyArray<string>, top: number): Array<Pair> {
  const key = (line: string) => loosest.key(line, source.language)
  const wanted = quoted.map(key)
  const from = startNear(source, quoted, top)
  const lines = source.filled.slice(from, from + quoted.length + slack)
  const keys = lines.map((line) => key(source.line(line)))
  // Aligning against as few lines as will do keeps a closing brace from being paired with a later one.
  const ends = keys.flatMap((text, at) => (text === wanted.at(-1) && /\w/.test(text) ? [at + 1] : []))
  const [end] = ends.sort((a, b) => Math.abs(a - quoted.length) - Math.abs(b - quoted.length))
  const matched = (length: number) => align(keys.slice(0, length), wanted)
  const count = (origins: ReadonlyArray<number | undefined>) => origins.filter((origin) => origin !== undefined).length
  const lengths = [quoted.length, end ?? quoted.length, quoted.length + 3, quoted.length + 12, keys.length]
  const origins = lengths
    .map(matched)
    .reduce((best, other, at) => (count(other) > count(best) + (at > 2 ? 1 : 0) ? other : best))

  const pairs: Array<Pair> = []
  const near = (at: number) => lines[Math.min(at, lines.length - 1)] ?? 0
  for (const { before, after } of runsOf(origins, lines.length)) {
    const isLast = after.end === quoted.length
    const limit = isLast ? Math.min(before.end, before.start + after.end - after.start) : before.end
    let at = before.start
    for (let index = after.start; index < after.end; index++) {
      const sent = quoted[index] ?? ""
      const score = (text: string | undefined, rank: number) => similarity(text ?? "", source.line(near(rank)))
      // Where one side has lines to spare, the most similar ones are paired.
      const spare = () => limit - at - (after.end - index)
      while (spare() > 0 && score(sent, at + 1) > score(sent, at)) pairs.push({ line: near(at), near: near(at++) })
      const isExtra = at >= limit || (spare() < 0 && score(quoted[index + 1], at) > score(sent, at))
      pairs.push(isExtra ? { sent, near: near(Math.max(0, at - 1)) } : { sent, line: near(at), near: near(at++) })
    }
    for (; at < limit; at++) pairs.push({ line: near(at), near: near(at) })
    if (!isLast) pairs.push({ sent: quoted[after.end], line: near(before.end), near: near(before.end) })
  }
  return pairs
}

/** Where the quote starts, near the rank at which it was expected. Lines that it skips or adds shift that. */
function startNear(source: Source, quoted: ReadonlyArray<string>, expected: number): number {
  const key = (line: string | undefined) => loosest.key(line ?? "", source.language)
  const lineAt = (rank: number) => source.line(source.filled[rank] ?? Infinity)
  const ranks = Array.from({ length: slack / 2 }, (_, step) => [expected + step, expected - step - 1])
    .flat()
    .filter((rank) => rank >= 0)
  const [first = ""] = quoted
  if (!/\w/.test(first)) return expected
  const score = (rank: number) => similarity(first, lineAt(rank))
  const wanted = key(first)
  return (
    ranks.find((rank) => key(lineAt(rank)) === wanted) ??
    ranks.slice(0, 12).reduce((best, rank) => (score(rank) > score(best) + 0.3 ? rank : best), expected)
  )
}

/** The columns at which the quoted line and the file's part. */
type Spot = readonly [sent: number, actual: number]

/** Each place where two lines differ, but for those that show beside an earlier one. */
function spotsIn(sent: string, actual: string, inText: boolean): Array<Spot> {
  if (!inText && indentOf(sent) !== indentOf(actual)) {
    const same = sharedStart(sent, actual)
    return [[same, same]]
  }
  // The quoted line may start anywhere in the file's.
  const from = indentOf(sent).length
  const opening = [32, 16, 8, 4].map((length) => actual.indexOf(sent.slice(from, from + length))).find((at) => at >= 0)
  const isPart = opening !== undefined && actual.length - opening >= (sent.length - from) * 0.8
  const start = isPart ? opening : indentOf(actual).length
  const [theirs, ours] = [piecesOf(sent.slice(from)), piecesOf(actual.slice(start, start + 2 * sent.length + trail))]
  const texts = (pieces: typeof ours) => pieces.map(({ gap, text }) => (inText ? text : gap + text))

  const spots: Array<Spot> = []
  for (const { before, after } of runsOf(align(texts(ours), texts(theirs)), ours.length)) {
    const [a, b] = [theirs[after.start], ours[before.start]]
    if (!a || !b || (before.start === before.end && after.start === after.end)) continue
    const [left, right] = [from + a.start - a.gap.length, start + b.start - b.gap.length]
    const same = sharedStart(sent.slice(left, left + trail), actual.slice(right, right + trail))
    const isBeyond = a.text === "" && spots.length > 0
    const last = spots.at(-1)
    if (!isBeyond && (!last || right + same > last[1] + trail - 10)) spots.push([left + same, right + same])
  }
  if (spots.length > 0) return spots
  const same = sharedStart(sent.slice(from), actual.slice(start))
  // A quote that is the whole end of the line differs in what it leaves out.
  return [
    from + same === sent.length && start + same === actual.length
      ? [from, Math.max(0, start - 1)]
      : [from + same, start + same],
  ]
}

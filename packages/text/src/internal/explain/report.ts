/** Refusals, worded so that the next call can succeed without another read. */
import { loosest } from "../locate/matchers.ts"
import type { Hazard } from "../merge/merge.ts"
import { nearestRank } from "./nearest.ts"
import type { Source } from "../source/source.ts"
import { isBlank, sharedStart, type Span } from "../source/text.ts"

/** Why an edit was not made. `message` is the whole report for the model, without the path. Lines count from 1. */
export type Refusal =
  | {
      readonly reason: "no-match"
      readonly message: string
      readonly alreadyApplied: boolean
      readonly nearestLine?: number | undefined
    }
  | { readonly reason: "ambiguous"; readonly message: string; readonly lines: ReadonlyArray<number> }
  | { readonly reason: "unsafe"; readonly message: string }
  | { readonly reason: "no-change"; readonly message: string }

/** How many places an ambiguous quote is reported at. */
export const placesListed = 20
const soughtShown = 200
const linesShown = 24
const columnsShown = 200

const causes: Record<Hazard | "number", string> = {
  number: "The text matches only by cutting a number in two.",
  nesting: "The text matches only with other nesting, and indentation has meaning in this file.",
  depth: "The quote's indentation is not the file's, and the depth of a new line cannot be derived from it.",
  string: "The text matches only with other whitespace inside a string on a line to be changed.",
  "new-string": "The quote's indentation is not the file's, and re-indenting would alter a new multi-line string.",
  respacing: "The edit changes only indentation, but the indentation that it quotes is not the file's.",
}

export const noChange: Refusal = {
  reason: "no-change",
  message: "The old and the new text are the same, so there is nothing to change.",
}

export const onlyEndings: Refusal = {
  reason: "no-change",
  message: "The old and the new text differ only in line endings, which an edit keeps as the file has them.",
}

export function unsafe(cause: keyof typeof causes, source: Source, quote: string, place: Span): Refusal {
  const lines = comparison(source, quote, source.rankOf(source.lineAt(place.start)))
  return { reason: "unsafe", message: `${causes[cause]} The file has:\n${lines}\nQuote these lines exactly.` }
}

/** The lines that were seen are now at `place`, and differ. The quote may fit some `other` place by chance. */
export function outdated(source: Source, place: Span, other: Span | undefined): Refusal {
  const next = other
    ? `The text does match at line ${source.lineAt(other.start) + 1}, but that is another place. If you mean it, read the file again.`
    : "Quote them as they are now."
  const cause = "These lines have changed since you saw them, in a way that may matter."
  return { reason: "unsafe", message: `${cause} The file has:\n${linesAt(source, place)}\n${next}` }
}

export function ambiguous(source: Source, places: ReadonlyArray<Span>, next: string): Refusal {
  const lines = places
    .slice(0, placesListed)
    .map(({ start }) => source.lineAt(source.text[start] === "\n" ? start + 1 : start) + 1)
  const count = places.length > placesListed ? `more than ${placesListed}` : places.length
  const distinct = [...new Set(lines)]
  const where = `${distinct.length > 1 ? "lines" : "line"} ${distinct.join(", ")}${places.length > placesListed ? ", …" : ""}`
  return { reason: "ambiguous", lines, message: `The text matches ${count} places, at ${where}. ${next}` }
}

export function alreadyApplied(source: Source, place: Span): Refusal {
  const lines = linesAt(source, place)
  const message = `The change seems to be already applied. The file has:\n${lines}\nIf so, do not send it again.`
  return { reason: "no-match", alreadyApplied: true, nearestLine: source.lineAt(place.start) + 1, message }
}

export function miss(source: Source, quote: string): Refusal {
  const sought = `The text was not found:\n${cut(quote, 0, soughtShown)}`
  const quoted = filledLines(quote)
  const nearest = nearestRank(source, quoted)
  if (nearest === undefined) {
    const finding = source.text === "" ? "The file is empty." : "Nothing in the file resembles it."
    const message = `${sought}\n${finding} Check the path, or read the file again.`
    return { reason: "no-match", alreadyApplied: false, message }
  }
  const top = rankNear(source, quoted[0], nearest) ?? nearest
  const message = `${sought}\nThe nearest lines are:\n${comparison(source, quote, top)}\nQuote the file's text, without the line numbers.`
  return { reason: "no-match", alreadyApplied: false, nearestLine: (source.filled[top] ?? 0) + 1, message }
}

const filledLines = (quote: string) => quote.split("\n").filter((line) => !isBlank(line))

/** Where a quoted line stands near the rank at which it was expected. Lines that the quote skips shift it. */
function rankNear(source: Source, quoted: string | undefined, expected: number): number | undefined {
  if (!/\w/.test(quoted ?? "")) return undefined
  const key = (line: string | undefined) => loosest.key(line ?? "", source.language)
  const wanted = key(quoted)
  const fits = (rank: number) => key(source.line(source.filled[rank] ?? Infinity)) === wanted
  return Array.from({ length: linesShown / 2 }, (_, step) => [expected + step, expected - step - 1])
    .flat()
    .find(fits)
}

interface Position {
  readonly line: number
  readonly column: number
}

/** The file's lines from rank `top` on, and where they first differ from the quote. */
function comparison(source: Source, quote: string, top: number): string {
  const quoted = filledLines(quote)
  const lines = source.filled.slice(top, top + quoted.length)
  const bottom = rankNear(source, quoted.at(-1), top + quoted.length - 1) ?? top
  const [first, last] = [lines[0] ?? 0, Math.max(lines.at(-1) ?? 0, source.filled[bottom] ?? 0)]
  const key = (line: string) => loosest.key(line, source.language)
  const isEdge = (rank: number) => rank === 0 || rank === quoted.length - 1
  const differsBy = (view: (line: string) => string, inPart: boolean) =>
    lines.findIndex((line, rank) => {
      const [ours, theirs] = [view(source.line(line)), view(quoted[rank] ?? "")]
      return inPart && isEdge(rank) ? !ours.includes(theirs) : ours !== theirs
    })
  // A difference that would have been forgiven is marked only if there is no other.
  const ranks = [differsBy(key, true), differsBy(key, false), differsBy((line) => line, false)]
  const rank = ranks.find((rank) => rank >= 0) ?? -1
  const [line, sent] = [lines[rank], quoted[rank]]
  if (line === undefined || sent === undefined) return listing(source, first - 1, last + 1, { line: first, column: 0 })

  const actual = source.line(line)
  const [from, column] = firstDifference(sent, actual, key(sent) !== key(actual))
  const lead = Math.min(from, column, 40)
  const shown = (text: string, at: number) => text.slice(at - lead, at + 60).replaceAll("\t", "→")
  return [
    listing(source, first - 1, last + 1, { line, column }),
    `First difference, in line ${line + 1}:`,
    `  sent: ${shown(sent, from)}`,
    `  file: ${shown(actual, column)}`,
    `        ${" ".repeat(lead)}^`,
  ].join("\n")
}

/** The columns at which two lines part. The quoted one may start anywhere in the file's. */
function firstDifference(sent: string, actual: string, skipIndentation: boolean): readonly [number, number] {
  const from = skipIndentation ? sent.search(/\S/) : 0
  const openings = skipIndentation
    ? [32, 16, 8, 4].map((length) => actual.indexOf(sent.slice(from, from + length)))
    : [0]
  const start = openings.find((at) => at >= 0) ?? actual.search(/\S/)
  const same = sharedStart(sent.slice(from), actual.slice(start))
  // A quote that is the whole end of the line differs in what it leaves out.
  const isEnd = from + same === sent.length && start + same === actual.length
  return isEnd ? [from, Math.max(0, start - 1)] : [from + same, start + same]
}

function linesAt(source: Source, { start, end }: Span): string {
  const line = source.lineAt(start)
  return listing(source, line, source.lineAt(Math.max(start, end - 1)), {
    line,
    column: start - source.span(line).start,
  })
}

/** Numbered lines as `read` shows them, bounded around a position. */
function listing(source: Source, first: number, last: number, focus: Position): string {
  const from = Math.max(0, first, Math.min(focus.line - linesShown / 2, last - linesShown + 1))
  const to = Math.min(last, from + linesShown - 1, source.lineAt(source.text.length - 1))
  return Array.from({ length: to - from + 1 }, (_, step) => {
    const text = source.line(from + step)
    const start = from + step === focus.line && text.length > columnsShown ? focus.column - columnsShown / 2 : 0
    return `${from + step + 1}\t${cut(text, Math.max(0, start), columnsShown)}`
  }).join("\n")
}

function cut(text: string, start: number, length: number): string {
  return (start > 0 ? "…" : "") + text.slice(start, start + length) + (start + length < text.length ? "…" : "")
}

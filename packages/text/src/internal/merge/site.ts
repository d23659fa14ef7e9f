/** Lays a quote over the place where it matched, line by line, and says how the two differ. */
import type { LineEdit } from "../source/change.ts"
import { spaced } from "../locate/matchers.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, plain, type Span, trailerOf, withoutSpace } from "../source/text.ts"

/** A quoted line and the file's own text for it. */
export interface Counterpart extends Span {
  /** Which line of the quote it is. */
  readonly index: number
  readonly quoted: string
  readonly actual: string
  /** Blank lines and comments just above it that the quote left out. */
  readonly skipped: ReadonlyArray<string>
}

export interface Site extends Span {
  /** By line of the quote. A blank line that the file lacks has none. */
  readonly counterparts: ReadonlyMap<number, Counterpart>
}

/** `match` runs from one visible character to another. Without `spans`, it has as many filled lines as the quote. */
export function siteOf(source: Source, change: LineEdit, match: Span, spans?: ReadonlyArray<Span>): Site {
  const { before, filled } = change
  const counterparts = new Map<number, Counterpart>()
  const add = (index: number, span: Span, skipped: ReadonlyArray<string> = []) =>
    counterparts.set(index, {
      start: span.start,
      end: span.end,
      index,
      quoted: before[index] ?? "",
      actual: source.slice(span),
      skipped,
    })

  const top = source.rankOf(source.lineAt(match.start))
  const isBlankLine = (line: number) => line >= 0 && line < source.starts.length && isBlank(source.line(line))
  const [firstIndex = 0, lastIndex = 0] = [filled[0], filled.at(-1)]

  if (firstIndex > 0) {
    let line = source.lineAt(match.start) - 1
    let index = firstIndex - 1
    while (index > 0 && isBlankLine(line)) add(index--, source.span(line--))
    if (line >= 0) add(0, { start: source.span(line).end, end: source.span(line).end })
  }

  const linesOf = (rank: number) =>
    spans?.[rank] ?? { start: source.filled[top + rank] ?? 0, end: source.filled[top + rank] ?? 0 }
  for (const [rank, index] of filled.entries()) {
    const { start: line, end: lastLine } = linesOf(rank)
    const skipped: Array<string> = []
    let blank = (filled[rank - 1] ?? index) + 1
    for (let above = (rank > 0 ? linesOf(rank - 1).end : line) + 1; above < line; above++) {
      if (blank < index && skipped.length === 0 && isBlankLine(above)) add(blank++, source.span(above))
      else skipped.push(source.line(above))
    }
    const whole = { start: source.span(line).start, end: source.span(lastLine).end }
    const start = index === firstIndex ? startOf(source, match, before[index] ?? "") : whole.start
    const end = index === lastIndex ? endOf(source, match, before[index] ?? "") : whole.end
    add(index, { start, end }, skipped)
  }

  const final = before.length - 1
  if (lastIndex < final) {
    let line = source.lineAt(match.end) + 1
    let index = lastIndex + 1
    while (index < final && isBlankLine(line) && line + 1 < source.starts.length) add(index++, source.span(line++))
    const start = source.starts[line]
    if (start !== undefined) add(final, { start, end: before[final] === "" ? start : source.spaceAfter(start) })
  }

  const ordered = [...counterparts.values()].sort((a, b) => a.index - b.index)
  return { start: ordered[0]?.start ?? match.start, end: ordered.at(-1)?.end ?? match.end, counterparts }
}

function startOf(source: Source, match: Span, quoted: string): number {
  const start = source.spaceBefore(match.start)
  return source.startsLine(start) || indentOf(quoted) !== "" ? start : match.start
}

function endOf(source: Source, match: Span, quoted: string): number {
  const end = source.spaceAfter(match.end)
  return source.endsLine(end) || trailerOf(quoted) !== "" ? end : match.end
}

/** The kinds of difference between the quote and the file. */
export function forgivenAt(source: Source, change: LineEdit, site: Site): Array<string> {
  const kinds = new Set<string>()
  const inner = (line: string) => plain(line).trim()
  const key = (line: string) => spaced(plain(line), source.language)
  const symbols = (line: string) => line.replace(/[\0-\x7F]+/g, "")
  for (const [index, line] of change.before.entries()) {
    const counterpart = site.counterparts.get(index)
    const isEdge = line === "" && (index === 0 || index === change.before.length - 1)
    if (counterpart?.skipped.some((line) => !isBlank(line))) kinds.add("a comment left out")
    else if (counterpart ? counterpart.skipped.length > 0 : !isEdge) kinds.add("blank lines")
    if (!counterpart || counterpart.actual === line) continue
    const { actual } = counterpart
    if (trailerOf(actual) !== trailerOf(line)) kinds.add("trailing whitespace")
    if (!isBlank(line) && indentOf(actual) !== indentOf(line)) kinds.add("indentation")
    if (`${actual}${line}`.includes("\n")) {
      kinds.add("wrapping")
      continue
    }
    if (withoutSpace(key(actual)) !== withoutSpace(key(line))) {
      kinds.add("a misquoted comment")
      continue
    }
    if (inner(actual) !== inner(line)) kinds.add("inner whitespace")
    if (symbols(actual) !== symbols(line)) kinds.add("typography")
  }
  return [...kinds]
}

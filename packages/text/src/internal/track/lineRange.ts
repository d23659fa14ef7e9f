import type { Source } from "../source/source.ts"
import type { Span } from "../source/text.ts"

/** Whole lines, from 0, both ends included. */
export interface LineRange {
  readonly first: number
  readonly last: number
}

/** The lines that a span has characters of. A line break at its start only ends the line above. */
export function linesOf(source: Source, { start, end }: Span): LineRange {
  const last = source.lineAt(Math.max(start, end - 1))
  const endsLineAbove = source.text[start] === "\n" && !source.startsLine(start)
  return { first: Math.min(last, source.lineAt(start) + (endsLineAbove ? 1 : 0)), last }
}

/** Without the last line break. */
export const spanOf = (source: Source, { first, last }: LineRange): Span => ({
  start: source.span(first).start,
  end: source.span(last).end,
})

export const movedBy = ({ first, last }: LineRange, by: number): LineRange => ({ first: first + by, last: last + by })

export const shift = <A extends Span>(span: A, by: number): A => ({
  ...span,
  start: span.start + by,
  end: span.end + by,
})

/** A span of whole lines with their line breaks, which may be empty, widened by the line on either side. */
export const withNeighbours = (source: Source, { start, end }: Span): Span => ({
  start: source.span(source.lineAt(Math.max(0, start - 1))).start,
  end: source.starts[source.lineAt(end) + 1] ?? end,
})

/** The `count` lines of a diff's region that start at line `first`, from 1, with their line breaks. */
export const spanOfRegion = ({ starts, text }: Source, first: number, count: number): Span => ({
  start: starts[first - 1] ?? text.length,
  end: starts[first - 1 + count] ?? text.length,
})

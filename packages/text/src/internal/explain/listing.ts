/** Numbered lines as `read` shows them, within a budget. */
import type { Source } from "../source/source.ts"
import type { Span } from "../source/text.ts"

/** A line to show. One that is too long is cut around `column`. */
export interface Shown {
  readonly line: number
  readonly column?: number | undefined
  /** How much of it is shown. */
  readonly width?: number | undefined
}

const usualWidth = 200
export const linesShown = 24

export function cut(text: string, start: number, length: number): string {
  return (start > 0 ? "…" : "") + text.slice(start, start + length) + (start + length < text.length ? "…" : "")
}

/** The lines from `first` to `last` that the file has. */
export function range(source: Source, first: number, last: number): Array<Shown> {
  const [from, to] = [Math.max(0, first), Math.min(last, source.lineAt(source.text.length - 1))]
  return Array.from({ length: to - from + 1 }, (_, step) => ({ line: from + step }))
}

/** Each line once and in order, with an ellipsis for each gap. Of two entries for a line, the later counts. */
export function listing(source: Source, shown: ReadonlyArray<Shown>): string {
  const lines = [...new Map(shown.map((each) => [each.line, each])).values()].sort((a, b) => a.line - b.line)
  return lines
    .map(({ line, column = 0, width = usualWidth }, at) => {
      const text = source.line(line)
      const gap = line - (lines[at - 1]?.line ?? line) > 1 ? "…\n" : ""
      return `${gap}${line + 1}\t${cut(text, text.length > width ? Math.max(0, column - width / 2) : 0, width)}`
    })
    .join("\n")
}

/** The first lines of a span. */
export function linesAt(source: Source, { start, end }: Span): string {
  const line = source.lineAt(start)
  const last = Math.min(source.lineAt(Math.max(start, end - 1)), line + linesShown - 1)
  const [first, ...rest] = range(source, line, last)
  return listing(source, first ? [{ line, column: start - source.span(line).start }, ...rest] : [])
}

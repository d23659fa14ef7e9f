/** Between the protocol's lines and columns, and offsets into a text. Both count UTF-16 units. */
import type { Position, Range } from "./protocol.ts"

/** A lone carriage return also ends a line in the protocol. */
const lineStarts = (text: string) => [0, ...Array.from(text.matchAll(/[\n\r]/g), ({ index }) => index + 1)]

export const positionAt = (text: string, offset: number): Position => {
  const starts = lineStarts(text.slice(0, offset))
  return { line: starts.length - 1, character: offset - (starts.at(-1) ?? 0) }
}

/** A position past the end of its line, or of the text, means that end. */
export const offsetsIn = (text: string): ((range: Range) => { start: number; end: number }) => {
  const starts = lineStarts(text)
  const offset = ({ line, character }: Position) =>
    Math.min((starts[line] ?? text.length) + character, (starts[line + 1] ?? text.length + 1) - 1)
  return ({ start, end }) => ({ start: offset(start), end: offset(end) })
}

/** Writes out a text with its matches rewritten, nested ones too, and notes where each part has gone. Pure. */
import { UnsafeRewrite } from "../../ParserError.ts"
import { LONGEST } from "../limits.ts"
import type { Piece } from "./layout.ts"
import type { Capture, Match } from "./match.ts"
import type { Span } from "./nodes.ts"

/** Where a capture, or without one a whole replacement, stands in the new text. It includes added parentheses. */
export interface Placed extends Span {
  readonly id: string
  readonly match: Match
  readonly capture?: Capture | undefined
}

export interface Job {
  readonly text: string
  readonly matches: ReadonlyArray<Match>
  readonly piecesOf: (match: Match) => ReadonlyArray<Piece>
  /** Whether an offset of `text` is inside a string. */
  readonly isInLiteral: (offset: number) => boolean
  /** A text of the replacement, for a match on a line with this indentation. */
  readonly indented: (text: string, part: number, indent: string) => string
}

export interface Rendered {
  readonly text: string
  readonly placed: ReadonlyArray<Placed>
  /** For the outermost matches. */
  readonly splices: ReadonlyArray<Span & { readonly text: string }>
}

/** Lines that start with `from` start with `to` instead. */
interface Shift {
  readonly from: string
  readonly to: string
}

/** A replacement that repeats a capture doubles the matches in it at each level. */
const MOST_COPIES = 10_000

export const idOf = ({ start, end }: Span, slot?: number): string =>
  `${start}-${end}${slot === undefined ? "" : `:${slot}`}`

const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset))?.[0] ?? ""

/** The index of the first span that starts at or after an offset. */
export function firstFrom(spans: ReadonlyArray<Span>, offset: number): number {
  let [low, high] = [0, spans.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((spans[middle]?.start ?? offset) < offset) low = middle + 1
    else high = middle
  }
  return low
}

/** `wrapped` has the ids of the parts that get parentheses. */
export function render(job: Job, wrapped: ReadonlySet<string>): Rendered {
  const { text, matches } = job
  const chunks: Array<string> = []
  const placed: Array<Placed> = []
  const outermost: Array<readonly [Span, Span]> = []
  let [length, rewritten] = [0, 0]
  let line = { indent: "", isBlank: true }

  function write(chunk: string): void {
    const start = chunk.lastIndexOf("\n") + 1
    if (start > 0) line = { indent: "", isBlank: true }
    if (line.isBlank) {
      const indent = /^[ \t]*/.exec(chunk.slice(start))?.[0] ?? ""
      line = { indent: line.indent + indent, isBlank: start + indent.length === chunk.length }
    }
    chunks.push(chunk)
    length += chunk.length
  }

  function copy(start: number, end: number, { from, to }: Shift): void {
    const chunk = text.slice(start, end)
    if (from === to) return write(chunk)
    const shifted = (whole: string, indent: string, at: number) =>
      job.isInLiteral(start + at + 1) || text[start + at + whole.length] === "\n" || !indent.startsWith(from)
        ? whole
        : `\n${to}${indent.slice(from.length)}`
    write(chunk.replace(/\n([ \t]*)/g, shifted))
  }

  const shiftFor = ({ start, end }: Span): Shift => ({
    from: text.slice(start, end).includes("\n") ? indentAt(text, start) : line.indent,
    to: line.indent,
  })

  function place(about: Omit<Placed, "start" | "end">, body: () => void): void {
    const start = length
    if (wrapped.has(about.id)) write("(")
    body()
    if (wrapped.has(about.id)) write(")")
    placed.push({ ...about, start, end: length })
  }

  function rewrite(match: Match): void {
    if (length > 4 * LONGEST)
      throw new UnsafeRewrite({ offset: match.start, problem: "the file would grow past 4 MiB" })
    if (++rewritten > MOST_COPIES + 10 * matches.length)
      throw new UnsafeRewrite({ offset: match.start, problem: "nested matches would be copied too many times" })
    const shift = shiftFor(match)
    place({ id: idOf(match), match }, () => {
      for (const piece of job.piecesOf(match)) {
        if ("text" in piece) write(job.indented(piece.text, piece.part, shift.to))
        else if ("kept" in piece) copy(piece.kept.start, piece.kept.end, shift)
        else {
          const { capture, slot, isGlued } = piece
          const body = () => region(capture, shiftFor(capture), match)
          const inner = matches.slice(firstFrom(matches, capture.start), firstFrom(matches, capture.start + 1))
          // A capture that is itself a match is placed as that match's replacement.
          if (isGlued || inner.some((each) => each !== match && each.end === capture.end)) body()
          else place({ id: idOf(match, slot), match, capture }, body)
        }
      }
    })
  }

  function region({ start, end }: Span, shift: Shift, parent?: Match): void {
    let done = start
    for (let index = firstFrom(matches, start), match; (match = matches[index]) && match.start < end; index++) {
      if (match === parent || match.start < done || match.end > end) continue
      copy(done, match.start, shift)
      const from = length
      rewrite(match)
      if (!parent) outermost.push([match, { start: from, end: length }])
      done = match.end
    }
    copy(done, end, shift)
  }

  region({ start: 0, end: text.length }, { from: "", to: "" })
  const result = chunks.join("")
  const splices = outermost.map(([{ start, end }, now]) => {
    // What is deleted takes along a line that it had to itself.
    const from = now.start === now.end && text[end] === "\n" ? text.lastIndexOf("\n", start) + 1 : -1
    const isAlone = from >= 0 && text.slice(from, start).trim() === ""
    return isAlone ? { start: from, end: end + 1, text: "" } : { start, end, text: result.slice(now.start, now.end) }
  })
  return { text: result, placed, splices }
}

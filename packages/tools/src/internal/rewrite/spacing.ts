/** The blank lines and the depth of lines that leave one place and arrive at another. Pure; lines count from 0. */
import type { LineEdit } from "@emend/text/LineEdits"

export type Lines = ReadonlyArray<string>

/** From the first line to just past the last. */
export interface Range {
  readonly from: number
  readonly to: number
}

export const linesIn = (text: string): Lines => (text === "" ? [] : text.replace(/\n$/, "").split("\n"))

const isFilled = (line: string) => line.trim() !== ""
export const indentOf = (line = ""): string => /^[ \t]*/.exec(line)?.[0] ?? ""
const isDeeper = (line: string | undefined, than: string | undefined) => indentOf(line).length > indentOf(than).length

/** A line that ends a block or goes on to its next part. What is put before it belongs inside. */
const isCloser = (line: string) =>
  /^\s*(?:[)\]}]|<\/|(?:end|fi|done|esac|else|elif|elsif|except|finally|rescue|ensure)\b(?!\s*[=.]))/.test(line)

/** How many blank lines lie directly above a line, and from a line on. */
const blanksAbove = (lines: Lines, at: number) =>
  at - 1 - lines.findLastIndex((line, index) => index < at && isFilled(line))
const blanksFrom = (lines: Lines, at: number) => {
  const next = lines.findIndex((line, index) => index >= at && isFilled(line))
  return (next < 0 ? lines.length : next) - at
}

/** Without the blank lines at its ends. */
export const trimmed = (lines: Lines, { from, to }: Range): Range => ({
  from: from + blanksFrom(lines, from),
  to: to - blanksAbove(lines, to),
})

function surroundings(lines: Lines, { from, to }: Range) {
  const [above, below] = [blanksAbove(lines, from), blanksFrom(lines, to)]
  const [previous, next] = [lines[from - above - 1], lines[to + below]]
  const isFirst = previous === undefined || isDeeper(lines[from], previous)
  const isLast = next === undefined || isDeeper(lines[from], next)
  return { above, below, previous, next, isFirst, isLast }
}

/** How many blank lines set the range off from its neighbours. None, if it touches one. */
export function gapAround(lines: Lines, range: Range): number {
  const { above, below, isFirst, isLast } = surroundings(lines, range)
  const gaps = [...(isFirst ? [] : [above]), ...(isLast ? [] : [below])]
  return gaps.length === 0 ? 0 : Math.min(...gaps)
}

/** Takes the range out, and of the blank lines on its two sides leaves those of one. */
export function removal(lines: Lines, range: Range): Range {
  const { above, below, previous, next, isFirst, isLast } = surroundings(lines, range)
  if (next === undefined) return { from: range.from - above, to: previous === undefined ? lines.length : range.to }
  const keepsAbove = isLast ? false : isFirst || above >= below
  return keepsAbove ? { ...range, to: range.to + below } : { ...range, from: range.from - above }
}

export interface Arrival {
  /** The line before which the block goes. */
  readonly at: number
  readonly indent: string
  readonly edit: (block: string) => LineEdit
}

/** Puts a block before a line, or at the end, with `gap` blank lines between it and its new neighbours. */
export function arrival(lines: Lines, before: number, gap: number): Arrival {
  const above = blanksAbove(lines, before)
  const [previous, next] = [lines[before - above - 1], lines[before]]
  const blanks = (count: number) => "\n".repeat(count)
  const insert = (at: number, indent: string, lead: number, trail: number): Arrival => ({
    at,
    indent,
    edit: (block) => ({ start: at + 1, end: at, text: `${blanks(lead)}${block}\n${blanks(trail)}` }),
  })
  if (next === undefined) return insert(before - above, "", previous === undefined ? 0 : gap, 0)
  if (!isCloser(next) || !(isDeeper(previous, next) || /[([{>]\s*$/.test(previous ?? ""))) {
    const isFirst = previous === undefined || isDeeper(next, previous)
    return insert(before, indentOf(next), isFirst || above > 0 ? 0 : gap, gap > 0 && !isFirst ? above || gap : gap)
  }
  const opener = lines.findLastIndex((line, index) => index < before && isFilled(line) && !isDeeper(line, next))
  const inner = lines.slice(opener + 1, before).find(isFilled)
  const step = lines.map(indentOf).find((indent) => /^(?:\t|  )/.test(indent)) ?? "  "
  return insert(
    before - above,
    inner === undefined ? indentOf(next) + step : indentOf(inner),
    inner === undefined ? 0 : gap,
    0,
  )
}

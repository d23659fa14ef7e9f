/**
 * Tells equal lines, twins, apart by landmarks: the lines that a text has only once. An alignment cannot. Once blocks
 * with equal bodies have been moved or replaced, the longest one pairs a body with its twin in another block.
 */
import { indexLines } from "../lines.ts"
import type { Source } from "../source/source.ts"
import { countWhile } from "../source/text.ts"
import { type LineRange, movedBy } from "./lineRange.ts"
import { type Version, wording } from "./version.ts"

export const linesSearched = 200

const indexes = new WeakMap<Source, ReturnType<typeof indexLines>>()

export const textAt = (source: Source, line: number) =>
  line >= 0 && line < source.starts.length ? source.line(line).trim() : undefined

/** The lines that are `text`, indentation aside. */
export function linesWith(source: Source, text = ""): ReadonlyArray<number> {
  const index = indexes.get(source) ?? indexLines(source.text, (each) => each.trim())
  indexes.set(source, index)
  return index.get(text) ?? []
}

/** A line that has been copied since is no landmark any more. */
export function isLandmark({ source, current }: Version, line: number): boolean {
  const text = textAt(source, line) ?? ""
  return linesWith(source, text).length === 1 && linesWith(current, text).length <= 1 && wording(text) !== ""
}

/** Whether `other` has these lines of `source`, indentation aside, `by` lines further down. */
function repeats(source: Source, { first, last }: LineRange, other: Source, by: number): boolean {
  for (let line = first; line <= last; line++) if (textAt(source, line) !== textAt(other, line + by)) return false
  return true
}

/** The nearest landmark from `line` upwards, or else where the search for one stops. */
function landmarkFrom(version: Version, line: number): number {
  const top = Math.max(0, line - linesSearched)
  while (line > top && !isLandmark(version, line)) line--
  return Math.max(0, line)
}

/** The one of some lines that the text has least often. */
export function rarestOf(source: Source, { first, last }: LineRange): number {
  const countOf = (line: number) => linesWith(source, textAt(source, line)).length
  let rarest = first
  for (let line = first; line <= last; line++) if (countOf(line) < countOf(rarest)) rarest = line
  return rarest
}

/** The nearest twin above some lines, and the nearest below. */
export function twinsOf(source: Source, lines: LineRange): Array<LineRange> {
  const rarest = rarestOf(source, lines)
  const homes = linesWith(source, textAt(source, rarest))
  const own = countWhile(homes, (line) => line < rarest)
  const sides = [
    homes.slice(Math.max(0, own - linesSearched), own).reverse(),
    homes.slice(own + 1, own + linesSearched),
  ]
  return sides.flatMap((side) => {
    const twin = side.find((line) => repeats(source, lines, source, line - rarest))
    return twin === undefined ? [] : [movedBy(lines, twin - rarest)]
  })
}

/** Where the seen lines stand now, if they are as far as they were from the nearest landmark at or above `from`. */
export function byLandmark(version: Version, lines: LineRange, from: number): LineRange | undefined {
  const { source, current } = version
  const landmark = landmarkFrom(version, from)
  const [now] = linesWith(current, textAt(source, landmark))
  if (from < 0 || now === undefined || !isLandmark(version, landmark)) return undefined
  const stretch = { first: Math.min(landmark, lines.first), last: lines.last }
  return repeats(source, stretch, current, now - landmark) ? movedBy(lines, now - landmark) : undefined
}

/** The landmark below lines that have none between them and the start of their paragraph, as a decorator has. */
function landmarkHeadedBy(version: Version, { first, last }: LineRange): number | undefined {
  const isOrdinary = (line: number) =>
    Math.abs(line - last) < linesSearched && Boolean(textAt(version.source, line)) && !isLandmark(version, line)
  let [above, below] = [last, last + 1]
  while (isOrdinary(above)) above--
  while (isOrdinary(below)) below++
  return above < first && !textAt(version.source, above) && isLandmark(version, below) ? below : undefined
}

/** Where lines that belong to a landmark below them stand now, if they are still right above it. */
export function byLandmarkBelow(version: Version, lines: LineRange): LineRange | undefined {
  const { source, current } = version
  const last = landmarkHeadedBy(version, lines)
  const [now] = last === undefined ? [] : linesWith(current, textAt(source, last))
  if (last === undefined || now === undefined) return undefined
  return repeats(source, { first: lines.first, last }, current, now - last) ? movedBy(lines, now - last) : undefined
}

/** Whether lines that belonged to a landmark below them now stand above another line that was seen. */
export function headsAnother(version: Version, then: LineRange, now: LineRange): boolean {
  const { source, current } = version
  const landmark = landmarkHeadedBy(version, then)
  if (landmark === undefined) return false
  const [other, own] = [textAt(current, now.last + landmark - then.last), textAt(source, landmark)]
  return other !== own && linesWith(source, other).length > 0 && linesWith(current, own).length === 0
}

/** Whether the words from the nearest landmark above the seen lines down to them also stand before `offset`. */
export function hasLeadIn(version: Version, { first }: LineRange, offset: number): boolean {
  const { source, current } = version
  const leadIn = source.text.slice(source.span(landmarkFrom(version, first - 1)).start, source.span(first).start)
  if (wording(leadIn) === "") return offset <= 8 * leadIn.length && wording(current.text.slice(0, offset)) === ""
  if (current.text.endsWith(leadIn, offset)) return true
  // A formatter may have spread them out.
  return ` ${wording(current.text.slice(Math.max(0, offset - 8 * leadIn.length), offset))}`.endsWith(
    ` ${wording(leadIn)}`,
  )
}

/** Whether the lines are in a run of repetitions that has gained or lost one. Nothing then tells which. */
export function isInChangedRun({ source, current }: Version, then: LineRange, now: LineRange): boolean {
  const by = now.first - then.first
  return [1, -1].some((step) => {
    const edge = step > 0 ? then.first : then.last
    const isShared = (line: number) => textAt(source, line) === textAt(current, line + by)
    const reach = then.last - then.first + linesSearched
    let shared = 0
    while (shared < reach && isShared(edge + step * shared)) shared++
    if (shared === reach) return false

    // The texts part here. One of them goes on with a whole further period of what both have.
    const goesOn = (text: Source, start: number, period: number) => {
      for (let at = shared + period - 1; at >= Math.min(period, shared); at--) {
        if (textAt(text, start + step * at) !== textAt(text, start + step * (at - period))) return false
      }
      return true
    }
    for (let period = 1; period <= linesSearched; period++) {
      if (goesOn(source, edge, period) || goesOn(current, edge + by, period)) return true
    }
    return false
  })
}

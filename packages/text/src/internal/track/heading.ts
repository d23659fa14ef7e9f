/** Knows lines by the headings that they stand under: the lines that open the blocks around them. */
import type { Source } from "../source/source.ts"
import { indentOf, isBlank } from "../source/text.ts"
import { linesWith, twinsOf } from "./landmarks.ts"
import type { LineRange } from "./lineRange.ts"
import { type Version, wording } from "./version.ts"

const linesSearched = 2000

function firstFilled(source: Source, { first, last }: LineRange): number {
  while (first < last && isBlank(source.line(first))) first++
  return first
}

/** Innermost first, and without their indentation. */
function headingsOf(source: Source, lines: LineRange): Array<string> {
  const headings: Array<string> = []
  const first = firstFilled(source, lines)
  let depth = indentOf(source.line(first)).length
  for (let line = first - 1; depth > 0 && line >= Math.max(0, first - linesSearched); line--) {
    const text = source.line(line)
    if (indentOf(text).length >= depth) continue
    // Formatters move the brace of the block before on and off the line of an `else`.
    const heading = text.trim().replace(/^\}\s*/, "")
    if (!/^(?:- |["'<.$])?\w/.test(heading) || source.literalAt(source.span(line).start - 1)) continue
    depth = indentOf(text).length
    headings.push(heading)
  }
  return headings
}

const homesOf = (source: Source, heading: string) => [heading, `} ${heading}`].map((line) => linesWith(source, line))

/** Whether both texts have a heading as a line, and only once. */
const isDistinctive = ({ source, current }: Version, heading: string) =>
  [source, current].every((text) => homesOf(text, heading).reduce((sum, { length }) => sum + length, 0) === 1)

/** The words from a distinctive heading down to some lines, if it stands within reach above them. */
function wordsFrom(source: Source, heading: string, { first }: LineRange): string | undefined {
  const [line = first] = homesOf(source, heading).flat()
  if (line > first || line < first - linesSearched) return undefined
  return wording(source.text.slice(source.span(line).start, source.span(first).start))
}

/** Whether the lines have left a heading that remains, or have come under one that was seen over other lines. */
export function hasLeftItsHeading(version: Version, then: LineRange, now: LineRange): boolean {
  const { source, current } = version
  const headings = headingsOf(current, now)
  // Without a heading there is nothing to contradict, as when a formatter has joined lines.
  if (headings.length === 0) return false
  const seen = headingsOf(source, then)
  // Indentation that has only been put right gives lines other headings, with the same words in between.
  const isRelaid = (heading: string) => wordsFrom(source, heading, then) === wordsFrom(current, heading, now)
  const lacksOne = (around: ReadonlyArray<string>, others: ReadonlyArray<string>) =>
    others.some(
      (heading) =>
        !around.some((line) => line.includes(heading)) && isDistinctive(version, heading) && !isRelaid(heading),
    )
  return (
    lacksOne([current.line(firstFilled(current, now)), ...headings], seen) ||
    lacksOne([source.line(firstFilled(source, then)), ...seen], headings)
  )
}

/** Whether the lines are under the very headings that they were seen under, and none of their twins is. */
export function keepsItsHeadings(version: Version, then: LineRange, now: LineRange): boolean {
  const { source, current } = version
  const headings = headingsOf(source, then)
  const isUnderThem = (text: Source, lines: LineRange) => headingsOf(text, lines).join("\n") === headings.join("\n")
  const isAlone = (text: Source, lines: LineRange) => !twinsOf(text, lines).some((twin) => isUnderThem(text, twin))
  return (
    isUnderThem(current, now) &&
    isAlone(source, then) &&
    isAlone(current, now) &&
    headings.some((heading) => isDistinctive(version, heading))
  )
}

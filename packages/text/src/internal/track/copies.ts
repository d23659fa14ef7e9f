/** Tells lines that have been copied from their copy, by the landmarks that stand around each as they were seen. */
import { keepsItsHeadings } from "./heading.ts"
import { isLandmark, linesSearched, linesWith, rarestOf, textAt, twinsOf } from "./landmarks.ts"
import type { LineRange } from "./lineRange.ts"
import type { Version } from "./version.ts"

/** What stands as far from a place as it did from the seen lines: a landmark of their paragraph, another, or an end. */
type Witness = "near" | "far" | "end"

function* witnessesOf(version: Version, then: LineRange, now: LineRange, step: 1 | -1): Generator<Witness> {
  const { source, current } = version
  const edge = step > 0 ? then.last : then.first
  const isShared = (line: number) => textAt(source, line) === textAt(current, line + now.first - then.first)
  let reach: Witness = "near"
  for (let line = edge; Math.abs(line - edge) < linesSearched; line += step) {
    const text = textAt(source, line)
    if (text === undefined) {
      if (isShared(line) && isShared(line - step)) yield "end"
      return
    }
    if (text === "") reach = "far"
    else if (isShared(line) && isLandmark(version, line)) yield reach
  }
}

/** Whether the seen lines have been copied since, and another place than `now` may be the original. */
export function mayBeCopy(version: Version, then: LineRange, now: LineRange): boolean {
  const { source, current } = version
  const text = textAt(source, rarestOf(source, then))
  if (linesWith(current, text).length <= linesWith(source, text).length) return false

  const sidesOf = (place: LineRange) => ([-1, 1] as const).map((step) => [...witnessesOf(version, then, place, step)])
  const ours = new Set(sidesOf(now).flat())
  return twinsOf(current, now).some((twin) => {
    const sides = sidesOf(twin)
    const theirs = new Set(sides.flat())
    if (sides.every((side) => side.length > 0) || (theirs.has("near") && !ours.has("near"))) return true
    if (keepsItsHeadings(version, then, now)) return false
    // A copy beside its original takes over the neighbours on that side, and leaves it the others.
    return theirs.has("near") || (theirs.has("far") ? !ours.has("near") || ours.size === 1 : ours.size === 0)
  })
}

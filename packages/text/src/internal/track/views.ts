/** What the versions that a session saw say about an edit: where it was aimed, and how to land it there now. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Attempt, Landing } from "../locate/attempt.ts"
import type { Version } from "./follow.ts"
import { hasLeftItsHeading } from "./heading.ts"
import { alreadyApplied, outdated, type Refusal } from "../explain/report.ts"
import type { Source } from "../source/source.ts"
import { carryOver, type View } from "./stale.ts"
import { indentOf, overlaps, type Span } from "../source/text.ts"

/** The newest of the `versions` in which the quote is found at all, if the edit would have landed there. */
export function viewIn(versions: ReadonlyArray<Version>, attempt: (version: Version) => Attempt): View | undefined {
  for (const version of versions) {
    const found = attempt(version)
    if (!found) continue
    const span = found.ok ? found.value.places[0] : undefined
    return found.ok && span ? { version, span, splices: found.value.splices } : undefined
  }
  return undefined
}

/** Lands an edit at the place that was seen, although its quote may match at some `other` place now. */
export function landFrom(view: View, other?: Span): Outcome<Landing, Refusal> {
  const carried = carryOver(view)
  if (carried.ok && !hasLeftItsHeading(view, carried.value.places[0])) {
    const { source, current } = view.version
    const onlyMoved = source.slice(view.span).trim() === current.slice(carried.value.places[0]).trim()
    const forgiven = [`${onlyMoved ? "lines that moved" : "layout that changed"} since it was read`]
    return succeed({ ...carried.value, matcher: "stale-view", forgiven })
  }
  const [source, place] = [view.version.current, view.version.forward(view.span)]
  return fail(
    !carried.ok && carried.error === "applied" ? alreadyApplied(source, place) : outdated(source, place, other),
  )
}

/** Whether a match in the current text is some other place than the one that was seen. */
export function isElsewhere(view: View, match: Span): boolean {
  if (hasLeftItsHeading(view, match)) return true
  const { version, span } = view
  const place = version.forward(span)
  if (overlaps(place, match)) return false
  // Lines that were only moved leave nothing behind, and are new where they land.
  return /\w/.test(version.current.slice(place)) || /\w/.test(version.source.slice(version.backward(match)))
}

const distinctiveReach = 300

/** Whether a match has the very surroundings that it was seen in. For a unique quote that settles it at no cost. */
export function isUndisturbed(view: View, match: Span): boolean {
  const { version, span } = view
  const around = ({ text }: Source, { start, end }: Span) =>
    text.slice(Math.max(0, start - distinctiveReach), end + distinctiveReach)
  return around(version.source, span) === around(version.current, match) && !hasLeftItsHeading(view, match)
}

/** Whether what shares its first and last line with a match is not what shared them when it was seen. */
export function hasNewNeighbours({ version, span }: View, match: Span): boolean {
  const neighbours = (source: Source, { start, end }: Span) => {
    const text = source.slice({ start, end })
    const [from, to] = [end - text.trimStart().length, start + text.trimEnd().length]
    const before = source.text.slice(source.span(source.lineAt(from)).start, from)
    return `${before.trim()}\n${source.text.slice(to, source.span(source.lineAt(to)).end).trim()}`
  }
  return neighbours(version.source, span) !== neighbours(version.current, match)
}

/** Whether indentation is syntax, and the line on which a match starts has been indented anew since it was seen. */
export function hasNewDepth({ version, span }: View, match: Span): boolean {
  const depth = (source: Source, { start }: Span) => indentOf(source.line(source.lineAt(start)))
  return version.current.language.nestsByIndentation && depth(version.source, span) !== depth(version.current, match)
}

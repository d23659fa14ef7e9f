/** What the versions that a session saw say about an edit: where it was aimed, and how to land it there now. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Attempt, Landing } from "./attempt.ts"
import { follow } from "./follow.ts"
import { alreadyApplied, outdated, type Refusal } from "./report.ts"
import { Source } from "./source.ts"
import { carryOver, type View } from "./stale.ts"
import { overlaps, type Span, take } from "./text.ts"

const versionsTried = 8

/** The newest of the `versions` in which the quote is found at all, if the edit would have landed there. */
export function viewIn(
  versions: Iterable<string>,
  current: Source,
  attempt: (source: Source) => Attempt,
): View | undefined {
  for (const text of take(versions, versionsTried)) {
    if (text === current.text) continue
    const source = new Source(text, current.language)
    const found = attempt(source)
    if (!found) continue
    const span = found.ok ? found.value.places[0] : undefined
    return found.ok && span ? { source, span, splices: found.value.splices } : undefined
  }
  return undefined
}

/** Lands an edit at the place that was seen, although its quote may match at some `other` place now. */
export function landFrom(view: View, source: Source, other?: Span): Outcome<Landing, Refusal> {
  const place = follow(view.source.text, source.text, view.span)
  const carried = carryOver(view, source)
  if (!carried.ok)
    return fail(carried.error === "applied" ? alreadyApplied(source, place) : outdated(source, place, other))
  return succeed({ ...carried.value, matcher: "stale-view", forgiven: ["layout that changed since it was read"] })
}

/** Whether a match in the current text is some other place than the one that was seen. */
export function isElsewhere(view: View, source: Source, match: Span): boolean {
  const place = follow(view.source.text, source.text, view.span)
  if (overlaps(place, match)) return false
  // Lines that were only moved leave nothing behind, and are new where they land.
  const origin = follow(source.text, view.source.text, match)
  return /\w/.test(source.slice(place)) || /\w/.test(view.source.slice(origin))
}

/** Whether what shares its first and last line with a match is not what shared them when it was seen. */
export function hasNewNeighbours(view: View, source: Source, match: Span): boolean {
  const neighbours = (source: Source, { start, end }: Span) => {
    const text = source.slice({ start, end })
    const [from, to] = [end - text.trimStart().length, start + text.trimEnd().length]
    const before = source.text.slice(source.span(source.lineAt(from)).start, from)
    return `${before.trim()}\n${source.text.slice(to, source.span(source.lineAt(to)).end).trim()}`
  }
  return neighbours(view.source, view.span) !== neighbours(source, match)
}

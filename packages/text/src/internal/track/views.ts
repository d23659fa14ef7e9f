/** What the versions that a session saw say about a change: where it was aimed, and how to land it there now. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import { commonEnds } from "../diff/commonEnds.ts"
import { alreadyApplied, outdated, type Refusal } from "../explain/report.ts"
import { mayEndInComment } from "../lexical/literals.ts"
import type { Attempt, Landing } from "../locate/attempt.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isWordCharacter, overlaps, type Span, take } from "../source/text.ts"
import { carryOver, changesSense, spliced, type View } from "./carry.ts"
import { follow, type Followed } from "./follow.ts"
import { linesOf, shift } from "./lineRange.ts"
import { Version, wording } from "./version.ts"

export const versionsTried = 10

/** The other texts that the session saw, likeliest source of a quote first. */
export interface History {
  /** Those that are likelier than the current text. If that was never seen, all are. */
  readonly ahead: ReadonlyArray<Version>
  readonly behind: ReadonlyArray<Version>
  readonly sawCurrent: boolean
}

export function historyOf(seen: Iterable<string>, current: Source): History {
  const texts = take(seen, versionsTried)
  const at = texts.indexOf(current.text)
  const versions = (some: ReadonlyArray<string>) =>
    some.filter((text) => text !== current.text).map((text) => new Version(text, current))
  return at < 0
    ? { ahead: versions(texts), behind: [], sawCurrent: false }
    : { ahead: versions(texts.slice(0, at)), behind: versions(texts.slice(at)), sawCurrent: true }
}

export function viewOf(version: Version, attempt: Attempt): View | undefined {
  const span = attempt?.ok ? attempt.value.places[0] : undefined
  return attempt?.ok && span ? { version, span, splices: attempt.value.splices } : undefined
}

const isExact = (attempt: Attempt) => attempt?.ok === true && attempt.value.matcher === "exact"
const isAmbiguous = (attempt: Attempt) => attempt?.ok === false && attempt.error.reason === "ambiguous"

/** Tries a change on a seen version. It may give up on a quote that is not exact, unless `loose` is set. */
export type Trial = (version: Version, loose: boolean) => Attempt

/**
 * Decides a change, given what was `found` for it in the current text. It is meant for the likeliest version that has
 * its quote exactly, or failing that loosely.
 */
export function reconcile(history: History, found: Attempt, trial: Trial): Attempt {
  const { ahead, behind, sawCurrent } = history
  if (found?.ok === false && found.error.reason === "no-match") return found
  const exactIn = isExact(found) || isAmbiguous(found) ? ahead : [...ahead, ...behind]
  const looseIn = found === undefined ? exactIn : isAmbiguous(found) || (sawCurrent && isExact(found)) ? [] : ahead

  for (const [loose, versions] of [
    [false, exactIn],
    [true, looseIn],
  ] as const) {
    for (const version of versions) {
      const attempt = trial(version, loose)
      if (!attempt || (!loose && attempt.ok && !isExact(attempt))) continue
      const view = viewOf(version, attempt)
      if (view && found?.ok) return landFrom(view, found.value, { sawCurrent })
      const landed = view && landFrom(view)
      if (landed) return !landed.ok && isAmbiguous(found) ? found : landed
      const [survivor] = found?.ok && isAmbiguous(attempt) && ahead.includes(version) ? found.value.places : []
      return survivor ? fail(survivingTwin(version.current, survivor)) : found
    }
  }
  return found
}

/** Whether a match in the current text is at the place that some lines were followed to. */
export function isAt(current: Source, { kind, place }: Followed, match: Span): boolean {
  if (kind === "Same") return linesOf(current, match).first === current.lineAt(place.start)
  // Where the lines have left no word behind, what closes the gap is other text.
  const isGone = wording(current.slice(place)) === "" && wording(current.slice(match)) !== ""
  return !isGone && (overlaps(place, match) || place.start === match.start)
}

/** Lands a change at the place that was seen. The `match` of its quote in the current text is used if it does that. */
export function landFrom(
  view: View,
  match?: Landing,
  { sawCurrent = false, followed = follow(view.version, view.span) } = {},
): Outcome<Landing, Refusal> {
  const { source, current } = view.version
  const { place } = followed
  if (followed.kind === "Doubtful") return fail(whichTwin)
  const [matched] = match?.places ?? []
  const other = matched && !isAt(current, followed, matched) ? matched : undefined
  const changed = () => fail(outdated(current, place, other))
  if (match && matched && !other) {
    if (followed.kind === "Same" || !readsDifferently(view, followed, match, matched)) return succeed(match)
    // The depth of the new lines may be meant for either version.
    if (sawCurrent && match.matcher === "exact" && !hasNewNeighbours(view, matched)) return changed()
  }

  const stale = (what: string) => ({ matcher: "stale-view", forgiven: [`${what} since it was read`] })
  if (followed.kind === "Same") {
    const { by } = followed
    // A splice may reach past the lines, as over the line break that ends them.
    const reach = {
      start: Math.min(view.span.start, view.splices[0]?.start ?? Infinity),
      end: Math.max(view.span.end, view.splices.at(-1)?.end ?? 0),
    }
    if (source.slice(reach) !== current.slice(shift(reach, by))) return changed()
    const splices = view.splices.map((splice) => shift(splice, by))
    return succeed({ ...stale("lines that moved"), places: [shift(view.span, by)], splices })
  }
  const carried = followed.passages && carryOver(view, followed.passages)
  if (carried?.ok && followed.kind === "Relaid") return succeed({ ...stale("layout that changed"), ...carried.value })
  return carried?.ok === false && carried.error === "applied" ? fail(alreadyApplied(current, place)) : changed()
}

/** Whether a change would mean something else than it did, now that the lines around its match are not as seen. */
function readsDifferently(view: View, followed: Followed, { matcher, splices }: Landing, match: Span): boolean {
  const isJoined = hasNewNeighbours(view, match)
  // A match across other wrapping would write its own in place of the formatter's.
  if (matcher !== "exact") return isJoined || (matcher === "layout" && followed.kind === "Relaid")
  if (isJoined && (togglesComment(view.version.current, match, splices) || changesExtendedEnd(view, match, splices)))
    return true
  const isDeeper = hasNewDepth(view, match)
  if (followed.kind !== "Relaid") return isDeeper && splices.some(({ text }) => /\n./.test(text))
  return (isJoined || isDeeper) && changesSense(view, followed.passages, splices)
}

const hasNewNeighbours = ({ version, span }: View, match: Span) =>
  neighbours(version.source, span) !== neighbours(version.current, match)

/** What shares its first and last line with a span. */
function neighbours(source: Source, { start, end }: Span): string {
  const text = source.slice({ start, end })
  const [from, to] = [end - text.trimStart().length, start + text.trimEnd().length]
  const before = source.text.slice(source.span(source.lineAt(from)).start, from)
  return `${before.trim()}\n${source.text.slice(to, source.span(source.lineAt(to)).end).trim()}`
}

/** Whether a change reaches the end of its quote, where someone has since gone on with the word or with the line. */
function changesExtendedEnd({ version: { source, current }, span }: View, match: Span, splices: Landing["splices"]) {
  function sequels(text: Source, { end }: Span): number {
    const rest = text.text.slice(end, text.span(text.lineAt(end - 1)).end)
    const next = rest.search(/[^\s;,]/)
    const hasCode = next >= 0 && text.literalAt(end + next)?.kind !== "comment"
    return Number(hasCode) + Number(isWordCharacter(text.text[end - 1]) && isWordCharacter(rest[0]))
  }
  const { tail } = commonEnds(current.slice(match), spliced(current, splices, match))
  return tail === 0 && sequels(current, match) > sequels(source, span)
}

/** A change that opens or removes a line comment also decides whether the rest of its last line is code. */
function togglesComment(source: Source, match: Span, splices: Landing["splices"]): boolean {
  // The quote may start inside a string.
  const span = { start: source.span(source.lineAt(match.start)).start, end: match.end }
  const { language } = source
  return mayEndInComment(source.slice(span), language) !== mayEndInComment(spliced(source, splices, span), language)
}

/** Whether indentation is syntax, and the line on which a match starts has been indented anew since it was seen. */
function hasNewDepth({ version: { source, current }, span }: View, match: Span): boolean {
  const depth = (text: Source, place: Span) => indentOf(text.line(linesOf(text, place).first))
  return current.language.nestsByIndentation && depth(source, span) !== depth(current, match)
}

const whichTwin: Refusal = {
  reason: "unsafe",
  message:
    "The file has changed since you saw it, and these lines can no longer be told from others like them. Read it again.",
}

const survivingTwin = (source: Source, place: Span): Refusal => ({
  reason: "unsafe",
  message:
    "The text stood in several places when you saw the file, and the others have changed since. If you mean the one " +
    `at line ${linesOf(source, place).first + 1}, quote more of the text around it. Otherwise read the file again.`,
})

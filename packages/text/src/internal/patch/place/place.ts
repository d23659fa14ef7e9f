/** Decides where each hunk of a file goes: where it fits now, unless the model saw it somewhere else. */
import type { Options } from "../../../Edit.ts"
import { fail, type Outcome, succeed } from "../../../Outcome.ts"
import { decode } from "../../../TextFile.ts"
import { alreadyApplied, ambiguous, miss } from "../../explain/report.ts"
import { closed } from "../../file/openEnd.ts"
import { languageOf } from "../../lexical/languages.ts"
import { type Attempt, explainMiss, type Landing } from "../../locate/attempt.ts"
import { Source } from "../../source/source.ts"
import type { Span } from "../../source/text.ts"
import { spliced, type View } from "../../track/carry.ts"
import { follow, followWithNeighbours } from "../../track/follow.ts"
import { linesOf, spanOf } from "../../track/lineRange.ts"
import { versionsSinceSent } from "../../track/repeat.ts"
import { type Version, wording } from "../../track/version.ts"
import { historyOf, isAt, landFrom, reconcile, viewOf } from "../../track/views.ts"
import { type Line, onlyAdds, onlyLeads, type PatchHunk } from "../model.ts"
import { bytesOf, hasStrayBytes } from "../strayBytes.ts"
import { editOf } from "./locate.ts"
import { replayer } from "./replay.ts"
import { type Extent, extentOf, sequenceIn } from "./sequence.ts"

/** Where a hunk landed, and what it changes there. */
export type Place = Extent & Omit<Landing, "places">

/** Past this many failed hunks nobody reads on, and looking for the nearest lines would only take time. */
const missesExplained = 200

const notFound = "The text was not found."
const movedOn = "The file has changed above this line number since you saw it. Give the hunk context lines."
const whichNumbers =
  "Its line numbers lead to different ones in the versions of the file that you saw. Give the hunk more lines of context."
const whichOrder =
  "You saw the first, but only the second follows the hunk before. Give the hunk more lines of context, or read the file again."

/** Places the hunks of one file, which are to be asked for in order. `text` ends in a line break. */
export function placer(
  text: string,
  hunks: ReadonlyArray<PatchHunk>,
  options: Options,
): (index: number) => Outcome<Place, string> {
  const source = new Source(text, languageOf(options.path, text))
  const current = sequenceIn(source, hunks, options.matchers ?? [])
  const history = historyOf([...(options.seen?.() ?? [])].map(closed), source)
  const versions = [...history.ahead, ...history.behind]
  const placed = new Map<PatchHunk, Span | undefined>()
  const aimIn = replayer(hunks, placed)
  let missed = 0

  const viewsIn = (some: ReadonlyArray<Version>, index: number) =>
    some.flatMap((version) => viewOf(version, aimIn(version, index)) ?? [])
  const placeOf = (found: Attempt) => (found?.ok ? found.value.places[0] : undefined)

  /** Line numbers may come from any version that was seen. Those versions in which they are right count alone. */
  function byNumber(hunk: PatchHunk, index: number, found: Attempt): Attempt {
    const isRight = (text: Source, span: Span | undefined) => span && text.lineAt(span.start) === hunk.hint
    const views = viewsIn(versions, index)
    const right = views.filter(({ version, span }) => isRight(version.source, span))
    const [first] = right
    const isFromNow = isRight(source, placeOf(found)) && (history.sawCurrent || !first)
    const match = found?.ok ? found.value : undefined
    const landed = isFromNow ? found : first ? landFrom(first, match) : byQuote(hunk, index, found)
    const place = placeOf(landed)
    if (place === undefined) return landed

    for (const view of isFromNow || first ? right : views) {
      const followed = follow(view.version, view.span)
      const isLost = followed.kind === "Changed" && !right.includes(view)
      if (isLost || isAt(source, followed, place)) continue
      const places = [place, followed.place].sort((a, b) => a.start - b.start)
      return sentTwice(view, place) ?? fail(ambiguous(source, places, whichNumbers))
    }
    return landed
  }

  /** Without lines to check it by, a number has to mean one gap in the current text and in all that were seen. */
  function insertByNumber(index: number, found: Attempt): Attempt {
    const agrees = ({ version, span }: View) => {
      const followed = followWithNeighbours(version, span)
      return followed.kind === "Same" ? span.start + followed.by === placeOf(found)?.start : isAbove(version, span)
    }
    return viewsIn(versions, index).every(agrees) ? found : fail({ reason: "unsafe", message: movedOn })
  }

  function byQuote(hunk: PatchHunk, index: number, found: Attempt): Attempt {
    const landed = reconcile(history, found, (version) => aimIn(version, index))
    const [place, fit] = [placeOf(landed), placeOf(found)]
    const previous = hunk.standalone ? undefined : hunks[index - 1]
    const from = (previous && placed.get(previous)?.end) ?? 0
    const leavesOrder = place && fit && place.end < from && from <= fit.start
    if (leavesOrder) return fail(ambiguous(source, [place, fit], whichOrder))
    // Only a hunk that takes the first or the nearest of several fits can go on to a twin.
    const isLed = !hunk.standalone && (index > 0 || hunk.hint !== undefined || Boolean(hunk.anchors?.length))
    if (place === undefined || !isLed) return landed
    const again = viewsIn(history.behind.slice(0, versionsSinceSent), index).map((view) => sentTwice(view, place))
    return again.find((refusal) => refusal) ?? landed
  }

  /** It changes nothing, so it matters only as the place after which the next hunk is looked for. */
  function lead(index: number, found: Attempt): Attempt {
    const [view] = found?.ok ? [] : viewsIn(versions, index)
    if (view === undefined) return found
    const { place } = follow(view.version, view.span)
    return succeed({ places: [place], splices: [], matcher: "stale-view", forgiven: [] })
  }

  function settle(hunk: PatchHunk, index: number): Attempt {
    const found = current.find(hunk, index)
    const isNumbered = hunk.hint !== undefined && !hunk.anchors?.length
    if (onlyLeads(hunk)) return lead(index, found)
    if (onlyAdds(hunk)) return found?.ok && isNumbered && !hunk.atEnd ? insertByNumber(index, found) : found
    return isNumbered ? byNumber(hunk, index, found) : byQuote(hunk, index, found)
  }

  function explain(hunk: PatchHunk): string {
    const edit = editOf(hunk.lines)
    if (missed++ >= missesExplained) return notFound
    return (onlyLeads(hunk) ? miss(source, edit.oldText) : explainMiss(source, edit)).message
  }

  return (index) => {
    const hunk = hunks[index]
    if (hunk === undefined) return fail(notFound)
    const landed = settle(hunk, index)
    if (!landed?.ok) return fail(landed?.error.message ?? explain(hunk))
    const extent = extentOf(source, hunk, landed.value.places)
    current.pass(hunk, extent)
    placed.set(hunk, placeOf(landed))
    return succeed({ ...landed.value, ...extent })
  }
}

/** Whether nothing has changed up to a place. */
const isAbove = ({ source, current }: Version, { start }: Span) => current.text.startsWith(source.text.slice(0, start))

/** A refusal, if the place that a hunk meant in an earlier version holds its result, and it would now go to another. */
function sentTwice({ version, span, splices }: View, match: Span): Attempt {
  const { source, current } = version
  const followed = follow(version, span)
  if (followed.kind === "Same" || isAt(current, followed, match)) return undefined
  const lines = spanOf(source, linesOf(source, span))
  const result = spliced(source, splices, { start: lines.start, end: lines.end + 1 })
  // A formatter may have spread the result out, though only so far.
  const isMade =
    followed.place.end - followed.place.start <= 8 * (result.length + lines.end - lines.start + 10) &&
    wording(current.slice(followed.place)) === wording(result)
  return isMade ? fail(alreadyApplied(current, followed.place)) : undefined
}

/** A hunk as it would be for the file's decoded text, which has LF endings and no BOM. */
export function asPlainText(hunk: PatchHunk, encoding: string): PatchHunk {
  const { lines } = hunk
  const firsts = [lines.findIndex(({ kind }) => kind !== "add"), lines.findIndex(({ kind }) => kind !== "remove")]
  const plain = ({ kind, text }: Line, at: number): Line => {
    const bare = text.endsWith("\r") ? text.replace(/(?<!\r)\r+$/, "") : text
    const line = hasStrayBytes(bare) ? decode(bytesOf(bare), encoding).raw : bare
    return { kind, text: firsts.includes(at) ? line.replace(/^\uFEFF/, "") : line }
  }
  return { ...hunk, lines: lines.map(plain) }
}

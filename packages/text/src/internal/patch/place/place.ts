/** Decides where each hunk of a file goes: where it fits now, unless the model saw it somewhere else. */
import type { Options } from "../../../Edit.ts"
import { fail, type Outcome, succeed } from "../../../Outcome.ts"
import { type Attempt, explainMiss, type Landing } from "../../locate/attempt.ts"
import { type Version, versionsOf } from "../../track/follow.ts"
import { hasLeftItsHeading } from "../../track/heading.ts"
import { languageOf } from "../../lexical/languages.ts"
import { hasLeadIn, hasTwin } from "../../track/leadIn.ts"
import { Source } from "../../source/source.ts"
import type { View } from "../../track/stale.ts"
import { isElsewhere, landFrom, viewIn } from "../../track/views.ts"
import { closed } from "../../file/openEnd.ts"
import { editOf } from "./locate.ts"
import type { Line, PatchHunk } from "../model.ts"
import { type Extent, extentOf, onlyAdds, sequenceIn } from "./sequence.ts"

/** Where a hunk landed, and what it changes there. */
export type Place = Extent & Omit<Landing, "places">

/** Carrying a hunk over reads much of the text around it, so it is done for only so many. */
const hunksCarried = 500

/** Looking for a twin reads the whole file. */
const hunksDoubted = 2000

/** Past this many failed hunks nobody reads on, and looking for the nearest lines would only take time. */
const missesExplained = 200

const notFound = "The text was not found."
const tooStale = "The file has changed in too many places since you saw it. Read it again."
const whichTwin =
  "These lines stood in several places when you saw the file, and what is above them has changed. Read it again."
const movedOn = "The file has changed above this line number since you saw it. Give the hunk context lines."

/** Places the hunks of one file, which are to be given in the patch's order. `text` ends in a line break. */
export function placer(text: string, options: Options): (hunk: PatchHunk) => Outcome<Place, string> {
  const source = new Source(text, languageOf(options.path))
  const current = sequenceIn(source, options.matchers ?? [])
  const versions = versionsOf([...(options.seen?.() ?? [])].map(closed), source)
  const hunks: PatchHunk[] = []
  const aimIn = replayer(hunks)
  let [carried, doubted, missed] = [0, 0, 0]

  function confirm(hunk: PatchHunk, landing: Landing): Attempt {
    const view = viewIn(versions, (version) => (version.isLatest ? onlyExact(aimIn(version)) : undefined))
    const [match] = landing.places
    if (!view || !match) return succeed(landing)
    if (onlyAdds(hunk)) {
      const { start, end } = view.version.forward(view.span)
      const isByNumber = hunk.hint !== undefined && !hunk.atEnd && !hunk.anchors?.length
      const isOff = isByNumber && (match.start < start || match.start > end)
      return isOff ? fail({ reason: "unsafe", message: movedOn }) : succeed(landing)
    }
    // Line numbers that are right only for the current text show that the patch was made from that.
    const isFromNow =
      source.lineAt(match.start) === hunk.hint && view.version.source.lineAt(view.span.start) !== hunk.hint
    if (isFromNow) return succeed(landing)
    const isLedUpTo = hasLeadIn(view, match)
    if (!isElsewhere(view, match)) {
      return isLedUpTo || current.isUnderAnchor(source.lineAt(match.start))
        ? succeed(landing)
        : unlessTwin(view, landing)
    }
    const followed = carry(view, match)
    const isTheTwinMeant =
      !followed?.ok && isLedUpTo && !hasLeftItsHeading(view, match) && !hasLeadIn(view, view.version.forward(view.span))
    return isTheTwinMeant ? succeed(landing) : followed
  }

  function carry(view: View, other?: View["span"]): Attempt {
    if (carried++ >= hunksCarried) return fail({ reason: "unsafe", message: tooStale })
    const landed = landFrom(view, other)
    const [place] = landed.ok ? landed.value.places : []
    return !landed.ok || !place || hasLeadIn(view, place) ? landed : unlessTwin(view, landed.value)
  }

  /** Lines that were seen only once need nothing above them to be known by. */
  function unlessTwin(view: View, landing: Landing): Attempt {
    return doubted++ < hunksDoubted && !hasTwin(view)
      ? succeed(landing)
      : fail({ reason: "unsafe", message: whichTwin })
  }

  function settle(hunk: PatchHunk): Attempt {
    const found = current.find(hunk)
    if (found?.ok) return confirm(hunk, found.value)
    if (onlyAdds(hunk) || found?.error.reason === "no-match") return found
    const view = viewIn(versions, (version) => (found ? onlyExact(aimIn(version)) : aimIn(version)))
    const landed = view && carry(view)
    return landed?.ok ? landed : (found ?? landed)
  }

  return (sent) => {
    const hunk = { ...sent, lines: withoutBom(asLf(sent.lines)) }
    hunks.push(hunk)
    const landed = settle(hunk)
    if (!landed) return fail(missed++ < missesExplained ? explainMiss(source, editOf(hunk.lines)).message : notFound)
    if (!landed.ok) return fail(landed.error.message)
    const extent = extentOf(source, hunk, landed.value.places)
    current.pass(hunk, extent)
    return succeed({ ...landed.value, ...extent })
  }
}

const onlyExact = (found: Attempt): Attempt => (found?.ok && found.value.matcher === "exact" ? found : undefined)

/** Where the last of `hunks` would have gone in a version. Those before it are placed there when first needed. */
function replayer(hunks: ReadonlyArray<PatchHunk>): (version: Version) => Attempt {
  const replays = new Map<Version, { readonly sequence: ReturnType<typeof sequenceIn>; done: number; last: Attempt }>()
  return (version) => {
    const replay = replays.get(version) ?? { sequence: sequenceIn(version.source, []), done: 0, last: undefined }
    replays.set(version, replay)
    for (const hunk of hunks.slice(replay.done)) {
      replay.last = replay.sequence.find(hunk)
      if (replay.last?.ok) replay.sequence.pass(hunk, extentOf(version.source, hunk, replay.last.value.places))
    }
    replay.done = hunks.length
    return replay.last
  }
}

/** A hunk's lines as they would be in LF text. */
const asLf = (lines: ReadonlyArray<Line>): Line[] =>
  lines.map(({ kind, text }) => ({ kind, text: text.endsWith("\r") ? text.replace(/(?<!\r)\r+$/, "") : text }))

/** A BOM on the first line of either side belongs to the file, not to the line. */
function withoutBom(lines: Line[]): Line[] {
  const firsts = [lines.findIndex(({ kind }) => kind !== "add"), lines.findIndex(({ kind }) => kind !== "remove")]
  return lines.map((line, at) => (firsts.includes(at) ? { ...line, text: line.text.replace(/^\uFEFF/, "") } : line))
}

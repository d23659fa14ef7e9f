/** Replacing every occurrence of a quote in a file that has changed since it was seen. */
import { fail, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { commonEnds } from "../diff/commonEnds.ts"
import type { Refusal } from "../explain/report.ts"
import type { Attempt, Edit, Landing } from "../locate/attempt.ts"
import type { Source } from "../source/source.ts"
import { countWhile, type Span } from "../source/text.ts"
import { follow, followAny } from "./follow.ts"
import { linesOf } from "./lineRange.ts"
import { Version, wording } from "./version.ts"
import { type History, landFrom, type Trial } from "./views.ts"

/** No layout changes what it means to put one word for another. */
const swapsWords = ({ oldText, newText }: Edit) =>
  oldText.replace(/[\w$]+/g, "w") === newText.replace(/[\w$]+/g, "w") && !oldText.includes("\n")

/** How often the words of a quote stand in a text with other signs between them, as they do once it is respelled. */
const lookalikes = ({ text }: Source, words: string, { places }: Landing) =>
  wording(text).split(words).length - 1 - places.length

/** Each occurrence that was seen keeps its meaning. Those that someone has added since are replaced as well. */
export function reconcileAll({ ahead, behind }: History, edit: Edit, found: Attempt, trial: Trial): Attempt {
  // No formatter respells a single word.
  if ((swapsWords(edit) && /^[\w$]+$/.test(edit.oldText)) || found?.ok === false) return found
  for (const version of found ? ahead : [...ahead, ...behind]) {
    const seen = trial(version, true)
    if (seen) return seen.ok ? landEach(version, edit, seen.value, found?.value) : found
  }
  return found
}

const touching = <A extends Span>(spans: ReadonlyArray<A>, { start, end }: Span): Array<A> =>
  spans.slice(
    countWhile(spans, (span) => span.end <= start && span.start < start),
    countWhile(spans, (span) => span.start < end || span.end <= end),
  )

/** The occurrences, with those that share a line taken as one. */
function byLine(source: Source, places: ReadonlyArray<Span>): Array<Span & { count: number }> {
  const groups: Array<{ start: number; end: number; count: number }> = []
  for (const { start, end } of places) {
    const last = groups.at(-1)
    if (last && linesOf(source, last).last === linesOf(source, { start, end }).first) {
      last.end = end
      last.count++
    } else groups.push({ start, end, count: 1 })
  }
  return groups
}

/** A place that is guessed at more widely than this says nothing, and is slow to look through. */
const longestGuess = 10_000
/** Each changed line takes a close reading of the code around it. Past this many, a new read is quicker. */
const mostChanged = 1000

function landEach(version: Version, edit: Edit, seen: Landing, found: Landing | undefined): Attempt {
  const { source, current } = version
  const now = found ?? { matcher: "stale-view", forgiven: [], places: [], splices: [] }
  const words = wording(edit.oldText)
  const isSpelledAlike = words !== "" && lookalikes(source, words, seen) === lookalikes(current, words, now)
  if (isSpelledAlike && found && swapsWords(edit)) return succeed(found)
  // While all occurrences still match, it does not matter which twin is which.
  const find = isSpelledAlike ? followAny : follow
  const groups = byLine(source, seen.places)
  if (groups.length - now.places.length > mostChanged) return fail(tooStale)

  let changed = 0
  const unclaimed = new Set(now.places)
  const [places, splices, forgiven] = [new Set(now.places), new Set(now.splices), new Set(now.forgiven)]

  for (const group of groups) {
    const followed = find(version, group)
    const { start, end } = followed.place
    if (followed.kind === "Doubtful" && end - start > longestGuess) return fail(tooStale)
    if (followed.kind !== "Same" && ++changed > mostChanged) return fail(tooStale)
    const matches = touching(now.places, followed.place)
    const [first, last] = [matches[0], matches.at(-1)]
    const isComplete = matches.length === group.count
    if (followed.kind !== "Relaid" || isComplete) for (const match of matches) unclaimed.delete(match)
    if (followed.kind === "Same" && found) continue
    // Someone who has removed an occurrence has left nothing to replace.
    const isRespelled = () => words !== "" && wording(current.slice(followed.place)).includes(words)
    if (followed.kind !== "Relaid" && !first && !isRespelled()) continue

    const span = first && last && { start: first.start, end: last.end }
    const own = span ? touching(now.splices, span) : []
    const match =
      span && (isComplete || followed.kind !== "Relaid") ? { ...now, places: [span], splices: own } : undefined
    const view = { version, span: group, splices: touching(seen.splices, group) }
    // All twins are replaced, so a guess will do.
    const landed = landFrom(view, match, {
      followed: followed.kind === "Doubtful" ? { kind: "Changed", place: followed.place } : followed,
    })
    if (!landed.ok) return landed
    if (landed.value === match) continue
    for (const set of [places, unclaimed]) for (const each of matches) set.delete(each)
    for (const each of own) splices.delete(each)
    for (const each of landed.value.splices) splices.add(narrowed(current, each))
    for (const each of landed.value.forgiven) forgiven.add(each)
    for (let count = 0; count < group.count; count++) places.add({ ...followed.place })
  }

  const reverse = new Version(current.text, source)
  const byLayout = [...unclaimed].find((match) => find(reverse, match).kind === "Relaid")
  if (byLayout) return fail(onlyByLayout(current, byLayout))
  const inOrder = <A extends Span>(spans: Set<A>) => [...spans].sort((a, b) => a.start - b.start || a.end - b.end)
  const sorted = inOrder(splices)
  const clash = sorted.find(({ start }, at) => start < (sorted[at - 1]?.end ?? 0))
  if (clash) return fail(onlyByLayout(current, clash))
  return sorted.length === 0
    ? undefined
    : succeed({ ...now, places: inOrder(places), splices: sorted, forgiven: [...forgiven] })
}

/** Without what it repeats, so that occurrences which now share a line do not clash. */
function narrowed(source: Source, splice: Splice): Splice {
  const { head, tail } = commonEnds(source.slice(splice), splice.text)
  return {
    start: splice.start + head,
    end: splice.end - tail,
    text: splice.text.slice(head, splice.text.length - tail),
  }
}

const tooStale: Refusal = {
  reason: "unsafe",
  message: "The file has changed too much since you saw it. Read it again.",
}

const onlyByLayout = (source: Source, { start }: Span): Refusal => ({
  reason: "unsafe",
  message: `The layout has changed since you saw the file, and with it what the text matches at line ${source.lineAt(start) + 1}. Read it again.`,
})

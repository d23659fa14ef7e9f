/** Places the hunks of a file in the versions that were seen, to learn where each was aimed. */
import type { Attempt } from "../../locate/attempt.ts"
import type { Span } from "../../source/text.ts"
import type { Version } from "../../track/version.ts"
import type { PatchHunk } from "../model.ts"
import { extentOf, sequenceIn } from "./sequence.ts"

interface Replay {
  readonly sequence: ReturnType<typeof sequenceIn>
  /** Where the hunks so far change the text. */
  readonly changed: Set<number>
  /** Where the last of them ends. */
  end: number
  done: number
  last: Attempt
}

/**
 * Where a hunk would have gone in a version. Those before it are placed there when first needed. One that has no place
 * there quotes newer text, and leads up to the next from where it was `placed` in the current one.
 */
export function replayer(
  hunks: ReadonlyArray<PatchHunk>,
  placed: ReadonlyMap<PatchHunk, Span | undefined>,
): (version: Version, index: number) => Attempt {
  const replays = new Map<Version, Replay>()

  function step(version: Version, replay: Replay, hunk: PatchHunk): Attempt {
    const { source } = version
    const { sequence, changed } = replay
    const previous = replay.last?.ok || hunk.standalone ? undefined : hunks[replay.done - 1]
    const place = previous && placed.get(previous)
    if (place) sequence.pass(previous, extentOf(source, previous, [placeIn(version, place)]))

    const found = sequence.find(hunk, replay.done++)
    if (!found?.ok || hunk.standalone) return found
    // A patch does not change one place twice, so this hunk is for a copy that the version lacks.
    const starts = found.value.splices.map(({ start }) => start)
    const isAbove = (found.value.places[0]?.start ?? Infinity) < replay.end
    if (isAbove && starts.some((start) => changed.has(start))) return undefined
    replay.end = found.value.places[0]?.end ?? 0
    for (const start of starts) changed.add(start)
    sequence.pass(hunk, extentOf(source, hunk, found.value.places))
    return found
  }

  return (version, index) => {
    const replay = replays.get(version) ?? {
      sequence: sequenceIn(version.source, hunks, []),
      changed: new Set(),
      end: 0,
      done: 0,
      last: undefined,
    }
    replays.set(version, replay)
    if (hunks[index]?.standalone) replay.done = Math.max(replay.done, index)
    for (const hunk of hunks.slice(replay.done, index + 1)) replay.last = step(version, replay, hunk)
    return replay.last
  }
}

/** Where a place was in a version, up to its last word that was there. */
const placeIn = (version: Version, place: Span): Span => ({
  start: version.backward(place).start,
  end: version.backward({ start: place.end, end: place.end }).start,
})

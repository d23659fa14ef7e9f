/**
 * A three-way merge that never guesses: a change is carried only to lines that are surely the ones it was made to.
 * @unstable
 */
import * as Diff from "./Diff.ts"
import { closed, fitEnd } from "./internal/file/openEnd.ts"
import { languageOf } from "./internal/lexical/languages.ts"
import { Source } from "./internal/source/source.ts"
import type { Span } from "./internal/source/text.ts"
import { followWithNeighbours } from "./internal/track/follow.ts"
import { linesOf, shift, spanOfRegion } from "./internal/track/lineRange.ts"
import { Version } from "./internal/track/version.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"
import type { Splice } from "./TextFile.ts"

/** Three versions of a file, with LF endings. */
export interface Texts {
  /** What both others were made from. */
  readonly base: string
  /** `base` with the change to carry. */
  readonly ours: string
  /** The text to carry it to. */
  readonly now: string
}

/** Lines of `now`, from 1 and inclusive, at which a change cannot be made. */
export interface Conflict {
  readonly start: number
  readonly end: number
}

/** Why a merge failed. `message` shows the first few conflicts' lines as they are now. */
export interface Conflicts {
  readonly conflicts: ReadonlyArray<Conflict>
  readonly message: string
}

/**
 * The splices into `now` that make the change from `base` to `ours`. It conflicts with another change to the same
 * lines or to one beside them, and where its lines cannot be told from others like them. A part of it that `now` has
 * already is left out. `path` only tells the language.
 */
export function merge({ base, ours, now }: Texts, path = ""): Outcome<Splice[], Conflicts> {
  const current = new Source(closed(now), languageOf(path, now))
  const [before, after] = [new Version(closed(base), current), new Version(closed(ours), current)]
  const splices: Array<Splice> = []
  const places: Array<Span> = []

  const regions = after.source.text === current.text ? [] : Diff.regions(before.source.text, after.source.text)
  for (const { oldStart, oldLines, newStart, newLines } of regions) {
    const [removed, added] = [
      spanOfRegion(before.source, oldStart, oldLines),
      spanOfRegion(after.source, newStart, newLines),
    ]
    const splice = { ...removed, text: after.source.slice(added) }
    const followed = base === now ? undefined : followWithNeighbours(before, removed)
    if (followed === undefined) splices.push(splice)
    else if (followed.kind === "Same") splices.push(shift(splice, followed.by))
    else if (followWithNeighbours(after, added).kind !== "Same") places.push(followed.place)
  }

  // Blocks may have changed places.
  splices.sort((a, b) => a.start - b.start)
  for (const [at, splice] of splices.entries()) if (splice.start <= (splices[at - 1]?.end ?? -1)) places.push(splice)
  if (places.length > 0) return fail(conflictsAt(current, places))
  const isClosed = (text: string) => closed(text) === text
  return succeed(fitEnd(now, splices, isClosed(isClosed(base) === isClosed(ours) ? now : ours)))
}

const conflictsShown = 5
const linesShown = 12
const columnsShown = 200

function conflictsAt(source: Source, places: ReadonlyArray<Span>): Conflicts {
  const lineCount = Math.max(1, source.starts.length - 1)
  const conflicts: Array<{ start: number; end: number }> = []
  for (const { first, last } of places.map((place) => linesOf(source, place)).sort((a, b) => a.first - b.first)) {
    const [start, end] = [Math.min(first + 1, lineCount), Math.min(last + 1, lineCount)]
    const previous = conflicts.at(-1)
    if (previous && start <= previous.end + 1) previous.end = Math.max(previous.end, end)
    else conflicts.push({ start, end })
  }

  const more = (count: number, what: string) =>
    count > 0 ? [`… and ${count} more ${what}${count > 1 ? "s" : ""}`] : []
  const shown = conflicts.slice(0, conflictsShown).flatMap(({ start, end }) => [
    start === end ? `Line ${start}:` : `Lines ${start}-${end}:`,
    ...Array.from({ length: Math.min(linesShown, end - start + 1) }, (_, step) => {
      const line = source.line(start - 1 + step)
      return `${start + step}\t${line.length > columnsShown ? `${line.slice(0, columnsShown).toWellFormed()}…` : line}`
    }),
    ...more(end - start + 1 - linesShown, "line"),
  ])
  return { conflicts, message: [...shown, ...more(conflicts.length - conflictsShown, "place")].join("\n") }
}

/** Which items survive from one list to another, and the splices that leave surviving lines alone. */
import type { Splice } from "../../TextFile.ts"
import { changedRuns } from "../diff/changedRuns.ts"

/** For each item of `after`, its index in `before`, unless it is new. The indexes rise. */
export function align(before: ReadonlyArray<string>, after: ReadonlyArray<string>): Array<number | undefined> {
  const origins: Array<number | undefined> = []
  let shift = 0
  for (const { oldEnd, newStart, newEnd } of changedRuns(before, after)) {
    while (origins.length < newEnd) origins.push(origins.length < newStart ? origins.length + shift : undefined)
    shift = oldEnd - newEnd
  }
  while (origins.length < after.length) origins.push(origins.length + shift)
  return origins
}

/** What was replaced just before a surviving item, which is at `before.end` and `after.end`. */
export interface Run {
  readonly before: { readonly start: number; readonly end: number }
  readonly after: { readonly start: number; readonly end: number }
}

/** One run, often empty, for each surviving item, and a last one for the end of the lists. */
export function* runsOf(origins: ReadonlyArray<number | undefined>, beforeLength: number): Generator<Run> {
  let [from, to] = [0, 0]
  for (const [index, origin] of [...origins, beforeLength].entries()) {
    if (origin === undefined) continue
    yield { before: { start: from, end: origin }, after: { start: to, end: index } }
    ;[from, to] = [origin + 1, index + 1]
  }
}

/** Turns `before`, which starts at `offset`, into `after`. Shared lines are not touched, so they keep their endings. */
export function splicesFor(before: string, after: string, offset: number): Array<Splice> {
  const [ours, theirs] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)]
  const splices: Array<Splice> = []
  let start = offset
  for (const run of runsOf(align(ours, theirs), ours.length)) {
    const removed = ours.slice(run.before.start, run.before.end).join("")
    const text = theirs.slice(run.after.start, run.after.end).join("")
    const ending = removed.endsWith("\n") && text.endsWith("\n") ? 1 : 0
    if (removed !== text) {
      splices.push({ start, end: start + removed.length - ending, text: text.slice(0, text.length - ending) })
    }
    start += removed.length + (ours[run.before.end]?.length ?? 0)
  }
  return splices
}

/** Sets of line numbers, as sorted inclusive ranges that neither overlap nor touch. */
import type { Region } from "@emend/text/Diff"

export type Range = readonly [first: number, last: number]
export type LineSet = ReadonlyArray<Range>

export const union = (ranges: ReadonlyArray<Range>): LineSet => {
  const merged: Array<[number, number]> = []
  for (const [first, last] of ranges.filter(([first, last]) => first <= last).sort(([a], [b]) => a - b)) {
    const previous = merged.at(-1)
    if (previous !== undefined && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last)
    else merged.push([first, last])
  }
  return merged
}

export const subtract = (set: LineSet, taken: LineSet): LineSet =>
  set.flatMap(([first, last]) => {
    const left: Array<Range> = []
    let next = first
    for (const [from, to] of taken) {
      if (to < next || from > last) continue
      if (from > next) left.push([next, from - 1])
      next = to + 1
    }
    return next <= last ? [...left, [next, last] as const] : left
  })

/** The first line of `range` that is in the set. */
export const firstIn = (set: LineSet, [first, last]: Range): number | undefined => {
  const found = set.find(([from, to]) => to >= first && from <= last)
  return found === undefined || last < first ? undefined : Math.max(found[0], first)
}

/** The set after a change. The lines that replace a region are in it if any line of that region was. */
export const follow = (set: LineSet, regions: ReadonlyArray<Region>): LineSet => {
  let passed = 0
  const moved = (line: number, edge: "first" | "last") => {
    const endOf = (region: Region | undefined) => (region ? region.oldStart + region.oldLines : Infinity)
    while (endOf(regions[passed]) <= line) passed++
    const [previous, next] = [regions[passed - 1], regions[passed]]
    if (next !== undefined && next.oldStart <= line) return next.newStart + (edge === "first" ? 0 : next.newLines - 1)
    return previous === undefined ? line : line + previous.newStart + previous.newLines - endOf(previous)
  }
  return union(set.map(([first, last]) => [moved(first, "first"), moved(last, "last")]))
}

export const countLines = (text: string): number => {
  let count = text === "" || text.endsWith("\n") ? 0 : 1
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++
  return count
}

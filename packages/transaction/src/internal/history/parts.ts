/** Limiting a rewind to some paths, where a whole folder was renamed or deleted in one change. Pure. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { isTail, type Recorded, type Replacement } from "../formats.ts"
import type { Item } from "./timeline.ts"

const [absent, anything] = [{ kind: "absent" }, { kind: "unread", type: "file" }] as const

export const isWholeFolder = (change: Recorded): change is Replacement =>
  !isTail(change) && [change.before, change.after].some((state) => state.kind === "unread" && state.type === "folder")

/** The part of such a change that concerns one path inside the folder. */
const partOf = ({ path, movedFrom, before, kept }: Replacement, tail: string): ReadonlyArray<Replacement> => {
  const departure = { kind: "replace", before: anything, after: absent } as const
  if (movedFrom !== undefined) {
    const arrival = { kind: "replace", path: path + tail, before: absent, after: anything } as const
    return [
      { ...arrival, movedFrom: movedFrom + tail },
      { ...departure, path: movedFrom + tail },
    ]
  }
  return kept && before.kind === "unread" ? [{ ...departure, path: path + tail, kept: { ...kept, part: tail } }] : []
}

/** The items, with a change of its own for each of `paths` that lies inside such a folder, under any of its names. */
export const withParts = (items: ReadonlyArray<Item>, paths: ReadonlyArray<string>): ReadonlyArray<Item> => {
  const names = new Set(paths)
  const split = (change: Replacement) => {
    const ends = [change.path, change.movedFrom ?? change.path]
    if (paths.some((path) => ends.some((end) => isWithin(path, end)))) return []
    const inside = ends.flatMap((end) =>
      [...names].filter((name) => name !== end && isWithin(end, name)).map((name) => name.slice(end.length)),
    )
    const tails = [...new Set(inside)].filter(
      (tail) => !inside.some((other) => other !== tail && isWithin(other, tail)),
    )
    for (const tail of tails) for (const end of ends) names.add(end + tail)
    return tails.flatMap((tail) => partOf(change, tail))
  }
  return items
    .toReversed()
    .map(({ entry, live }) => ({ entry, live: [...live, ...live.filter(isWholeFolder).flatMap(split)] }))
    .reverse()
}

/** For each renamed folder, the paths inside it that were changed: earlier under its old name, or later under its new. */
export const changedInside = (changes: ReadonlyArray<Recorded>): ReadonlyArray<readonly [string, string]> =>
  changes.flatMap((change, at) => {
    if (isTail(change) || change.after.kind !== "unread" || change.movedFrom === undefined) return []
    const { path: to, movedFrom: from } = change
    return changes.flatMap(({ path }, other) => (isWithin(other < at ? from : to, path) ? [[to, path] as const] : []))
  })

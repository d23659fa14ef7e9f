/** What was moved in from an ignored folder or from outside. It looks new, but a rewind would delete the only copy. Pure. */
import type { Listed } from "../../Tracking.ts"
import { nearest } from "../renames.ts"
import type { Difference } from "./formats.ts"
import { inodeOf, isOpaque, type Rows, tickOf } from "./rows.ts"

/** The names that lead to another file `since` the look that gave `known`: one that is older, and was not in sight. */
export const importsIn = (listing: ReadonlyArray<Listed>, known: Rows, since: number): ReadonlySet<string> => {
  const older = listing.filter(({ path, info }) => {
    const { created = 0, kind, links } = info
    const isOld = created > 0 && created + tickOf(created) < since
    return isOld && (kind === "folder" || links === 1) && known.get(path)?.identity !== info.identity
  })
  if (older.length === 0) return new Set()
  const inSight = new Set([...known.values()].filter((row) => !isOpaque(row)).map(inodeOf))
  const unseen = older.filter(({ info }) => !inSight.has(inodeOf(info)))
  // A move shows in the time of the last change, which on a disk whose clock is merely behind is old too.
  const moved = new Set(
    unseen.filter(({ info: { changed = 0 } }) => changed + tickOf(changed) >= since).map(({ path }) => path),
  )
  return new Set(unseen.map(({ path }) => path).filter((path) => nearest(moved, path) !== undefined))
}

/**
 * Leaves the arrival of an import out of the checkpoint, unless it is known where that came from. One that replaced a
 * file stays in, or that file would be lost, and is marked to be saved.
 */
export const sparing =
  (imports: ReadonlySet<string>) =>
  (difference: Difference): Difference => {
    const { path, before, after, movedFrom } = difference
    if (!imports.has(path) || movedFrom !== undefined) return difference
    if (before.kind === "absent") return { ...difference, uncovered: "imported" }
    return after.kind === "file" ? { ...difference, onlyCopy: true } : difference
  }

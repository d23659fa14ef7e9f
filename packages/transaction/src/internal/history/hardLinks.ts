/** Hard links are one file: what was written through one name happened to all that it had at the time. */
import * as Effect from "effect/Effect"
import { isInstalled } from "../../ChangeSet.ts"
import { isTail, type Recorded } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import type { Files } from "../state/folder.ts"
import { sameSummary } from "./entry.ts"
import { inodeOf, inodesUnder } from "./relink.ts"
import { isInPlace, lookOn } from "./way.ts"

type Histories = ReadonlyMap<string, ReadonlyArray<Recorded>>

/** The inode at each of these paths now. Where none that stays leads to a file that was written, another is sought. */
const inodesNow = Effect.fnUntraced(function* (fs: Files, root: string, own: Histories) {
  const inodes = new Map<string, string>()
  const sought = new Set([...own.values()].flat().flatMap((each) => (isInPlace(each) && each.inode) || []))
  for (const [path, changes] of own) {
    const info = yield* lookOn(fs, { path })
    const inode = info?.kind === "file" ? inodeOf(info) : undefined
    if (inode === undefined) continue
    inodes.set(path, inode)
    if (changes.every(isInPlace)) sought.delete(inode)
  }
  for (const [path, inode] of sought.size === 0 ? [] : yield* inodesUnder(fs, root)) {
    if (!own.has(path) && !isInstalled(path) && sought.delete(inode)) inodes.set(path, inode)
  }
  return inodes
})

/** One transaction may have made the same change under two names, or removed one of them as it wrote to another. */
const repeats = (newer: Recorded | undefined, change: Recorded) => {
  if (newer === undefined || isTail(newer) || newer.path === change.path) return false
  if (!isTail(change)) {
    return sameSummary(newer.before, change.before) && (!isInPlace(newer) || sameSummary(newer.after, change.after))
  }
  const size = change.kind === "append" ? change.at : change.at + change.content.size
  return !isInPlace(newer) && newer.before.kind === "file" && newer.before.size === size
}

/** Each name's changes, with those that were made through its other names. All are newest first. */
export const historiesOf = Effect.fnUntraced(function* (fs: Files, root: string, recorded: ReadonlyArray<Recorded>) {
  const own: Histories = groupBy(recorded, ({ path }) => path)
  if (!recorded.some(isInPlace)) return own
  const now = yield* inodesNow(fs, root, own)
  const histories = new Map([...own.keys(), ...now.keys()].map((path) => [path, new Array<Recorded>()]))
  // Which names each file had, at this point of the way back.
  const [inodes, names] = [new Map<string, string | undefined>(), new Map<string | undefined, Set<string>>()]
  const assign = (path: string, inode: string | undefined) => {
    names.get(inodes.get(path))?.delete(path)
    inodes.set(path, inode)
    if (inode !== undefined) names.set(inode, (names.get(inode) ?? new Set<string>()).add(path))
  }
  for (const [path, inode] of now) assign(path, inode)
  for (const change of recorded) {
    const { path, inode } = change
    if (!isInPlace(change)) assign(path, inode)
    const others = isInPlace(change) ? [inode, inodes.get(path)].flatMap((each) => [...(names.get(each) ?? [])]) : []
    for (const name of new Set([path, ...others])) {
      const history = histories.get(name)
      if (!repeats(history?.at(-1), change)) history?.push(change)
    }
  }
  // Bytes come off an end only once, whichever name they are taken by.
  const cut = new Set<string>()
  for (const [path, inode] of now) {
    if (!histories.get(path)?.every(isTail)) continue
    if (cut.has(inode)) histories.delete(path)
    cut.add(inode)
  }
  return histories
})

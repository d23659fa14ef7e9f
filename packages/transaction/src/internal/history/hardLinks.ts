/** Hard links are one file: what was written through one name happened to all that it had at the time. */
import * as Effect from "effect/Effect"
import { isInstalled } from "../../ChangeSet.ts"
import { isTail, type Recorded } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import type { Files } from "../state/folder.ts"
import { inodeOf, inodesUnder } from "./relink.ts"
import { isInPlace, lookOn } from "./way.ts"

/** A change, and which transaction it was part of. One that a rewind has spelled out is part of none. */
type Numbered = Recorded & { readonly transaction?: number }

export const numbered = (transactions: ReadonlyArray<ReadonlyArray<Recorded>>): ReadonlyArray<Numbered> =>
  transactions.flatMap((changes, transaction) => changes.map((change) => ({ ...change, transaction })))

const inTransactions = (changes: ReadonlyArray<Numbered>) => {
  const groups: Array<Array<Numbered>> = []
  for (const change of changes) {
    const last = groups.at(-1)
    if (last !== undefined && (change.transaction ?? last[0]?.transaction) === last[0]?.transaction) last.push(change)
    else groups.push([change])
  }
  return groups
}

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

/** Each name's changes, with those that were made through its other names. All are newest first. */
export const historiesOf = Effect.fnUntraced(function* (fs: Files, root: string, recorded: ReadonlyArray<Numbered>) {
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
  for (const changes of inTransactions(recorded)) {
    // What a transaction records of a name is all that it did to it.
    const told = new Set(changes.map(({ path }) => path))
    for (const change of changes) {
      const { path, inode } = change
      histories.get(path)?.push(change)
      if (!isInPlace(change)) assign(path, inode)
      for (const each of isInPlace(change) ? [inode, inodes.get(path)] : []) {
        for (const name of names.get(each) ?? []) {
          if (!told.has(name)) histories.get(name)?.push(change)
          told.add(name)
        }
      }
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

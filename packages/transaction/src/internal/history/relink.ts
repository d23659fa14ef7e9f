/** A hard link that was deleted or replaced comes back as one, if another name of its file is still in the workspace with that content. */
import * as FileState from "@emend/fs-service/FileState"
import type { Info } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { type Change, type ChangeSet, isInstalled } from "../../ChangeSet.ts"
import { withEndChanged } from "../bytes.ts"
import type { Recorded } from "../formats.ts"
import type { Files } from "../state/folder.ts"
import { entriesOf } from "../trees.ts"

/** A disk gives a file's number to another once it is free, so the time of its making counts too. */
export const inodeOf = ({ identity, created }: Info) => identity && `${identity}@${created ?? ""}`

/** What a checkpoint records of a file that has other names. Links into a package store are not made again. */
export const linkOf = (path: string, info: Info): string | undefined =>
  info.kind === "file" && info.links > 1 && !isInstalled(path) ? inodeOf(info) : undefined

/** The inode of every file in a tree, by its path. */
export const inodesUnder = Effect.fnUntraced(function* (fs: Files, root: string) {
  const entries = yield* Effect.orElseSucceed(entriesOf({ fs, path: root }), () => [])
  return new Map(entries.map(({ tail, info }) => [root + tail, inodeOf(info) ?? ""]))
})

/** What the file at a path holds after its change, unless that puts another file there. */
const outcomeOf = Effect.fnUntraced(function* (fs: Files, path: string, change: Change | undefined) {
  if (change?.kind === "replace") return change.keepsInode ? change.after : undefined
  const now = yield* FileState.load(fs, path)
  if (change === undefined || now.kind !== "file") return now
  return FileState.file(withEndChanged(now.bytes, change), now.mode)
})

/** `changes` take back what is `recorded`, which is newest first. */
export const relinked = Effect.fnUntraced(function* (
  fs: Files,
  root: string,
  recorded: ReadonlyArray<Recorded>,
  changes: ChangeSet,
) {
  const inodes = new Map(recorded.flatMap((each) => (!each.inode ? [] : [[each.path, each.inode]])))
  const inodeFor = (change: Change) =>
    change.kind === "replace" && change.after.kind === "file" && change.renewed && change.movedFrom === undefined
      ? inodes.get(change.path)
      : undefined
  if (!changes.some(inodeFor)) return changes
  const changing = new Map(changes.map((change) => [change.path, change]))
  const names = new Map(Array.from(yield* inodesUnder(fs, root), ([path, inode]) => [inode, path]))
  return yield* Effect.forEach(
    changes,
    Effect.fnUntraced(function* (change) {
      const inode = inodeFor(change)
      const other = inode && names.get(inode)
      if (change.kind !== "replace" || !other) return change
      // Only a new name can be taken back while its file is half written.
      if (changing.has(other) && change.before.kind !== "absent") return change
      const outcome = yield* outcomeOf(fs, other, changing.get(other))
      return outcome && FileState.equals(outcome, change.after) ? { ...change, linkTo: other } : change
    }),
  )
})

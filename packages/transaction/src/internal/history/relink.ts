/** A deleted hard link comes back as one, if another name of its file is still in the workspace and unchanged. */
import * as FileState from "@emend/fs-service/FileState"
import type { Info } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { type Change, type ChangeSet, isInstalled } from "../../ChangeSet.ts"
import { isTail, type Recorded } from "../formats.ts"
import type { Files } from "../state/folder.ts"
import { entriesOf } from "../trees.ts"

/** A disk gives a file's number to another once it is free, so the time of its making counts too. */
const inodeOf = ({ identity, created }: Info) => identity && `${identity}@${created ?? ""}`

/** What a checkpoint records of a file that has other names. Links into a package store are not made again. */
export const linkOf = (path: string, info: Info): string | undefined =>
  info.kind === "file" && info.links > 1 && !isInstalled(path) ? inodeOf(info) : undefined

/** `changes` take back what is `recorded`, which is newest first. */
export const relinked = Effect.fnUntraced(function* (
  fs: Files,
  root: string,
  recorded: ReadonlyArray<Recorded>,
  changes: ChangeSet,
) {
  const inodes = new Map(recorded.flatMap((each) => (isTail(each) || !each.inode ? [] : [[each.path, each.inode]])))
  const inodeFor = (change: Change) =>
    change.kind === "replace" && change.before.kind === "absent" && change.movedFrom === undefined
      ? inodes.get(change.path)
      : undefined
  if (!changes.some(inodeFor)) return changes
  const changing = new Set(changes.map(({ path }) => path))
  const entries = yield* Effect.orElseSucceed(entriesOf({ fs, path: root }), () => [])
  const names = new Map(entries.map(({ tail, info }) => [inodeOf(info), root + tail]))
  return yield* Effect.forEach(
    changes,
    Effect.fnUntraced(function* (change) {
      const inode = inodeFor(change)
      const other = inode && names.get(inode)
      if (change.kind !== "replace" || !other || changing.has(other)) return change
      return FileState.equals(yield* FileState.load(fs, other), change.after) ? { ...change, linkTo: other } : change
    }),
  )
})

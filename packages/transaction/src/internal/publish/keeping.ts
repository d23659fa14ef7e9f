/** What a rewind could not make again from a checkpoint is deleted by renaming, and so kept itself. */
import { absent, equals, load } from "@emend/fs-service/FileState"
import type { Info } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import { Conflict } from "../../TransactionError.ts"
import { attributesOf, isForeign } from "../attributes.ts"
import { groupBy } from "../groupBy.ts"
import { look } from "../inspect.ts"
import { nearest } from "../renames.ts"
import { type Files, newId } from "../state/folder.ts"

/** The plain deletes, by path: those in which no other kind of change has a part. */
const deletesIn = (changes: ChangeSet): ReadonlyMap<string, Replace> => {
  const deletes = new Map<string, Replace>()
  const others: Array<string> = []
  for (const change of changes) {
    const goes = change.kind === "replace" && change.after.kind === "absent" && change.before.kind !== "unread"
    if (goes) deletes.set(change.path, change)
    else
      others.push(change.path, ...(change.kind === "replace" ? [change.movedFrom ?? change.origin ?? []].flat() : []))
  }
  const visited = new Set<string>()
  for (const path of deletes.size === 0 ? [] : others) {
    for (let up = path; !visited.has(up); up = dirname(up)) visited.add(up)
  }
  return new Map([...deletes].filter(([path]) => !visited.has(path)))
}

/** The files that are someone else's, and the hard links that leave their file with no name to link to. */
const irreplaceableAmong = Effect.fnUntraced(function* (fs: Files, paths: ReadonlyArray<string>) {
  const infos = yield* SideBySide.forEach(paths, (path) => look(fs, { path }))
  const files = paths.flatMap((path, at) => (infos[at]?.kind === "file" ? [{ path, info: infos[at] }] : []))
  const names = groupBy(files, ({ path, info }) => info.identity ?? path)
  const allGo = ({ links, identity = "" }: Info) => links > 1 && names.get(identity)?.length === links
  return new Set(files.filter(({ info }) => isForeign(fs, info.owner) || allGo(info)).map(({ path }) => path))
})

export const keepingWhole = Effect.fnUntraced(function* (fs: Files, changes: ChangeSet) {
  const deletes = deletesIn(changes)
  if (deletes.size === 0) return changes
  const irreplaceable = yield* irreplaceableAmong(fs, [...deletes.keys()])
  const sizes = new Map<string, number>()
  for (const { path, before } of [...deletes.values()].sort((a, b) => a.path.length - b.path.length)) {
    const outer = nearest(sizes, path)
    const isPlain = outer === undefined && !irreplaceable.has(path)
    if (isPlain && (before.kind === "symlink" || (yield* attributesOf(fs, path)).complete)) continue
    // A rename checks no content, so that is done here.
    const fits = (yield* look(fs, { path })) !== undefined && equals(before, yield* load(fs, path))
    const inside = fits && before.kind === "folder" ? yield* fs.list(path) : []
    if (!fits || inside.some(({ name }) => !deletes.has(join(path, name))))
      return yield* new Conflict({ paths: [path] })
    sizes.set(outer ?? path, (sizes.get(outer ?? path) ?? 0) + (before.kind === "file" ? before.bytes.length : 0))
  }
  return changes.flatMap((change): ChangeSet => {
    const [{ path }, size] = [change, sizes.get(change.path)]
    if (change.kind !== "replace" || size === undefined) return nearest(sizes, path) === undefined ? [change] : []
    const before = { kind: "unread", type: change.before.kind === "folder" ? "folder" : "file" } as const
    return [{ kind: "replace", path, before, after: absent, kept: { id: newId(), size } }]
  })
})

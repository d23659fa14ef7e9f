/**
 * Whose state is whose. A state folder is private, but root can get in, as with `sudo -E` or in a container. Root then
 * keeps a history of its own, so that it neither leaks to the folder's owner nor leaves files that stop them.
 */
import { THIS_MACHINE } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { statSync } from "node:fs"
import { dirname, join } from "node:path"
import { attempt } from "../locks/kernel.ts"
import * as Folder from "./folder.ts"

/**
 * The state folder that this user works in. An earlier version, run as root, could leave a user's folder closed to them.
 * What root stored there stays root's, and the user gets a folder inside it or, if all of it is root's, beside it.
 */
export const folderFor = (path: string): string => {
  const user = process.geteuid?.()
  if (user === undefined || user === 0) return path
  const statOf = (each: string) => attempt(() => statSync(each, { throwIfNoEntry: false }))
  const isOurs = (each: string) => statOf(each)?.uid === user
  const isClosed = (each: string) => {
    const stats = statOf(each)
    return stats?.uid === 0 && (stats.mode & 0o077) === 0
  }
  const [inside, beside] = [join(path, `user-${user}`), `${path}-${user}`]
  if (isOurs(inside)) return inside
  if (!isOurs(path)) return isOurs(dirname(path)) && isClosed(path) ? beside : path
  return ["format.json", "lock", "journals", "workspaces"].some((name) => isClosed(join(path, name))) ? inside : path
}

const ownerOf = ({ fs }: Folder.StateFolder, path: string) =>
  Effect.orElseSucceed(
    Effect.map(fs.stat(path), (info) => info?.owner?.uid),
    () => undefined,
  )

/** Some mounts give every file one owner, whoever made it. Only making one shows that. */
const ownerOfNewFiles = (state: Folder.StateFolder) => {
  const probe = join(state.path, `.${Folder.newId()}.tmp`)
  return Effect.acquireUseRelease(
    Effect.ignore(state.fs.writeFile(probe, new Uint8Array(), { how: "create" })),
    () => ownerOf(state, probe),
    () => Effect.ignore(state.fs.remove(probe)),
  )
}

const keeperOf = Effect.fnUntraced(function* ({ state, journal, folder }: Folder.Workspace) {
  return (yield* ownerOf(state, journal)) ?? (yield* ownerOf(state, folder))
})

/** Whether a workspace's state is another user's, which is neither trusted nor touched. */
export const isForeign = Effect.fnUntraced(function* (workspace: Folder.Workspace) {
  const { state } = workspace
  const keeper = state.user === undefined ? undefined : yield* keeperOf(workspace)
  return keeper !== undefined && keeper !== state.user && keeper !== (yield* ownerOfNewFiles(state))
})

const nearestOwner = (state: Folder.StateFolder, path: string): Effect.Effect<number | undefined> =>
  Effect.flatMap(ownerOf(state, path), (owner) =>
    owner !== undefined || dirname(path) === path ? Effect.succeed(owner) : nearestOwner(state, dirname(path)),
  )

/** Where this user's state for a root is kept. */
export const workspaceOf = Effect.fnUntraced(function* (
  state: Folder.StateFolder,
  root: string,
  named: string | undefined,
) {
  const identity = named === THIS_MACHINE ? undefined : named
  const { user } = state
  const common = Folder.workspaceNamed(state, { root, identity })
  if (user === undefined) return common
  const personal = Folder.workspaceNamed(state, { root, identity, user })
  if ((yield* keeperOf(personal)) !== undefined) return personal
  if ((yield* keeperOf(common)) !== undefined) return (yield* isForeign(common)) ? personal : common
  return user === 0 && (yield* nearestOwner(state, state.path)) !== 0 ? personal : common
})

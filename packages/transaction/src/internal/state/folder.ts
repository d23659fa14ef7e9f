/** The state folder: where things are in it, its format version, and private, durable writing. */
import { hashOf } from "@emend/fs-service/FileState"
import type { Failure, FileSystemService, Owner } from "@emend/fs-service/FileSystemService"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"
import { basename, dirname, join, resolve } from "node:path"
import { StateError } from "../../TransactionError.ts"
import { view } from "../bytes.ts"
import { failedAs, ignoreReasons } from "../effects.ts"
import { FORMAT, type Header, jsonLines, parse, Versioned } from "../formats.ts"
import * as Locks from "../locks/locks.ts"

export type Files = FileSystemService["Service"]

/** A folder on a file system of its own, and a way to lock a name in it against everyone who shares it. */
export interface StateFolder {
  readonly fs: Files
  readonly path: string
  readonly lock: Locks.Lock
  /** Who this process is, if other users can reach the folder. */
  readonly user: number | undefined
  readonly places: Readonly<Record<"format" | "swept" | "lock" | "journals" | "workspaces" | "saved", string>>
}

export const at = (fs: Files, path: string, board = Locks.boardInMemory(), user?: number): StateFolder => ({
  fs,
  path,
  lock: Locks.make(join(path, "lock"), board),
  user,
  places: {
    format: join(path, "format.json"),
    swept: join(path, "swept.json"),
    lock: join(path, "lock"),
    journals: join(path, "journals"),
    workspaces: join(path, "workspaces"),
    saved: join(path, "saved"),
  },
})

export const inMemory: Effect.Effect<StateFolder> = Effect.map(MemoryFileSystem.make(), (fs) =>
  at(fs, resolve("/emend-state")),
)

/** What a workspace's key is made from. */
type Name = Pick<Header, "root" | "identity" | "user">

/** The places that belong to one workspace. Only the key is known of one that was found in the folder. */
export interface Workspace extends Omit<Name, "root"> {
  readonly state: StateFolder
  readonly key: string
  readonly folder: string
  readonly journal: string
  readonly history: string
  readonly usage: string
  readonly content: string
  readonly baseline: string
  readonly sessions: string
  readonly drafts: string
}

export const PRIVATE_FILE = 0o600
const PRIVATE_FOLDER = 0o700

/** A file name for any text. */
export const keyOf = (name: string): string => hashOf(Buffer.from(name, "utf16le")).slice(0, 24)

/** The keys of one file system's workspaces start alike, so that it need not look at the journals of others. */
export const prefixOf = (identity: string | undefined): string =>
  identity === undefined ? "" : keyOf(identity).slice(0, 6)

export const keyOfWorkspace = ({ root, identity, user }: Name): string => {
  const name = identity === undefined && user === undefined ? root : JSON.stringify([root, identity, user])
  return (prefixOf(identity) + keyOf(name)).slice(0, 24)
}

export const isKey = (name: string): boolean => /^[0-9a-f]{24}$/.test(name)

export const newId = (): string => {
  const uuid = randomUUID()
  return uuid.slice(0, 8) + uuid.slice(-8)
}

export const workspaceAt = (state: StateFolder, key: string): Workspace => {
  const { places } = state
  const folder = join(places.workspaces, key)
  return {
    state,
    key,
    folder,
    journal: join(places.journals, `${key}.jsonl`),
    history: join(folder, "history.jsonl"),
    usage: join(folder, "usage.json"),
    content: join(folder, "content"),
    baseline: join(folder, "baseline"),
    sessions: join(folder, "sessions"),
    drafts: join(folder, "drafts"),
  }
}

export const workspaceNamed = (state: StateFolder, name: Name): Workspace => ({
  ...workspaceAt(state, keyOfWorkspace(name)),
  identity: name.identity,
  user: name.user,
})

/** Tells a failure in the state folder apart from one in the workspace. */
export const inState = <A>(effect: Effect.Effect<A, Failure>): Effect.Effect<A, StateError> =>
  Effect.mapError(
    effect,
    (cause) => new StateError({ reason: "unusable", path: cause.path, detail: cause.message, cause }),
  )

export const read = (fs: Files, path: string): Effect.Effect<Uint8Array | undefined, StateError> =>
  inState(ignoreReasons(fs.readFile(path), "NotFound"))

/** Reads a file that can be made again, so that a damaged one counts as missing. */
export const readHint = <A>(fs: Files, path: string, schema: Schema.Codec<A, unknown>) =>
  Effect.map(read(fs, path), (bytes) => bytes && parse(schema, view(bytes).toString()))

export const namesIn = (fs: Files, folder: string): Effect.Effect<ReadonlyArray<string>, StateError> =>
  Effect.map(inState(ignoreReasons(fs.list(folder), "NotFound")), (entries = []) => entries.map(({ name }) => name))

/** Makes a folder and its missing parents, durably. With `inherit`, each goes to the owner of the one above. */
export const makeFolders = Effect.fnUntraced(function* (
  fs: Files,
  path: string,
  inherit = false,
): Effect.fn.Return<void, Failure> {
  if ((yield* fs.stat(path)) !== undefined) return
  if (dirname(path) !== path) yield* makeFolders(fs, dirname(path), inherit)
  const owner = inherit ? (yield* fs.stat(yield* fs.realPath(dirname(path))))?.owner : undefined
  yield* ignoreReasons(fs.makeFolder(path, PRIVATE_FOLDER, owner), "AlreadyExists")
  // A folder that exists is taken to be durable, so one that is not must not stay.
  yield* Effect.tapError(fs.syncFolder(dirname(path)), () => Effect.ignore(fs.removeFolder(path)))
})

/** Runs a write, and if its folder turns out to be missing, makes that and runs it again. */
export const withFolder = (fs: Files, folder: string, write: Effect.Effect<void, Failure>) =>
  Effect.catch(write, (failure) =>
    failedAs(failure, "NotFound") ? Effect.andThen(makeFolders(fs, folder), write) : Effect.fail(failure),
  )

/** Replaces a file atomically. */
export const replace = (
  fs: Files,
  path: string,
  bytes: Uint8Array,
  sync: boolean,
  owner?: Owner,
): Effect.Effect<void, StateError> =>
  Effect.suspend(() => {
    const folder = dirname(path)
    const stage = join(folder, `.${newId()}.tmp`)
    return withFolder(fs, folder, fs.writeFile(stage, bytes, { how: "create", mode: PRIVATE_FILE, owner, sync })).pipe(
      Effect.andThen(fs.rename(stage, path)),
      Effect.tapError(() => Effect.ignore(fs.remove(stage))),
      Effect.andThen(sync ? fs.syncFolder(folder) : Effect.void),
      inState,
      Effect.uninterruptible,
    )
  })

export const removeTree = Effect.fnUntraced(function* (fs: Files, path: string): Effect.fn.Return<void, StateError> {
  const info = yield* inState(fs.stat(path))
  if (info?.kind !== "folder") return yield* inState(ignoreReasons(fs.remove(path), "NotFound"))
  for (const name of yield* namesIn(fs, path)) yield* removeTree(fs, join(path, name))
  yield* inState(ignoreReasons(fs.removeFolder(path), "NotFound"))
})

export const laterFormat = (path: string, format: number): StateError =>
  new StateError({ reason: "newer", path, detail: `Its format is ${format}, and this version knows ${FORMAT}.` })

/** The folder's format, if it has been set up. Fails if this version must not touch it. */
export const formatOf = Effect.fnUntraced(function* (state: StateFolder) {
  const path = state.places.format
  const bytes = yield* read(state.fs, path)
  if (bytes === undefined) return undefined
  const format = parse(Versioned, view(bytes).toString())?.format ?? 0
  if (format > FORMAT) return yield* laterFormat(path, format)
  if (format > 0) return format
  return yield* new StateError({ reason: "damaged", path, detail: "It does not give a format version." })
})

export const exists = (state: StateFolder) => Effect.map(formatOf(state), (format) => format !== undefined)

/** Makes a folder that all workspaces need. If root makes it in someone's home, it is theirs. */
export const makeShared = ({ fs, user }: StateFolder, path: string) => makeFolders(fs, path, user === 0)

/** The same for a file of JSON. */
export const share = Effect.fnUntraced(function* (state: StateFolder, path: string, value: unknown, sync: boolean) {
  const { fs, user } = state
  const folder =
    user === 0 ? yield* inState(Effect.flatMap(fs.realPath(state.path), (real) => fs.stat(real))) : undefined
  yield* replace(fs, path, jsonLines([value]), sync, folder?.owner?.uid === user ? undefined : folder?.owner)
})

/** Sets the folder up if need be. It looks every time, since a person may delete the folder under a running server. */
export const open = Effect.fnUntraced(function* (state: StateFolder) {
  const format = yield* formatOf(state)
  if (format === FORMAT) return
  const { fs, path, places } = state
  yield* inState(makeShared(state, path))
  // A folder that was made for emend becomes private; one with other content is not ours to close.
  if ((yield* namesIn(fs, path)).length === 0) yield* Effect.ignore(fs.setMode(path, PRIVATE_FOLDER))
  // Made now, since root could otherwise be the first to need one.
  const common = state.user === undefined ? [] : [places.journals, places.workspaces, places.saved]
  for (const folder of common) yield* inState(makeShared(state, folder))
  if (format !== undefined) return
  yield* share(state, places.swept, { time: yield* Clock.currentTimeMillis }, false)
  yield* share(state, places.format, { format: FORMAT }, true)
})

/**
 * Keeps content that would otherwise be lost where a person can find it, and says where. Nothing prunes it. A state
 * folder in memory is no such place.
 */
export const save = (
  state: StateFolder,
  of: string,
  bytes: Uint8Array,
): Effect.Effect<string | undefined, StateError> => {
  if (!state.fs.capabilities.persistent) return Effect.undefined
  const path = join(state.places.saved, `${hashOf(bytes).slice(0, 12)}-${basename(of).slice(-60)}`)
  return Effect.as(replace(state.fs, path, bytes, true), path)
}

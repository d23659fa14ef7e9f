/** Small named records that belong to a session or a draft, one file each. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { join, relative } from "node:path"
import type { StateError } from "../../TransactionError.ts"
import { ignoreReasons } from "../effects.ts"
import { DEFAULT_TIMEOUT_MS, type Held } from "../locks/locks.ts"
import { claimOnState, fenced, take } from "../locks/take.ts"
import * as Folder from "./folder.ts"

/** Escapes all but what is safe in a file name everywhere, also on a disk that ignores case. */
const fileNameOf = (name: string) =>
  `${name.replace(/[^a-z0-9_.-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}.rec`

const recordNameOf = (fileName: string) =>
  fileName.slice(0, -".rec".length).replace(/%(.{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

/** Where format 1 had a lock file. */
export const lockOf = (folder: string): string => `${folder}.lock`

/** `locate` gives their folder. */
export const make = (state: Folder.StateFolder, root: string, locate: Effect.Effect<string>) => {
  const { fs } = state
  const folder = Effect.runSync(Effect.cached(Effect.uninterruptible(locate)))
  let held: Held | undefined
  const inFolder = <A, E>(
    use: (path: string) => Effect.Effect<A, E>,
    check: Effect.Effect<unknown, StateError> = Folder.exists(state),
  ) => Effect.flatMap(Effect.andThen(check, folder), (path) => (held ? fenced(held, use(path)) : use(path)))
  const inFile = <A, E>(name: string, use: (path: string) => Effect.Effect<A, E>) =>
    inFolder((path) => use(join(path, fileNameOf(name))))
  return {
    // Most that are asked for are not there, and looking costs far less than failing to open.
    read: (name: string) =>
      inFile(name, (path) =>
        Effect.flatMap(Folder.inState(fs.stat(path)), (info) => (info ? Folder.read(fs, path) : Effect.undefined)),
      ),
    write: (name: string, bytes: Uint8Array, options?: { readonly sync?: boolean | undefined }) =>
      inFolder(
        (path) => Folder.replace(fs, join(path, fileNameOf(name)), bytes, options?.sync ?? false),
        Folder.open(state),
      ),
    remove: (name: string) => inFile(name, (path) => Folder.inState(ignoreReasons(fs.remove(path), "NotFound"))),
    names: Effect.map(
      inFolder((path) => Folder.namesIn(fs, path)),
      (names) => names.filter((name) => name.endsWith(".rec")).map(recordNameOf),
    ),
    clear: inFolder((path) => Folder.removeTree(fs, path)),
    exclusive: <A, E, R>(effect: Effect.Effect<A, E, R>) =>
      Effect.scopedWith(
        Effect.fnUntraced(function* (scope: Scope.Scope) {
          const key = Folder.keyOf(relative(state.path, yield* folder))
          held = yield* Scope.provide(take(state, claimOnState(key, root), DEFAULT_TIMEOUT_MS), scope)
          return yield* Effect.ensuring(
            effect,
            Effect.sync(() => (held = undefined)),
          )
        }),
      ),
  }
}

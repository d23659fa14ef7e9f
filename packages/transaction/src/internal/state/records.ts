/** Small named records that belong to a session or a draft, one file each. */
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import { ignoreReasons } from "../effects.ts"
import * as Folder from "./folder.ts"
import { DEFAULT_TIMEOUT_MS, holding } from "./locks.ts"

/** Escapes all but what is safe in a file name everywhere, also on a disk that ignores case. */
const fileNameOf = (name: string) =>
  `${name.replace(/[^a-z0-9_.-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}.rec`

const recordNameOf = (fileName: string) =>
  fileName.slice(0, -".rec".length).replace(/%(.{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

/** The lock is beside the folder, so that clearing the records does not unlink a lock that is held. */
export const lockOf = (folder: string): string => `${folder}.lock`

export const make = (state: Folder.StateFolder, folder: string) => {
  const { fs } = state
  const pathOf = (name: string) => join(folder, fileNameOf(name))
  const checked = <A, E>(effect: Effect.Effect<A, E>) => Effect.andThen(Folder.exists(state), effect)
  return {
    read: (name: string) => checked(Folder.read(fs, pathOf(name))),
    write: (name: string, bytes: Uint8Array, options?: { readonly sync?: boolean | undefined }) =>
      Effect.andThen(Folder.open(state), Folder.replace(fs, pathOf(name), bytes, options?.sync ?? false)),
    remove: (name: string) => checked(Folder.inState(ignoreReasons(fs.remove(pathOf(name)), "NotFound"))),
    names: Effect.map(checked(Folder.namesIn(fs, folder)), (names) =>
      names.filter((name) => name.endsWith(".rec")).map(recordNameOf),
    ),
    clear: checked(Folder.removeTree(fs, folder)),
    exclusive: <A, E, R>(effect: Effect.Effect<A, E, R>) =>
      Folder.open(state).pipe(
        Effect.andThen(Folder.inState(Folder.makeFolders(fs, dirname(folder)))),
        Effect.andThen(holding(state.lock(lockOf(folder), DEFAULT_TIMEOUT_MS), () => effect)),
      ),
  }
}

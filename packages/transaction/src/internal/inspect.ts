/** Questions about what is in the workspace now. */
import { hashOf } from "@emend/fs-service/FileState"
import type { Failure, Info } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { basename, dirname } from "node:path"
import { type Contents, sameBytes } from "./bytes.ts"
import { ignoreReasons } from "./effects.ts"
import type { Summary } from "./formats.ts"
import type { Files } from "./state/folder.ts"

/** A path, and whether only this very spelling of it counts. */
export interface Name {
  readonly path: string
  readonly exact?: boolean | undefined
}

/** The same for all spellings that a disk may take for one name. */
export const spellingKey = (path: string): string => path.normalize("NFC").toLowerCase()

/** Whether a folder is really at this path, and not behind a symlink or under another spelling. */
export const isRealFolder = Effect.fnUntraced(function* (fs: Files, path: string) {
  return (yield* fs.stat(path))?.kind === "folder" && (yield* fs.realPath(path)) === path
})

/** Describes a name. What could only be reached through a symlink is somewhere else, so it is not there. */
export const look = Effect.fnUntraced(function* (
  fs: Files,
  { path, exact }: Name,
): Effect.fn.Return<Info | undefined, Failure> {
  const folder = dirname(path)
  const [info, real] = yield* SideBySide.both(ignoreReasons(fs.stat(path), "Loop"), Effect.result(fs.realPath(folder)))
  if (info === undefined) return undefined
  if (exact && info.kind !== "symlink") return (yield* fs.realPath(path)) === path ? info : undefined
  if ((yield* Effect.fromResult(real)) !== folder) return undefined
  return exact && !(yield* fs.list(folder)).some(({ name }) => name === basename(path)) ? undefined : info
})

/** Whether a name is in this state. Content that is `known` is compared, which is quicker than hashing it. */
export const holds = (fs: Files, name: Name, state: Summary, known?: Contents): Effect.Effect<boolean, Failure> =>
  isIn(fs, name.path, look(fs, name), state, known)

/** The same for a name in a folder that has just been found to be real. */
export const stillHolds = (fs: Files, path: string, state: Summary, known?: Contents) =>
  isIn(fs, path, fs.stat(path), state, known)

const isIn = Effect.fnUntraced(function* (
  fs: Files,
  path: string,
  looking: Effect.Effect<Info | undefined, Failure>,
  state: Summary,
  known: Contents | undefined,
): Effect.fn.Return<boolean, Failure> {
  const info = yield* looking
  if (info === undefined || state.kind === "absent") return info === undefined && state.kind === "absent"
  if (state.kind === "unread") return (info.kind === "folder") === (state.type === "folder")
  if (info.kind !== state.kind) return false
  if (state.kind === "symlink") return (yield* fs.readLink(path)) === state.target
  if (state.mode !== undefined && state.mode !== info.mode) return false
  if (state.kind === "folder") return true
  const bytes = info.size === state.size ? yield* ignoreReasons(fs.readFile(path), "NotFound") : undefined
  if (bytes === undefined) return false
  const expected = known?.get(state.hash)
  return expected === undefined ? hashOf(bytes) === state.hash : sameBytes(bytes, expected)
})

/** Whether two names are known to be one file. */
export const sameFile = (a: Info | undefined, b: Info | undefined): boolean =>
  a?.identity !== undefined && a.identity === b?.identity

export const readRange = (fs: Files, path: string, start: number, end: number): Effect.Effect<Buffer, Failure> =>
  Effect.map(Stream.runCollect(fs.stream(path, { start, end })), (chunks) => Buffer.concat(chunks))

/**
 * The writing half of the contract, from a host's functions. APIs differ in what they do to a name that is taken, a
 * missing parent or a folder that is not empty, and some destroy it. So each operation looks before it acts.
 */
import * as Effect from "effect/Effect"
import { isUtf8 } from "node:buffer"
import * as Path from "node:path"
import * as SideBySide from "../../SideBySide.ts"
import { type Failure, Unsupported } from "../errors.ts"
import { type Capabilities, hasModes, type Info, type Owner, type WriteOptions } from "../service.ts"
import { bytesOf, type Call, failing } from "./calls.ts"
import type { Answer, Functions } from "./functions.ts"
import type { Reading } from "./reading.ts"

const OWNER_ONLY = 0o600

const isPrivate = (mode: number | undefined) => mode !== undefined && (mode & 0o044) !== 0o044

export const makeWriting = (host: Functions, call: Call, { stat, list, readFile }: Reading, can: Capabilities) => {
  const modes = hasModes(can)

  /** A change that has been sent is waited for, so that nothing races with it. */
  const send = (operation: string, path: string, change: () => Answer<unknown>): Effect.Effect<void, Failure> =>
    Effect.uninterruptible(Effect.asVoid(call(operation, path, change)))

  const needs = (isAble: boolean, operation: string, path: string) =>
    isAble ? Effect.void : Effect.fail(new Unsupported({ operation, path }))

  const existing = (operation: string, path: string): Effect.Effect<Info, Failure> =>
    Effect.flatMap(stat(path), (info) => (info ? Effect.succeed(info) : failing("NotFound", operation, path)))

  /** What is at a name that is about to be written. Where folders cannot be made, they are the store's own affair. */
  const occupant = Effect.fnUntraced(function* (operation: string, path: string) {
    if (!host.makeFolder) return yield* stat(path)
    const [info, parent] = yield* SideBySide.both(stat(path), stat(Path.dirname(path)))
    if (info !== undefined || parent?.kind === "folder" || parent?.kind === "symlink") return info
    return yield* failing(parent ? "NotAFolder" : "NotFound", operation, path)
  })

  const claim = Effect.fnUntraced(function* (isAble: boolean, operation: string, path: string) {
    yield* needs(isAble, operation, path)
    if (yield* occupant(operation, path)) return yield* failing("AlreadyExists", operation, path)
  })

  const put = (path: string, bytes: Uint8Array) =>
    send("write", path, () =>
      host.writeFile ? host.writeFile(path, bytesOf(bytes)) : host.writeText?.(path, bytesOf(bytes).toString()),
    )

  const drop = (path: string) => send("remove", path, () => host.remove?.(path))

  const setMode = (path: string, mode: number) =>
    Effect.andThen(
      needs(modes, "set the mode of", path),
      send("set the mode of", path, () => host.setMode?.(path, mode)),
    )

  /** No function changes an owner. Told so, publishing writes in place, which keeps it. */
  const requireOwner = Effect.fnUntraced(function* (path: string, wanted: Owner) {
    const { owner = wanted } = yield* existing("write", path)
    if (owner.uid !== wanted.uid || owner.gid !== wanted.gid)
      return yield* failing("PermissionDenied", "set the owner of", path)
  })

  const create = Effect.fnUntraced(function* (path: string, bytes: Uint8Array, { mode, owner }: WriteOptions) {
    // Others must not see, even for a moment, what the mode is to hide.
    if (modes && isPrivate(mode)) yield* Effect.andThen(put(path, new Uint8Array()), setMode(path, OWNER_ONLY))
    yield* put(path, bytes)
    if (owner !== undefined) yield* Effect.tapError(requireOwner(path, owner), () => Effect.ignore(drop(path)))
  })

  /** Some APIs give whatever they write the default mode. */
  const keepMode = Effect.fnUntraced(function* (path: string, old: Info | undefined) {
    if (modes && old?.kind === "file" && (yield* stat(path))?.mode !== old.mode) yield* setMode(path, old.mode)
  })

  const append = (path: string, bytes: Uint8Array) =>
    host.appendFile
      ? send("write", path, () => host.appendFile?.(path, bytesOf(bytes)))
      : Effect.flatMap(readFile(path), (old) => put(path, Buffer.concat([old, bytes])))

  return {
    setMode,

    writeFile: Effect.fnUntraced(function* (path: string, bytes: Uint8Array, options: WriteOptions = {}) {
      yield* needs(can.write, "write", path)
      yield* needs(can.bytes || isUtf8(bytes), "write binary content to", path)
      const info = yield* occupant("write", path)
      if (info && options.how === "create") return yield* failing("AlreadyExists", "create", path)
      if (info?.kind === "folder") return yield* failing("IsAFolder", "write", path)
      yield* !info ? create(path, bytes, options) : options.how === "append" ? append(path, bytes) : put(path, bytes)
      yield* modes && options.mode !== undefined ? setMode(path, options.mode) : keepMode(path, info)
    }, Effect.uninterruptible),

    truncate: Effect.fnUntraced(function* (path: string, size: number) {
      yield* needs(can.write && can.bytes, "truncate", path)
      const [info, bytes] = yield* SideBySide.both(stat(path), readFile(path))
      yield* Effect.uninterruptible(Effect.andThen(put(path, bytes.subarray(0, size)), keepMode(path, info)))
    }),

    makeFolder: Effect.fnUntraced(function* (path: string, mode?: number) {
      yield* claim(can.write && host.makeFolder !== undefined, "make the folder", path)
      yield* send("make the folder", path, () => host.makeFolder?.(path))
      if (modes && mode !== undefined) yield* setMode(path, mode)
    }),

    remove: Effect.fnUntraced(function* (path: string) {
      yield* needs(can.remove, "delete", path)
      if ((yield* existing("remove", path)).kind === "folder") return yield* failing("IsAFolder", "remove", path)
      yield* drop(path)
    }),

    removeFolder: Effect.fnUntraced(function* (path: string) {
      const operation = "remove the folder"
      yield* needs(can.remove, "delete", path)
      if ((yield* existing(operation, path)).kind !== "folder") return yield* failing("NotAFolder", operation, path)
      if ((yield* list(path)).length > 0) return yield* failing("NotEmpty", operation, path)
      yield* drop(path)
    }),

    rename: Effect.fnUntraced(function* (from: string, to: string) {
      const operation = `rename ${from} to`
      yield* needs(can.rename, "move", from)
      const [source, target] = yield* SideBySide.both(existing("rename", from), occupant(operation, to))
      if (from === to) return
      if (to.startsWith(from + Path.sep)) return yield* failing("Other", operation, to, "it would be inside itself")
      const isRespelling = source.identity !== undefined && source.identity === target?.identity
      if (target !== undefined && !isRespelling && (source.kind === "folder" || target.kind === "folder")) {
        const reason =
          source.kind !== "folder" ? "IsAFolder" : target.kind === "folder" ? "AlreadyExists" : "NotAFolder"
        return yield* failing(reason, operation, to)
      }
      yield* send(operation, to, () => host.rename?.(from, to))
    }),

    link: (from: string, path: string) =>
      Effect.andThen(
        claim(can.link, "link to", path),
        send("link to", path, () => host.link?.(from, path)),
      ),

    symlink: (target: string, path: string) =>
      Effect.andThen(
        claim(can.link, "make the link", path),
        send("make the link", path, () => host.symlink?.(target, path)),
      ),
  }
}

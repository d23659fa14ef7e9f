/**
 * Reading, writing and syncing the content of local files. Small transfers are synchronous; large ones go through the
 * platform's `FileSystem`, and every sync through the thread pool, so that nothing slow holds the event loop.
 */
import * as Effect from "effect/Effect"
import type { FileSystem } from "effect/FileSystem"
import * as Option from "effect/Option"
import type { PlatformError } from "effect/PlatformError"
import * as Stream from "effect/Stream"
import * as Fs from "node:fs"
import {
  type Failure,
  FileSystemError,
  type FileSystemService,
  type Owner,
  Unsupported,
  type WriteOptions,
} from "../FileSystemService.ts"
import { kindOf } from "./localNames.ts"
import { toNative } from "./nativeName.ts"
import { call, codeOf, failureOf } from "./systemCall.ts"

const { O_APPEND, O_CREAT, O_EXCL, O_NONBLOCK, O_RDONLY, O_RDWR, O_WRONLY } = Fs.constants

const smallBytes = 256 * 1024

const writeFlags = {
  replace: O_WRONLY | O_CREAT,
  create: O_WRONLY | O_CREAT | O_EXCL,
  append: O_WRONLY | O_CREAT | O_APPEND,
}

/** What a disk that cannot sync folders answers. */
const cannotSyncFolders = new Set(["EINVAL", "ENOTSUP"])

/** The platform takes paths as strings only, which cannot name a file whose name is not UTF-8. */
const platformCanName = (path: string) => toNative(path) === path

const fromPlatform = (operation: string, path: string) => (error: PlatformError) =>
  failureOf(operation, path, error.reason.cause ?? error)

/** Opens without ever waiting, as opening a FIFO otherwise would. Closing can report a write that a server refused. */
const withDescriptor = <A>(
  operation: string,
  path: string,
  open: { readonly flags: number; readonly mode?: number },
  use: (descriptor: number) => Effect.Effect<A, Failure>,
): Effect.Effect<A, Failure> =>
  Effect.acquireUseRelease(
    call(operation, path, () => Fs.openSync(toNative(path), open.flags | O_NONBLOCK, open.mode)),
    use,
    (descriptor) => call(operation, path, () => Fs.closeSync(descriptor)),
  )

const regularFile = (operation: string, path: string, descriptor: number): Effect.Effect<Fs.Stats, Failure> =>
  Effect.flatMap(
    call(operation, path, () => Fs.fstatSync(descriptor)),
    (stats): Effect.Effect<Fs.Stats, Failure> => {
      if (stats.isFile()) return Effect.succeed(stats)
      if (stats.isDirectory()) return Effect.fail(new FileSystemError({ reason: "IsAFolder", operation, path }))
      return Effect.fail(new Unsupported({ operation: `open the ${kindOf(stats)}`, path }))
    },
  )

const reading = <A>(path: string, use: (descriptor: number, size: number) => Effect.Effect<A, Failure>) =>
  withDescriptor("read", path, { flags: O_RDONLY }, (descriptor) =>
    Effect.flatMap(regularFile("read", path, descriptor), ({ size }) => use(descriptor, size)),
  )

/** The only fsync. It cannot be interrupted, since its descriptor must stay open until it returns. */
const sync = (path: string, descriptor: number): Effect.Effect<void, Failure> =>
  Effect.uninterruptible(
    Effect.callback((resume) => {
      Fs.fsync(descriptor, (cause) => resume(cause ? Effect.fail(failureOf("sync", path, cause)) : Effect.void))
    }),
  )

/** Every refusal is `PermissionDenied`, whether it comes from privileges, a user namespace or the kind of disk. */
const setOwner = (path: string, descriptor: number, { uid, gid }: Owner): Effect.Effect<void, Failure> => {
  const operation = "set the owner of"
  return Effect.try({
    try: () => Fs.fchownSync(descriptor, uid, gid),
    catch: (cause) =>
      ["EINVAL", "ENOTSUP", "ENOSYS"].includes(codeOf(cause))
        ? new FileSystemError({ reason: "PermissionDenied", operation, path, cause })
        : failureOf(operation, path, cause),
  })
}

const streamSynchronously = (path: string, start: number, end: number) =>
  Stream.paginate(start, (position) =>
    reading(path, (descriptor) =>
      call("read", path, () => {
        const buffer = Buffer.allocUnsafe(Math.min(smallBytes, end - position))
        const count = Fs.readSync(descriptor, buffer, 0, buffer.length, position)
        const next = count > 0 && position + count < end ? Option.some(position + count) : Option.none()
        return [count > 0 ? [buffer.subarray(0, count)] : [], next] as const
      }),
    ),
  )

type Content = Pick<
  FileSystemService["Service"],
  "readFile" | "stream" | "writeFile" | "truncate" | "syncFile" | "syncFolder"
>

export const make = (platform: FileSystem): Content => {
  const fill = Effect.fnUntraced(function* (
    path: string,
    descriptor: number,
    bytes: Uint8Array,
    options: WriteOptions,
  ) {
    const { how = "replace", mode, owner } = options
    const stats = yield* regularFile("write", path, descriptor)
    // The owner comes first, so that a refusal costs no content.
    if (owner && (owner.uid !== stats.uid || owner.gid !== stats.gid)) yield* setOwner(path, descriptor, owner)
    if (how === "replace") yield* call("write", path, () => Fs.ftruncateSync(descriptor))
    yield* bytes.length > smallBytes && platformCanName(path)
      ? Effect.mapError(platform.writeFile(path, bytes, { flag: "a" }), fromPlatform("write", path))
      : call("write", path, () => Fs.writeFileSync(descriptor, bytes))
    // The mode comes last, because a write or a new owner clears the set-id bits.
    if (mode !== undefined && (mode !== (stats.mode & 0o7777) || mode > 0o777)) {
      yield* call("set the mode of", path, () => Fs.fchmodSync(descriptor, mode))
    }
    if (options.sync) yield* sync(path, descriptor)
  })

  return {
    readFile: (path) =>
      reading(path, (descriptor, size) =>
        size > smallBytes && platformCanName(path)
          ? Effect.mapError(platform.readFile(path), fromPlatform("read", path))
          : call("read", path, () => Fs.readFileSync(descriptor)),
      ),

    stream: (path, { start = 0, end = Infinity } = {}) =>
      Stream.unwrap(
        reading(path, (_, size): Effect.Effect<Stream.Stream<Uint8Array, Failure>> => {
          if (end <= start) return Effect.succeed(Stream.empty)
          if (Math.min(end, size) - start <= smallBytes || !platformCanName(path)) {
            return Effect.succeed(streamSynchronously(path, start, end))
          }
          const range = end === Infinity ? { offset: start } : { offset: start, bytesToRead: end - start }
          const chunks = platform.stream(path, { ...range, chunkSize: smallBytes })
          return Effect.succeed(Stream.mapError(chunks, fromPlatform("read", path)))
        }),
      ),

    writeFile: (path, bytes, options = {}) => {
      // A new file is never more open to others than asked, not even before its exact mode is set.
      const open = { flags: writeFlags[options.how ?? "replace"], mode: ((options.mode ?? 0o666) & 0o777) | 0o200 }
      const discard = Effect.ignore(call("remove", path, () => Fs.unlinkSync(toNative(path))))
      const written = withDescriptor("write", path, open, (descriptor) =>
        Effect.tapError(fill(path, descriptor, bytes, options), () =>
          options.how === "create" ? discard : Effect.void,
        ),
      )
      return Effect.uninterruptible(written)
    },

    truncate: (path, size) =>
      withDescriptor("truncate", path, { flags: O_WRONLY }, (descriptor) =>
        call("truncate", path, () => Fs.ftruncateSync(descriptor, size)).pipe(Effect.andThen(sync(path, descriptor))),
      ).pipe(Effect.uninterruptible),

    // Windows flushes only a handle that can write.
    syncFile: (path) =>
      withDescriptor("sync", path, { flags: process.platform === "win32" ? O_RDWR : O_RDONLY }, (descriptor) =>
        sync(path, descriptor),
      ),

    // Windows cannot flush a folder; NTFS journals its names itself.
    syncFolder: (path) =>
      process.platform === "win32"
        ? Effect.void
        : withDescriptor("sync", path, { flags: O_RDONLY }, (descriptor) =>
            Effect.catchTag(sync(path, descriptor), "FileSystemError", (error) =>
              cannotSyncFolders.has(codeOf(error.cause)) ? Effect.void : Effect.fail(error),
            ),
          ),
  }
}

/**
 * Stops the writes of a process that has lost its lock, even if it was suspended just before one. A fence is a folder
 * that whoever takes the lock over removes first.
 * @unstable
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { join } from "node:path"
import { type Failure, FileSystemError, type FileSystemService } from "./FileSystemService.ts"
import { call } from "./internal/systemCall.ts"

type Service = FileSystemService["Service"]
type Write = (via: (path: string) => string) => Effect.Effect<void, Failure>

/** The real path of the fence, if there is one, that the local disk is written through. */
export const Fence = Context.Reference<string | undefined>("@emend/fs-service/Fence", { defaultValue: () => undefined })

const aroundWrites = (fs: Service, around: (write: Write) => Effect.Effect<void, Failure>): Service => ({
  ...fs,
  // A layer may be an instance of a class, whose methods spreading leaves behind.
  stat: (path) => fs.stat(path),
  realPath: (path) => fs.realPath(path),
  readLink: (path) => fs.readLink(path),
  readFile: (path) => fs.readFile(path),
  stream: (path, range) => fs.stream(path, range),
  list: (path) => fs.list(path),
  syncFile: (path) => fs.syncFile(path),
  syncFolder: (path) => fs.syncFolder(path),
  writeFile: (path, ...rest) => around((via) => fs.writeFile(via(path), ...rest)),
  truncate: (path, size) => around((via) => fs.truncate(via(path), size)),
  setMode: (path, mode) => around((via) => fs.setMode(via(path), mode)),
  makeFolder: (path, ...rest) => around((via) => fs.makeFolder(via(path), ...rest)),
  remove: (path) => around((via) => fs.remove(via(path))),
  removeFolder: (path) => around((via) => fs.removeFolder(via(path))),
  rename: (from, to) => around((via) => fs.rename(via(from), to)),
  link: (existing, path) => around((via) => fs.link(via(existing), path)),
  symlink: (target, path, ...rest) => around((via) => fs.symlink(target, via(path), ...rest)),
})

const direct = (path: string) => path

const PATH_MAX = process.platform === "linux" ? 4096 : 1024

/**
 * For the local disk. Each path leads into the fence and back up by `..`, so the kernel tests for the fence in the very
 * call that writes. Windows drops `..` without a look.
 */
export const throughFence = (fs: Service): Service =>
  aroundWrites(fs, (write) =>
    Effect.withFiber((fiber) => {
      const fence = fiber.getRef(Fence)
      if (fence === undefined || process.platform === "win32") return write(direct)
      const detour = fence + fence.replace(/\/[^/]+/g, "/..")
      const plain = (text: string) => text.replaceAll(detour, "")
      return Effect.catchTag(
        write((path) => (Buffer.byteLength(detour + path) < PATH_MAX ? detour + path : path)),
        "FileSystemError",
        ({ reason, operation, path, detail, cause }) =>
          Effect.fail(new FileSystemError({ reason, operation: plain(operation), path: plain(path), detail, cause })),
      )
    }),
  )

/**
 * For any file system: each write first looks for the fence. A write to a file that is already open gets past any
 * fence, so for as long as a write in place takes, the fence holds an entry and cannot be removed.
 */
export const behindFence = (fs: Service, fence: string): Service => {
  const pin = join(fence, "writing")
  const pinned = (write: Effect.Effect<void, Failure>) =>
    Effect.acquireUseRelease(
      call("keep the lock", fence, () => Fs.mkdirSync(pin)),
      () => write,
      () => Effect.ignore(call("remove", pin, () => Fs.rmdirSync(pin))),
    )
  const checked = aroundWrites(fs, (write) =>
    Effect.andThen(
      call("keep the lock", fence, () => Fs.accessSync(fence)),
      write(direct),
    ),
  )
  if (!fs.capabilities.shared || !fs.capabilities.sync) return checked
  return {
    ...checked,
    truncate: (path, size) => pinned(fs.truncate(path, size)),
    writeFile: (path, bytes, options = {}) => {
      if (options.how === "create") return checked.writeFile(path, bytes, options)
      // The sync takes longest, and need not be pinned. A file that can be appended to may not be readable.
      const sync = options.how === "append" ? checked.writeFile(path, new Uint8Array(), options) : fs.syncFile(path)
      return Effect.andThen(
        pinned(fs.writeFile(path, bytes, { ...options, sync: false })),
        options.sync ? sync : Effect.void,
      )
    },
  }
}

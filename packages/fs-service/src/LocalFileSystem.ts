/**
 * The local disk. A write that is interrupted finishes first, a `"create"` that fails leaves no file, and no operation
 * waits on a FIFO. A refused `owner` is `PermissionDenied` with the operation `"set the owner of"`, before any content
 * has changed, and refused `attributes` are the same with `"set the attributes of"`.
 */
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import * as Layer from "effect/Layer"
import * as Fs from "node:fs"
import { throughFence } from "./Fence.ts"
import { FileSystemService } from "./FileSystemService.ts"
import { lackingAcl } from "./internal/localAcls.ts"
import * as LocalAttributes from "./internal/localAttributes.ts"
import * as LocalNames from "./internal/localNames.ts"
import * as LocalReading from "./internal/localReading.ts"
import { writing } from "./internal/localWriting.ts"
import { toNative } from "./internal/nativeName.ts"
import { call, retryWhileBusy } from "./internal/systemCall.ts"

/** Builds the service, for a layer of your own that wraps it. */
export const make: Effect.Effect<FileSystemService["Service"]> = Effect.gen(function* () {
  return FileSystemService.of({
    capabilities: {
      bytes: true,
      write: true,
      list: true,
      remove: true,
      rename: true,
      link: true,
      sync: true,
      persistent: true,
      shared: true,
    },
    ...LocalReading.make(yield* FileSystem),
    ...writing,
    // Only a write that replaces all of the content can be repeated.
    writeFile: (path, bytes, options) => {
      const write = writing.writeFile(path, bytes, options)
      return (options?.how ?? "replace") === "replace" ? retryWhileBusy(write) : write
    },
    // Windows keeps only whether a file is read-only.
    ...(process.platform === "win32" && { storedMode: (mode: number) => (mode & 0o200 ? 0o666 : 0o444) }),
    stat: (path) => call("inspect", path, () => LocalNames.stat(path)),
    realPath: (path) => call("resolve", path, () => LocalNames.realPath(path)),
    attributes: LocalAttributes.read,
    lackingAcl,
    readLink: (path) => call("read the link", path, () => LocalNames.readLink(path)),
    list: (path) => call("list", path, () => LocalNames.list(path)),
    setMode: (path, mode) => call("set the mode of", path, () => Fs.chmodSync(toNative(path), mode)),
    remove: (path) => retryWhileBusy(call("remove", path, () => Fs.unlinkSync(toNative(path)))),
    removeFolder: (path) => retryWhileBusy(call("remove the folder", path, () => Fs.rmdirSync(toNative(path)))),
    rename: (from, to) =>
      retryWhileBusy(call(`rename ${from} to`, to, () => Fs.renameSync(toNative(from), toNative(to)))),
    link: (existing, path) => call(`link ${existing} to`, path, () => Fs.linkSync(toNative(existing), toNative(path))),
    symlink: (target, path, owner) =>
      call("make the link", path, () => {
        Fs.symlinkSync(toNative(target), toNative(path))
        LocalNames.tryChown(path, owner)
      }),
  })
}).pipe(Effect.map(throughFence), Effect.provide(NodeFileSystem.layer))

/** The local disk. It needs no other service. */
export const layer: Layer.Layer<FileSystemService> = Layer.effect(FileSystemService, make)

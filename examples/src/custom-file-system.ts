// A file system layer of your own: texts by path, as a database or a remote sandbox might hold them.
import { FileSystemError, FileSystemService, type Info, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { isUtf8 } from "node:buffer"
import { sep } from "node:path"

const unsupported = (operation: string) => (path: string) => Effect.fail(new Unsupported({ operation, path }))

const failing = (reason: FileSystemError["reason"], operation: string, path: string) =>
  Effect.fail(new FileSystemError({ reason, operation, path }))

export const textStore = (texts: Map<string, string>) => {
  const infoOf = (path: string): Info | undefined => {
    const text = texts.get(path)
    const plain = { mode: 0o644, links: 1, modified: 0 }
    if (text !== undefined) return { ...plain, kind: "file", size: Buffer.byteLength(text) }
    return [...texts.keys()].some((key) => key.startsWith(path + sep))
      ? { ...plain, kind: "folder", size: 0 }
      : undefined
  }

  const readFile = (path: string) =>
    Effect.suspend(() => {
      const text = texts.get(path)
      return text === undefined ? failing("NotFound", "read", path) : Effect.succeed(Buffer.from(text))
    })

  return Layer.succeed(FileSystemService, {
    // With no rename, emend publishes by writing, reading back and, on failure, restoring.
    capabilities: {
      write: true,
      bytes: false,
      list: false,
      remove: false,
      rename: false,
      link: false,
      sync: false,
      persistent: false,
      shared: false,
    },
    stat: (path) => Effect.sync(() => infoOf(path)),
    realPath: (path) =>
      Effect.suspend(() => (infoOf(path) ? Effect.succeed(path) : failing("NotFound", "resolve", path))),
    readFile,
    stream: (path, range) =>
      Stream.fromEffect(Effect.map(readFile(path), (all) => all.subarray(range?.start, range?.end))),
    writeFile: Effect.fnUntraced(function* (path, bytes, options) {
      if (!isUtf8(bytes)) return yield* unsupported("write binary content to")(path)
      if (options?.how === "create" && texts.has(path)) return yield* failing("AlreadyExists", "create", path)
      const kept = options?.how === "append" ? (texts.get(path) ?? "") : ""
      texts.set(path, kept + Buffer.from(bytes).toString())
    }),
    syncFile: () => Effect.void,
    syncFolder: () => Effect.void,
    list: unsupported("list"),
    readLink: unsupported("read the link"),
    truncate: unsupported("truncate"),
    setMode: unsupported("set the mode of"),
    makeFolder: unsupported("make the folder"),
    remove: unsupported("delete"),
    removeFolder: unsupported("delete"),
    rename: unsupported("move"),
    link: unsupported("link to"),
    symlink: unsupported("link to"),
  })
}

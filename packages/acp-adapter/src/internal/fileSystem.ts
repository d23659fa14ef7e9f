/** The file system contract on an editor's two requests. Nothing is cached, since a person may type at any moment. */
import { FileSystemError, type FileSystemService, type Info, THIS_MACHINE } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { isUtf8 } from "node:buffer"
import { homedir } from "node:os"
import type { Requests } from "./requests.ts"
import { folderInfo, isNotFound, type Surroundings, unsupported } from "./surroundings.ts"

type Service = FileSystemService["Service"]

const fileInfo: Info = { kind: "file", size: 0, mode: 0o644, links: 1, modified: 0 }

const notServed = (path: string) =>
  new FileSystemError({
    reason: "Other",
    operation: "read",
    path,
    detail: "it is on the disk, but the editor does not serve it; it may be outside the editor's project",
  })

export const makeFileSystem = (requests: Requests, surroundings: Surroundings): Service => {
  /** The editor's text, or `undefined` if there is no such file. */
  const textAt = Effect.fnUntraced(function* (path: string) {
    const text = yield* Effect.catchIf(requests.read(path), isNotFound, () =>
      // Editors say this of files outside their project too, and such a file must not pass for a free name.
      Effect.flatMap(surroundings.peek(path), (info) => (info ? Effect.fail(notServed(path)) : Effect.undefined)),
    )
    if (text === undefined || (text === "" && !(yield* surroundings.isEmptyFile(path)))) return undefined
    surroundings.noticeFile(path)
    return text
  })

  const stat: Service["stat"] = Effect.fnUntraced(
    function* (path) {
      const known = yield* surroundings.peek(path)
      if (known !== undefined && known.kind !== "file") return known
      const text = yield* textAt(path)
      return text === undefined ? undefined : { ...(known ?? fileInfo), size: Buffer.byteLength(text) }
    },
    Effect.catchTag("FileSystemError", (error) =>
      error.reason === "IsAFolder" ? Effect.succeed(folderInfo) : Effect.fail(error),
    ),
  )

  const readFile: Service["readFile"] = Effect.fnUntraced(function* (path) {
    const text = yield* textAt(path)
    if (text === undefined) return yield* new FileSystemError({ reason: "NotFound", operation: "read", path })
    return Buffer.from(text)
  })

  const writeFile: Service["writeFile"] = Effect.fnUntraced(function* (path, bytes, options) {
    if (!requests.canWrite) return yield* unsupported("write")(path)
    if (!isUtf8(bytes)) return yield* unsupported("write anything but text to")(path)
    const how = options?.how ?? "replace"
    const existing = how === "replace" ? undefined : yield* textAt(path)
    if (how === "create" && existing !== undefined) {
      return yield* new FileSystemError({ reason: "AlreadyExists", operation: "create", path })
    }
    yield* requests.write(path, (existing ?? "") + Buffer.from(bytes).toString())
    surroundings.noticeFile(path)
  })

  const { shared, realPath, readLink, list } = surroundings
  return {
    // The editor is this user's and may save to this disk, so its changes share locks and history with those made there.
    identity: THIS_MACHINE,
    home: homedir(),
    capabilities: {
      bytes: false,
      write: requests.canWrite,
      list: shared,
      remove: false,
      rename: false,
      link: false,
      sync: false,
      persistent: true,
      shared,
    },
    stat,
    realPath,
    readLink,
    readFile,
    stream: (path, range) =>
      Stream.fromEffect(Effect.map(readFile(path), (all) => all.subarray(range?.start, range?.end))),
    list,
    writeFile,
    truncate: unsupported("truncate"),
    setMode: unsupported("set the mode of"),
    makeFolder: unsupported("make the folder"),
    remove: unsupported("delete"),
    removeFolder: unsupported("delete"),
    rename: unsupported("move"),
    link: unsupported("link to"),
    symlink: (_target, path) => unsupported("make the link")(path),
    syncFile: () => Effect.void,
    syncFolder: () => Effect.void,
  }
}

/**
 * What stands at a path, as a value: the unit in which changes are planned, compared, published and undone.
 * @unstable
 */
import * as Effect from "effect/Effect"
import { hash } from "node:crypto"
import { type Failure, type FileSystemService, Unsupported } from "./FileSystemService.ts"

/** A regular file with its content. */
export interface File {
  readonly kind: "file"
  readonly bytes: Uint8Array
  /** SHA-256 of `bytes`, in hex. */
  readonly hash: string
  /** Absent for a new file that takes the default mode. */
  readonly mode?: number | undefined
}

/** A file, or a folder with all that it holds, that is renamed and therefore not read. */
export interface Unread {
  readonly kind: "unread"
  /** A `file` may be of any kind. */
  readonly type: "text" | "binary" | "file" | "folder" | "symlink"
}

/** What stands at a path. A folder's state says nothing of its entries, which have states of their own. */
export type FileState =
  | { readonly kind: "absent" }
  | File
  | Unread
  | { readonly kind: "symlink"; readonly target: string }
  | { readonly kind: "folder"; readonly mode?: number | undefined }

/** Nothing is at the path. */
export const absent: FileState = { kind: "absent" }

/** The hash by which content is compared and stored. */
export const hashOf = (bytes: Uint8Array): string => hash("sha256", bytes)

/** The state of a file with this content. */
export const file = (bytes: Uint8Array, mode?: number): File => ({ kind: "file", bytes, hash: hashOf(bytes), mode })

const sameMode = (a: number | undefined, b: number | undefined) => a === undefined || b === undefined || a === b

/** Whether two states are the same. A mode that is left to the default equals any mode. */
export const equals = (a: FileState, b: FileState): boolean => {
  switch (a.kind) {
    case "absent":
      return b.kind === "absent"
    case "file":
      return b.kind === "file" && a.hash === b.hash && sameMode(a.mode, b.mode)
    case "unread":
      return b.kind === "unread"
    case "symlink":
      return b.kind === "symlink" && a.target === b.target
    case "folder":
      return b.kind === "folder" && sameMode(a.mode, b.mode)
  }
}

/** Reads the state of the name `path`, without following a symlink there. */
export const load = Effect.fnUntraced(function* (
  fs: FileSystemService["Service"],
  path: string,
): Effect.fn.Return<FileState, Failure> {
  const info = yield* fs.stat(path)
  if (info === undefined) return absent
  if (info.kind === "file") return file(yield* fs.readFile(path), info.mode)
  if (info.kind === "symlink") return { kind: "symlink", target: yield* fs.readLink(path) }
  if (info.kind === "folder") return { kind: "folder", mode: info.mode }
  return yield* new Unsupported({ operation: `open the ${info.kind}`, path })
})

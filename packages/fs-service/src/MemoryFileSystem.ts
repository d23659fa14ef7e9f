/** A file system in memory, with hard links, symlinks and modes. Modes are kept, but as for root they forbid nothing. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "node:path"
import { FileSystemService } from "./FileSystemService.ts"
import { Inode } from "./internal/inode.ts"
import * as MemoryStore from "./internal/memoryStore.ts"
import * as VirtualFileSystem from "./internal/virtualFileSystem.ts"

/** What the file system starts with, by absolute path. Text is stored as UTF-8, and parent folders are implied. */
export type Files = Readonly<
  Record<string, string | Uint8Array | { readonly symlink: string } | { readonly folder: true }>
>

/** How the file system behaves. */
export interface Options {
  /** Names that differ only in case are one name, which keeps its first spelling, as on macOS and Windows. */
  readonly caseInsensitive?: boolean | undefined
}

const inodeOf = (content: Files[string]): Inode => {
  if (typeof content === "string") return Inode.file(Buffer.from(content))
  if (content instanceof Uint8Array) return Inode.file(content)
  return "symlink" in content ? Inode.symlink(content.symlink) : new Inode("folder")
}

/** Builds a new file system each time that it runs. It dies if `files` puts a path inside a file or a symlink. */
export const make = (files: Files = {}, options: Options = {}): Effect.Effect<FileSystemService["Service"]> =>
  Effect.sync(() => {
    const store = MemoryStore.make(options.caseInsensitive ? (path) => path.toLowerCase() : undefined)
    const entries = Object.entries(files).map(([path, content]) => ({ path: Path.resolve("/", path), content }))
    for (const { path, content } of entries) store.bind(path, inodeOf(content))
    for (const { path } of entries) {
      let parent = Path.dirname(path)
      for (; store.get(parent) === undefined; parent = Path.dirname(parent)) store.bind(parent, new Inode("folder"))
      if (store.get(parent)?.kind !== "folder") throw new Error(`Cannot hold ${path}, since ${parent} is not a folder.`)
    }
    return VirtualFileSystem.make(store)
  })

/** A file system in memory that starts with `files`. */
export const layer = (files?: Files, options?: Options): Layer.Layer<FileSystemService> =>
  Layer.effect(FileSystemService, make(files, options))

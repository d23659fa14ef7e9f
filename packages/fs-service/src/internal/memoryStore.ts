/** A {@link Store} that holds everything itself. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Path from "node:path"
import { type Failure, FileSystemError } from "../FileSystemService.ts"
import { Inode } from "./inode.ts"
import type { Store } from "./store.ts"

const chunkBytes = 256 * 1024

/** A store that can also be asked directly. */
export interface MemoryStore extends Store {
  get(path: string): Inode | undefined
}

function* chunksOf(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let at = 0; at < bytes.length; at += chunkBytes) yield Buffer.from(bytes.subarray(at, at + chunkBytes))
}

/** `keyOf` gives the same key to the spellings of a path that name one file. */
export const make = (keyOf: (path: string) => string = (path) => path): MemoryStore => {
  const root = new Inode("folder")
  const folders = new Map<string, Map<string, { readonly path: string; readonly inode: Inode }>>()

  const lookUp = (path: string) => {
    const parent = Path.dirname(path)
    return parent === path ? { path, inode: root } : folders.get(keyOf(parent))?.get(keyOf(path))
  }

  const using = <A>(path: string, use: (inode: Inode) => A): Effect.Effect<A, Failure> =>
    Effect.suspend(() => {
      const entry = lookUp(path)
      return entry
        ? Effect.succeed(use(entry.inode))
        : Effect.fail(new FileSystemError({ reason: "NotFound", operation: "open", path }))
    })

  return {
    get: (path) => lookUp(path)?.inode,
    find: (path) =>
      Effect.sync(() => {
        const entry = lookUp(path)
        return entry && { path: entry.path, info: entry.inode.info }
      }),
    readLink: (path) => using(path, (inode) => inode.target),
    readFile: (path) => using(path, (inode) => Buffer.from(inode.bytes)),
    stream: (path, start, end) =>
      Stream.unwrap(
        using(path, (inode) => Stream.fromIterable(chunksOf(inode.bytes.subarray(start, end)), { chunkSize: 1 })),
      ),
    list: (path) =>
      Effect.sync(() =>
        Array.from(folders.get(keyOf(path))?.values() ?? [], (entry) => ({
          name: Path.basename(entry.path),
          kind: entry.inode.kind,
        })),
      ),
    append: (path, bytes) => using(path, (inode) => inode.append(bytes)),
    truncate: (path, size) => using(path, (inode) => inode.truncate(size)),
    claim: (path) => Effect.sync(() => lookUp(path)?.inode),
    bind: (path, inode) => {
      const parent = keyOf(Path.dirname(path))
      const entries = folders.get(parent) ?? new Map<string, { readonly path: string; readonly inode: Inode }>()
      if (inode === undefined) entries.delete(keyOf(path))
      else entries.set(keyOf(path), { path, inode })
      if (entries.size === 0) folders.delete(parent)
      else folders.set(parent, entries)
    },
  }
}

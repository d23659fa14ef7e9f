/** Where an in-memory file system keeps its names, and how a path leads to one of them. */
import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import * as Path from "node:path"
import { type Entry, type Failure, FileSystemError, type Info } from "../FileSystemService.ts"
import type { Inode } from "./inode.ts"

/** A name that is taken, spelled as it is stored. */
export interface Found {
  readonly path: string
  readonly info: Info
}

/** Names and their content, with no rules. No path here has a symlink among its parents. */
export interface Store {
  /** `asParent` says that only the way through the name matters. */
  find(path: string, asParent: boolean): Effect.Effect<Found | undefined, Failure>
  readLink(path: string): Effect.Effect<string, Failure>
  readFile(path: string): Effect.Effect<Uint8Array, Failure>
  stream(path: string, start: number, end: number): Stream.Stream<Uint8Array, Failure>
  list(path: string): Effect.Effect<ReadonlyArray<Entry>, Failure>
  /** Adds to an existing file. */
  append(path: string, bytes: Uint8Array): Effect.Effect<void, Failure>
  truncate(path: string, size: number): Effect.Effect<void, Failure>
  /** Readies a name to be changed, and gives its inode if it has one. Nothing that can be observed changes. */
  claim(path: string): Effect.Effect<Inode | undefined, Failure>
  /** Binds a claimed name to an inode, or frees it. It cannot fail, so several calls make one atomic step. */
  bind(path: string, inode: Inode | undefined): void
}

/** Where a path leads: to a name that is taken, or to a free one in an existing folder. */
export interface Place {
  readonly path: string
  readonly info: Info | undefined
}

/** As many symlinks as Linux follows in one path. */
export const maxLinks = 40

/** The names in a path, without its root. */
export const namesIn = (path: string): Array<string> =>
  path
    .slice(Path.parse(path).root.length)
    .split(Path.sep === "/" ? "/" : /[\\/]/)
    .filter((name) => name !== "" && name !== ".")

/** Walks a path name by name, as a kernel does. `follow` says whether a symlink at its end is followed too. */
export const walk = Effect.fnUntraced(function* (
  store: Store,
  operation: string,
  path: string,
  follow: boolean,
): Effect.fn.Return<Place, Failure> {
  const fail = (reason: FileSystemError["reason"]) => new FileSystemError({ reason, operation, path })
  const names = namesIn(path)
  let folder = Path.parse(Path.resolve(path)).root
  let links = 0
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    const last = names.length === 0
    const next = Path.join(folder, name)
    const found = yield* store.find(next, !last)
    if (found?.info.kind === "symlink" && (follow || !last)) {
      if (++links > maxLinks) return yield* fail("Loop")
      const target = yield* store.readLink(found.path)
      if (Path.isAbsolute(target)) folder = Path.parse(Path.resolve(target)).root
      names.unshift(...namesIn(target))
    } else if (last) return found ?? { path: next, info: undefined }
    else if (found?.info.kind === "folder") folder = found.path
    else return yield* fail(found === undefined ? "NotFound" : "NotAFolder")
  }
  return (yield* store.find(folder, false)) ?? { path: folder, info: undefined }
})

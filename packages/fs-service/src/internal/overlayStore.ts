/** A {@link Store} through which a base shows, until a name is claimed and its content is copied into memory. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Path from "node:path"
import * as FileState from "../FileState.ts"
import type { Failure, FileSystemService, Info } from "../FileSystemService.ts"
import { Inode } from "./inode.ts"
import * as MemoryStore from "./memoryStore.ts"
import type { Found, Store } from "./store.ts"

/** What was added to a file of the base that is too large to copy. */
interface Growth {
  /** The file as it was then. Its first `size` bytes are still read from the base. */
  readonly info: Info
  readonly added: Inode
}

/** A store, and what it holds apart from its base. */
export interface OverlayStore extends Store {
  /** The state of each claimed name when it was claimed. */
  readonly claimed: ReadonlyMap<string, FileState.FileState>
  readonly grown: ReadonlyMap<string, Growth>
  /** What a claimed name holds now. */
  stateOf(path: string): FileState.FileState
}

const inodeOf = (state: FileState.FileState): Inode | undefined => {
  if (state.kind === "file") return Inode.file(state.bytes, state.mode)
  if (state.kind === "symlink") return Inode.symlink(state.target)
  return state.kind === "folder" ? new Inode("folder", state.mode) : undefined
}

const folded = (name: string) => name.normalize("NFC").toLowerCase()

/** An append to a file larger than `copyLimit` keeps only what is added. */
export const make = (base: FileSystemService["Service"], copyLimit: number): OverlayStore => {
  const upper = MemoryStore.make()
  const claimed = new Map<string, FileState.FileState>()
  const grown = new Map<string, Growth>()
  /** Copies of files with several hard links, by their identity in the base, so that every name shows a change. */
  const linked = new Map<string, Inode>()
  /** How the base spells its folders, since every path passes through them. */
  const spellings = new Map<string, string>()
  const anyFolder = new Inode("folder").info

  /** Under a name that was a symlink or a file and is now a folder, the base would answer about another place. */
  const baseShowsIn = (folder: string): boolean => {
    const before = claimed.get(folder)?.kind
    if (before === "symlink" || before === "file") return false
    return claimed.size === 0 || Path.dirname(folder) === folder || baseShowsIn(Path.dirname(folder))
  }

  const findInBase = Effect.fnUntraced(function* (path: string): Effect.fn.Return<Found | undefined, Failure> {
    const info = baseShowsIn(Path.dirname(path)) ? yield* base.stat(path) : undefined
    if (info === undefined || info.kind === "symlink") return info && { path, info }
    // An editor's unsaved file has no real path yet.
    const name = spellings.get(path) ?? Path.basename(yield* Effect.orElseSucceed(base.realPath(path), () => path))
    if (info.kind === "folder") spellings.set(path, name)
    return { path: folded(name) === folded(Path.basename(path)) ? Path.join(Path.dirname(path), name) : path, info }
  })

  const copyOfLinked = ({ identity, links }: Info) => (links > 1 && identity ? linked.get(identity) : undefined)

  const find = Effect.fnUntraced(function* (
    path: string,
    asParent: boolean,
  ): Effect.fn.Return<Found | undefined, Failure> {
    if (claimed.has(path)) return yield* upper.find(path, asParent)
    // A base that cannot list, such as an editor, knows files but not folders.
    if (asParent && !base.capabilities.list) return { path, info: anyFolder }
    const found = yield* findInBase(path)
    if (found === undefined) return undefined
    if (claimed.has(found.path)) return yield* upper.find(found.path, asParent)
    if (copyOfLinked(found.info) !== undefined) {
      yield* claim(found.path)
      return yield* upper.find(found.path, asParent)
    }
    const growth = grown.get(found.path)
    if (growth === undefined) return found
    const { size, modified } = growth.added.info
    return { path: found.path, info: { ...growth.info, size: growth.info.size + size, modified } }
  })

  const stream = (path: string, start: number, end: number): Stream.Stream<Uint8Array, Failure> => {
    if (claimed.has(path)) return upper.stream(path, start, end)
    const growth = grown.get(path)
    if (growth === undefined) return base.stream(path, end === Infinity ? { start } : { start, end })
    const { size } = growth.info
    const added = Buffer.from(growth.added.bytes.subarray(Math.max(0, start - size), Math.max(0, end - size)))
    const old = start < size ? base.stream(path, { start, end: Math.min(end, size) }) : Stream.empty
    return added.length === 0 ? old : Stream.concat(old, Stream.succeed(added))
  }

  const claim = Effect.fnUntraced(function* (path: string): Effect.fn.Return<Inode | undefined, Failure> {
    if (claimed.has(path)) return upper.get(path)
    const found = yield* findInBase(path)
    const info = found?.path === path ? found.info : undefined
    const state = info === undefined ? FileState.absent : yield* FileState.load(base, path)
    if (claimed.has(path)) return upper.get(path)
    const growth = grown.get(path)
    // The draft's view of a grown file began with its old length, so later additions to the base are a conflict.
    const before =
      growth && state.kind === "file" ? FileState.file(state.bytes.subarray(0, growth.info.size), state.mode) : state
    const shared = info && copyOfLinked(info)
    const inode = shared ?? inodeOf(before)
    if (info !== undefined && inode !== undefined && shared === undefined) {
      inode.owner = info.owner
      inode.links = info.links
      inode.modified = info.modified
      if (info.kind === "file" && info.links > 1 && info.identity) linked.set(info.identity, inode)
    }
    if (growth !== undefined) inode?.append(growth.added.bytes)
    grown.delete(path)
    claimed.set(path, before)
    upper.bind(path, inode)
    return inode
  })

  return {
    claimed,
    grown,
    find,
    claim,
    stream,
    bind: (path, inode) => upper.bind(path, inode),
    stateOf: (path) => {
      const inode = upper.get(path)
      if (inode === undefined) return FileState.absent
      if (inode.kind === "symlink") return { kind: "symlink", target: inode.target }
      // An absent mode equals any other, so it is spelled out wherever it replaces one.
      const chosen = claimed.get(path)?.kind === inode.kind ? inode.info.mode : inode.mode
      const mode = base.capabilities.bytes ? chosen : undefined
      return inode.kind === "file" ? FileState.file(inode.bytes, mode) : { kind: "folder", mode }
    },
    readLink: (path) => (claimed.has(path) ? upper.readLink(path) : base.readLink(path)),
    readFile: (path) => {
      if (grown.has(path)) return Effect.map(Stream.runCollect(stream(path, 0, Infinity)), (all) => Buffer.concat(all))
      return claimed.has(path) ? upper.readFile(path) : base.readFile(path)
    },
    list: Effect.fnUntraced(function* (path) {
      const own = yield* upper.list(path)
      const isNew = claimed.has(path) && (yield* findInBase(path))?.info.kind !== "folder"
      if (isNew || !baseShowsIn(path)) return own
      const below = yield* base.list(path)
      return [...below.filter(({ name }) => !claimed.has(Path.join(path, name))), ...own]
    }),
    append: Effect.fnUntraced(function* (path, bytes) {
      const info = claimed.has(path) || grown.has(path) ? undefined : yield* base.stat(path)
      if (info !== undefined && info.size > copyLimit) grown.set(path, { info, added: new Inode("file") })
      const inode = grown.get(path)?.added ?? (yield* claim(path))
      inode?.append(bytes)
    }),
    truncate: Effect.fnUntraced(function* (path, size) {
      const growth = grown.get(path)
      if (growth !== undefined && size >= growth.info.size) return growth.added.truncate(size - growth.info.size)
      const inode = yield* claim(path)
      inode?.truncate(size)
    }),
  }
}

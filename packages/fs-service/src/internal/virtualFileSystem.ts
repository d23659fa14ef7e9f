/** The rules of a POSIX file system over a {@link Store}: what the memory and overlay layers have in common. */
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import * as Stream from "effect/Stream"
import * as Path from "node:path"
import {
  type Failure,
  FileSystemError,
  FileSystemService,
  Unsupported,
  type WriteOptions,
} from "../FileSystemService.ts"
import { Inode } from "./inode.ts"
import { type Found, type Place, type Store, walk } from "./store.ts"

const refuse = (reason: FileSystemError["reason"], operation: string, path: string) =>
  Effect.fail(new FileSystemError({ reason, operation, path }))

export const make = (store: Store): FileSystemService["Service"] => {
  // A store may wait for its base between a check and the change that relies on it.
  const turns = Semaphore.makeUnsafe(1)
  const atomic = (change: Effect.Effect<void, Failure>) => turns.withPermit(Effect.uninterruptible(change))

  const existing = (operation: string, path: string, follow: boolean): Effect.Effect<Found, Failure> =>
    Effect.flatMap(walk(store, operation, path, follow), ({ path: real, info }) =>
      info === undefined ? refuse("NotFound", operation, path) : Effect.succeed({ path: real, info }),
    )

  const onlyFile = (operation: string, path: string, { info }: Place): Effect.Effect<void, Failure> => {
    if (info === undefined || info.kind === "file") return Effect.void
    if (info.kind === "folder") return refuse("IsAFolder", operation, path)
    return Effect.fail(new Unsupported({ operation: `open the ${info.kind}`, path }))
  }

  const file = (operation: string, path: string) =>
    Effect.tap(existing(operation, path, true), (found) => onlyFile(operation, path, found))

  const claimExisting = (operation: string, path: string): Effect.Effect<Inode, Failure> =>
    Effect.flatMap(store.claim(path), (inode) => (inode ? Effect.succeed(inode) : refuse("NotFound", operation, path)))

  const create = Effect.fnUntraced(function* (operation: string, path: string, inode: () => Inode) {
    const place = yield* walk(store, operation, path, false)
    if (place.info !== undefined) return yield* refuse("AlreadyExists", operation, path)
    yield* store.claim(place.path)
    store.bind(place.path, inode())
  })

  const unlink = Effect.fnUntraced(function* (operation: string, path: string) {
    const inode = yield* claimExisting(operation, path)
    inode.links--
    store.bind(path, undefined)
  })

  const mustBeEmpty = (operation: string, path: string) =>
    Effect.flatMap(store.list(path), ({ length }) => (length > 0 ? refuse("NotEmpty", operation, path) : Effect.void))

  /** Claims both ends of a move and of everything inside it, parents first. */
  const claimMoves = Effect.fnUntraced(function* (operation: string, from: string, to: string) {
    const moves = [{ from, to, inode: yield* claimExisting(operation, from) }]
    for (const move of moves) {
      yield* store.claim(move.to)
      if (move.inode.kind !== "folder") continue
      for (const { name } of yield* store.list(move.from)) {
        const inner = Path.join(move.from, name)
        moves.push({ from: inner, to: Path.join(move.to, name), inode: yield* claimExisting(operation, inner) })
      }
    }
    return moves
  })

  const rename = Effect.fnUntraced(function* (from: string, to: string) {
    const operation = `rename ${from} to`
    const source = yield* existing(operation, from, false)
    const target = yield* walk(store, operation, to, false)
    const respelled = target.path === source.path
    const destination = respelled ? Path.join(Path.dirname(target.path), Path.basename(to)) : target.path
    if (destination === source.path) return
    if (destination.startsWith(source.path + Path.sep)) {
      return yield* new FileSystemError({ reason: "Other", operation, path: to, detail: "it is inside the folder" })
    }
    let replaced: Inode | undefined
    if (target.info !== undefined && !respelled) {
      const onFolder = target.info.kind === "folder"
      if (onFolder !== (source.info.kind === "folder")) {
        return yield* refuse(onFolder ? "IsAFolder" : "NotAFolder", operation, to)
      }
      if (onFolder) yield* mustBeEmpty(operation, target.path)
      replaced = yield* store.claim(target.path)
      // POSIX leaves both names when they are links to one file.
      if (replaced === (yield* store.claim(source.path))) return
    }
    const moves = yield* claimMoves(operation, source.path, destination)
    if (replaced !== undefined) replaced.links--
    for (const move of moves) store.bind(move.from, undefined)
    for (const move of moves) store.bind(move.to, move.inode)
  }, atomic)

  return FileSystemService.of({
    capabilities: {
      bytes: true,
      write: true,
      list: true,
      remove: true,
      rename: true,
      link: true,
      sync: false,
      persistent: false,
      shared: false,
    },
    stat: (path) =>
      walk(store, "inspect", path, false).pipe(
        Effect.map(({ info }) => info),
        Effect.catchTag("FileSystemError", (error) =>
          error.reason === "NotFound" || error.reason === "NotAFolder" ? Effect.undefined : Effect.fail(error),
        ),
      ),
    realPath: (path) => Effect.map(existing("resolve", path, true), (found) => found.path),
    readLink: Effect.fnUntraced(function* (path: string) {
      const operation = "read the link"
      const found = yield* existing(operation, path, false)
      if (found.info.kind === "symlink") return yield* store.readLink(found.path)
      return yield* new FileSystemError({ reason: "Other", operation, path, detail: "it is not a symlink" })
    }),
    readFile: (path) => Effect.flatMap(file("read", path), (found) => store.readFile(found.path)),
    stream: (path, { start = 0, end = Infinity } = {}) =>
      Stream.unwrap(Effect.map(file("read", path), (found) => store.stream(found.path, start, end))),
    list: (path) =>
      Effect.flatMap(existing("list", path, true), (found) =>
        found.info.kind === "folder" ? store.list(found.path) : refuse("NotAFolder", "list", path),
      ),
    writeFile: Effect.fnUntraced(function* (path: string, bytes: Uint8Array, options?: WriteOptions) {
      const { how = "replace", mode, owner } = options ?? {}
      const place = yield* walk(store, "write", path, how !== "create")
      if (how === "create" && place.info !== undefined) return yield* refuse("AlreadyExists", "write", path)
      yield* onlyFile("write", path, place)
      if (how === "append" && place.info !== undefined && mode === undefined && owner === undefined) {
        return yield* store.append(place.path, bytes)
      }
      const inode = (yield* store.claim(place.path)) ?? new Inode("file")
      if (how === "replace") inode.truncate(0)
      inode.append(bytes)
      inode.mode = mode ?? inode.mode
      inode.owner = owner ?? inode.owner
      store.bind(place.path, inode)
    }, atomic),
    truncate: (path, size) =>
      atomic(Effect.flatMap(file("truncate", path), (found) => store.truncate(found.path, size))),
    setMode: Effect.fnUntraced(function* (path: string, mode: number) {
      const found = yield* existing("set the mode of", path, true)
      const inode = yield* claimExisting("set the mode of", found.path)
      inode.mode = mode
    }, atomic),
    makeFolder: (path, mode, owner) =>
      atomic(create("make the folder", path, () => Object.assign(new Inode("folder", mode), { owner }))),
    remove: Effect.fnUntraced(function* (path: string) {
      const found = yield* existing("remove", path, false)
      if (found.info.kind === "folder") return yield* refuse("IsAFolder", "remove", path)
      yield* unlink("remove", found.path)
    }, atomic),
    removeFolder: Effect.fnUntraced(function* (path: string) {
      const operation = "remove the folder"
      const found = yield* existing(operation, path, false)
      if (found.info.kind !== "folder") return yield* refuse("NotAFolder", operation, path)
      yield* mustBeEmpty(operation, found.path)
      yield* unlink(operation, found.path)
    }, atomic),
    rename,
    link: Effect.fnUntraced(function* (original: string, path: string) {
      const operation = `link ${original} to`
      const found = yield* existing(operation, original, false)
      if (found.info.kind === "folder") return yield* refuse("PermissionDenied", operation, path)
      const inode = yield* claimExisting(operation, found.path)
      yield* create(operation, path, () => inode)
      inode.links++
    }, atomic),
    symlink: (target, path, owner) =>
      atomic(create("make the link", path, () => Object.assign(Inode.symlink(target), { owner }))),
    syncFile: (path) => Effect.asVoid(existing("sync", path, true)),
    syncFolder: (path) => Effect.asVoid(existing("sync", path, true)),
  })
}

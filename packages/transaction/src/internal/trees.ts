/** Copying, comparing and removing a file, or a folder with all that it holds, in constant memory. */
import { type Failure, FileSystemError, type Info, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { createHash } from "node:crypto"
import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { Progress } from "../Progress.ts"
import { attributesOf, asFarAsAllowed, modeUnder, narrowing, privateMode, unknownAmong } from "./attributes.ts"
import { failedAs, ignoreReasons, together } from "./effects.ts"
import type { Files } from "./state/folder.ts"

/** A path on some file system. */
export interface Place {
  readonly fs: Files
  readonly path: string
}

/** What is at a place and inside it, parents first and in order of name. */
export const entriesOf = Effect.fnUntraced(function* ({ fs, path }: Place) {
  const found: Array<{ readonly tail: string; readonly info: Info }> = []
  const paths = [path]
  for (const each of paths) {
    const info = yield* fs.stat(each)
    if (info === undefined) continue
    found.push({ tail: each.slice(path.length), info })
    const inside = info.kind === "folder" ? yield* fs.list(each) : []
    for (const name of inside.map((entry) => entry.name).sort()) paths.push(join(each, name))
  }
  return found
})

/** A stream costs more than reading a small file does. */
const CHUNK_BYTES = 256 * 1024

const eachChunk = ({ fs, path }: Place, { size }: Info, use: (chunk: Uint8Array) => Effect.Effect<unknown, Failure>) =>
  size > CHUNK_BYTES ? Stream.runForEach(fs.stream(path), use) : Effect.flatMap(fs.readFile(path), use)

/** Equal for two trees with the same names and content. A file that may not be read counts by its size. */
export const digestOf = Effect.fnUntraced(function* (place: Place) {
  const [{ fs, path }, digest, report] = [place, createHash("sha256"), yield* Progress]
  for (const { tail, info } of yield* entriesOf(place)) {
    report("Reading")
    const about = info.kind === "symlink" ? yield* fs.readLink(path + tail) : info.kind === "file" && info.size
    digest.update(JSON.stringify([tail, info.kind, about]))
    if (info.kind !== "file") continue
    const read = eachChunk({ fs, path: path + tail }, info, (chunk) => Effect.sync(() => digest.update(chunk)))
    yield* ignoreReasons(read, "PermissionDenied")
  }
  return digest.digest("hex")
})

/** In whole milliseconds, which a copy can be given exactly. */
const timeOf = ({ modified }: Info) => Math.round(modified)

/** Changes when a file in a tree is written to, and takes no reading. A copy has that of its original. */
export const stampOf = Effect.fnUntraced(function* (place: Place) {
  const stamp = createHash("sha256")
  for (const { tail, info } of yield* entriesOf(place)) {
    stamp.update(JSON.stringify(info.kind === "file" ? [tail, info.size, timeOf(info)] : [tail]))
  }
  return stamp.digest("hex")
})

const copyOne = Effect.fnUntraced(function* (from: Place, to: Place, info: Info) {
  const report = yield* Progress
  report("Copying")
  if (info.kind === "symlink") return yield* to.fs.symlink(yield* from.fs.readLink(from.path), to.path, info.owner)
  if (info.kind !== "file" && info.kind !== "folder") {
    return yield* new Unsupported({ operation: `take to another disk the ${info.kind}`, path: from.path })
  }
  const found = yield* attributesOf(from.fs, from.path)
  const traits = { owner: info.owner, attributes: found.values }
  if (info.kind === "folder") {
    return yield* asFarAsAllowed(traits, ({ owner, attributes }) => to.fs.makeFolder(to.path, 0o700, owner, attributes))
  }
  yield* asFarAsAllowed(traits, (given) =>
    to.fs.writeFile(to.path, Buffer.of(), { how: "create", mode: 0o600, ...given }),
  )
  yield* eachChunk(from, info, (chunk) =>
    Effect.map(to.fs.writeFile(to.path, chunk, { how: "append" }), () => report("Copying")),
  )
})

/**
 * Copies durably, but for the name of the copy itself. Nobody else can open a part of it before all is whole. Gives the
 * parts whose modes had to be narrowed.
 */
export const copyTree = Effect.fnUntraced(function* (from: Place, to: Place) {
  const entries = yield* entriesOf(from)
  const copy = ({ tail, info }: (typeof entries)[number]) =>
    copyOne({ ...from, path: from.path + tail }, { ...to, path: to.path + tail }, info)
  const folders = entries.filter(({ info }) => info.kind === "folder")
  for (const folder of folders) yield* copy(folder)
  yield* together(entries.filter(({ info }) => info.kind !== "folder").map(copy))

  const files = entries.filter(({ info }) => info.kind === "file")
  const unknownIn = ({ fs, path }: Place) =>
    unknownAmong(
      fs,
      [...folders, ...files].map(({ tail }) => path + tail),
    )
  // The original may have an ACL that the copy lacks, and the copy one that it has inherited.
  const [lost, gained] = [yield* unknownIn(from), yield* unknownIn(to)]
  const narrowed: Array<{ readonly tail: string; readonly from: number; readonly to: number }> = []
  const finish = Effect.fnUntraced(function* ({ tail, info }: (typeof entries)[number]) {
    const path = to.path + tail
    const owner = (yield* to.fs.stat(path))?.owner
    const { values: attributes } = yield* attributesOf(from.fs, from.path + tail)
    const known = modeUnder(owner ?? info.owner, info.mode, { owner: info.owner, attributes })
    const safe = lost.has(from.path + tail) || gained.has(path) ? privateMode(known) : known
    const mode = narrowing(to.fs, info.mode, safe)
    if (mode !== info.mode) narrowed.push({ tail, from: info.mode, to: mode })
    if (info.kind === "file") yield* to.fs.writeFile(path, Buffer.of(), { how: "append", modified: timeOf(info) })
    yield* to.fs.setMode(path, mode)
    yield* info.kind === "folder" ? to.fs.syncFolder(path) : to.fs.syncFile(path)
  })
  yield* together(files.map(finish))
  for (const folder of folders.reverse()) yield* finish(folder)
  // The original is about to go, and a program that has part of it open may have written more.
  const stamps = (all: typeof entries) => all.map(({ tail, info }) => [tail, info.size, info.modified])
  if (isDeepStrictEqual(stamps(entries), stamps(yield* entriesOf(from)))) return narrowed
  const detail = "a program wrote to it while it was being copied; try again"
  return yield* new FileSystemError({ reason: "Other", operation: "copy", path: from.path, detail })
})

/** Removes whatever is there. It does not sync. */
export const removeTree = Effect.fnUntraced(function* ({ fs, path }: Place): Effect.fn.Return<void, Failure> {
  const info = yield* fs.stat(path)
  if (info === undefined) return
  if (info.kind !== "folder") return yield* ignoreReasons(fs.remove(path), "NotFound")
  if ((info.mode & 0o700) !== 0o700) yield* fs.setMode(path, 0o700)
  for (const { name } of yield* fs.list(path)) yield* removeTree({ fs, path: join(path, name) })
  yield* fs.removeFolder(path)
})

/** Renames, and tells whether it could: the two places may be on different disks. */
export const tryRename = (from: Place, to: Place): Effect.Effect<boolean, Failure> =>
  from.fs === to.fs || (from.fs.capabilities.shared && to.fs.capabilities.shared)
    ? Effect.catch(Effect.as(from.fs.rename(from.path, to.path), true), (failure) =>
        failedAs(failure, "CrossDevice") ? Effect.succeed(false) : Effect.fail(failure),
      )
    : Effect.succeed(false)

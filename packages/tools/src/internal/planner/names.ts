/** Moving, removing and making names, with all that a folder holds. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService, type Kind } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { basename, join } from "node:path"
import { WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { invalidInput } from "../session/currentTool.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { authoriseWithin, entryAt, load, readAll, reserve } from "./files.ts"
import { checkWritable, relocate } from "./slot.ts"
import { destination, discard, type Entry, existingAt, isPlanned, leaving, loadAll, walk } from "./tree.ts"
import { canRename, typeOf } from "./unread.ts"

/** Up to this size, a file that is moved is read too, so that its result says what it holds. */
const SHOWN_BYTES = 1024 * 1024

/** A delete of more than this shows no content, and keeps it by renaming. */
const LARGE_DELETE = { bytes: 8 * 1024 * 1024, entries: 1000 }

const typesOf = (kind: Kind, inside: ReadonlyMap<string, Kind>) =>
  new Map([["", kind] as const, ...inside].map(([tail, each]) => [tail, typeOf(each)]))

/** What is at a name, if it is as the disk has it and can be renamed. Earlier renames inside it give way. */
const renamable = Effect.fnUntraced(function* ({ stored, info }: Entry) {
  for (const unread of (yield* Attempt).unread) {
    if ([unread.from, unread.to].some((end) => end !== undefined && isWithin(stored, end))) yield* readAll(unread)
  }
  return (yield* canRename) && !(yield* isPlanned(stored)) ? info : undefined
})

/** Whether a name is best moved unread: all but a link, or a small file that can be read. */
const goesUnread = Effect.fnUntraced(function* (entry: Entry) {
  const info = yield* renamable(entry)
  if (info === undefined || info.kind === "symlink") return false
  if (info.kind !== "file" || info.size > SHOWN_BYTES) return true
  return !(yield* Effect.isSuccess((yield* FileSystemService).readFile(entry.stored)))
})

export const move = Effect.fnUntraced(function* (fromInput: string, toInput: string) {
  const [{ display }, { slots, unread }] = [yield* Workspace, yield* Attempt]
  const entry = yield* leaving(fromInput)
  const [path, name] = [entry.stored, display(entry.stored)]
  const kind = (yield* goesUnread(entry)) ? entry.info?.kind : undefined
  const isFolder = (kind ?? (yield* existingAt(entry)).now.kind) === "folder"
  const target = yield* entryAt(toInput, isFolder)
  // Not `AlreadyExists`, whose advice to delete what is there would lose the very thing that was meant.
  if (target.stored === path && [path, entry.entry].includes(target.entry)) {
    return yield* invalidInput(`\`from\` and \`to\` are both ${name}. Give the new path as \`to\`.`)
  }
  if (target.stored !== path && target.leadsToFolder) {
    const [folder, inside] = [target.entry, join(target.entry, basename(path))].map(display)
    return yield* invalidInput(`${folder} is an existing folder. To move ${name} into it, give ${inside} as \`to\`.`)
  }
  const to = yield* destination(target, { path })
  if (isWithin(path, to.path) && target.stored !== path) {
    return yield* invalidInput(`${name} cannot be moved into itself. Choose a path outside it.`)
  }
  if (!isFolder && /[\\/]$/.test(toInput)) return yield* invalidInput("`to` ends in a slash. Add the file's new name.")

  const inside = isFolder
    ? yield* walk(entry, { to: { stored: to.path, given: target.given } })
    : new Map<string, Kind>()
  const isRenamed = kind !== undefined && to.before.kind === "absent"
  if (!isRenamed) yield* Effect.andThen(existingAt(entry), loadAll(path, inside))
  else slots.delete(to.path)
  // What the plan has already loaded or made in there goes along.
  for (const inner of [...slots.values()].filter((slot) => isWithin(path, slot.path) && slot.now.kind !== "absent")) {
    const tail = inner.path.slice(path.length)
    if (tail !== "" && !inside.has(tail))
      yield* authoriseWithin(to.name, to.path + tail, { names: [target.given + tail] })
    relocate(inner, yield* load(to.path + tail, undefined))
  }
  if (isRenamed) unread.add({ from: path, to: to.path, entries: typesOf(kind, inside) })
})

/** A patch's move without hunks, if it is of a file that is not to be read. Says whether it was. */
export const moveIfUnread = Effect.fnUntraced(function* (from: string, to: string) {
  const entry = yield* entryAt(from)
  const isUnread = entry.info?.kind === "file" && (yield* goesUnread(entry))
  if (isUnread) yield* move(from, to)
  return isUnread
})

/** How many bytes a delete takes away. It refuses a read-only file, wherever that is. */
const measure = Effect.fnUntraced(function* (folder: string, tails: Iterable<string>) {
  const [fs, { display }, { slots }] = [yield* FileSystemService, yield* Workspace, yield* Attempt]
  let size = 0
  for (const tail of tails) {
    const info = slots.get(folder + tail)?.now.kind === "absent" ? undefined : yield* fs.stat(folder + tail)
    if (info?.kind !== "file") continue
    yield* checkWritable(display(folder + tail), info.mode)
    size += info.size
  }
  return size
})

export const remove = Effect.fnUntraced(function* (input: string, recursive = false) {
  const [fs, { display, settings, boundaries }, attempt] = [yield* FileSystemService, yield* Workspace, yield* Attempt]
  const entry = yield* leaving(input)
  const path = entry.stored
  const info = yield* renamable(entry)
  const isFolder = (info?.kind ?? (yield* existingAt(entry)).now.kind) === "folder"
  if (isFolder && !recursive && (yield* fs.list(path)).length > 0) {
    return yield* invalidInput(`${display(path)} is not empty. Set recursive to delete it with its content.`)
  }
  const inside = isFolder ? yield* walk(entry) : new Map<string, Kind>()
  const size = yield* measure(path, ["", ...inside.keys()])
  const isLarge = size > LARGE_DELETE.bytes || inside.size > LARGE_DELETE.entries
  if (info !== undefined && isLarge && (isFolder || settings.require_read !== "always")) {
    // State that is only in memory would have to take it all in.
    if (boundaries.state === undefined) yield* reserve(size)
    attempt.unread.add({ from: path, entries: typesOf(info.kind, inside), size })
  } else {
    yield* loadAll(path, inside)
    yield* discard(yield* existingAt(entry))
  }
  for (const slot of isFolder ? attempt.slots.values() : []) if (isWithin(path, slot.path)) slot.now = FileState.absent
})

export const makeFolder = Effect.fnUntraced(function* (input: string) {
  const [access, { display }] = [yield* Access, yield* Workspace]
  const { info, stored } = yield* entryAt(input, true)
  const kind = (yield* access.resolve(input)).info?.kind ?? info?.kind
  if (kind === "folder") return
  if (kind !== undefined) return yield* new WrongKind({ path: display(stored), found: kind, expected: "folder" })
  const slot = yield* load(stored, undefined)
  slot.now = { kind: "folder" }
})

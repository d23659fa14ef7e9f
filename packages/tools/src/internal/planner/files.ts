/** Loads files into a plan: each once, within the limits, and with policy checked on every path. Nothing here writes. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService, type Info } from "@emend/fs-service/FileSystemService"
import type { WorkspacePath } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Denied, TooLarge, WrongKind } from "../../ToolError.ts"
import { Access, aliasesOf } from "../access/access.ts"
import type { Naming } from "../access/permissions.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { resolve } from "./links.ts"
import { relocate, type Slot } from "./slot.ts"
import { holding, type Unread } from "./unread.ts"

interface Use extends Naming {
  /** It is only read, or copied from. */
  readonly source?: boolean | undefined
}

/** Checks that `path` may be read and, unless it is only a `source`, changed. */
const authorise = Effect.fnUntraced(function* (path: string, use: Use) {
  const [{ judge }, { pending, aliases }] = [yield* Access, yield* Attempt]
  const names = use.names?.filter((name) => name !== path) ?? []
  if (names.length > 0) aliases.set(path, [...(aliases.get(path) ?? []), ...names])
  const toEdit = use.source ? undefined : yield* judge("edit", path, use)
  if (toEdit !== undefined) pending.edit.set(path, toEdit)
  const toRead = yield* judge("read", path, use)
  if (toRead !== undefined) pending.read.set(path, toRead)
})

/** For a path that the model did not name, and may not be allowed to learn: a refusal names its `container`. */
export const authoriseWithin = (container: string, path: string, use: Use) =>
  Access.use(({ visible }) =>
    Effect.mapError(authorise(path, use), (denied) =>
      visible(use.isFolder ? path + Path.sep : path)
        ? denied
        : new Denied({ action: "edit", path: container, reason: "it holds something that may not be read" }),
    ),
  )

/** Counts content against the limit on one change, before it is loaded. */
export const reserve = Effect.fnUntraced(function* (bytes: number) {
  const [attempt, { settings }] = [yield* Attempt, yield* Workspace]
  const [size, limit] = [(attempt.bytesLoaded += bytes), settings.limits.transaction_bytes]
  if (size <= limit) return
  const advice = "Make it in smaller parts, or raise limits.transaction_bytes."
  return yield* new TooLarge({ subject: "The change", size, limit, unit: "byte", advice })
})

export const checkSize = Effect.fnUntraced(function* (path: string, size: number) {
  const { settings, display } = yield* Workspace
  const limit = settings.limits.file_bytes
  if (size <= limit) return
  const advice = "It can still be read and appended to; to change it, raise limits.file_bytes."
  return yield* new TooLarge({ subject: display(path), size, limit, unit: "byte", advice })
})

const loadFromDisk = Effect.fnUntraced(function* (path: string, info: Info | undefined) {
  const attempt = yield* Attempt
  const known = attempt.slots.get(path)
  if (known !== undefined) return known
  const [fs, { display, encodingFor }] = [yield* FileSystemService, yield* Workspace]
  const name = display(path)
  if (info !== undefined && info.kind !== "file" && info.kind !== "folder" && info.kind !== "symlink") {
    return yield* new WrongKind({ path: name, found: info.kind, expected: "regular file" })
  }
  if (info?.kind === "file" && info.links > 1) attempt.readHardLink = true
  const before =
    info === undefined
      ? FileState.absent
      : info.kind === "file"
        ? FileState.file(attempt.ahead.contents.get(path) ?? (yield* fs.readFile(path)), info.mode)
        : yield* FileState.load(fs, path)
  const slot: Slot = { path, name, encoding: encodingFor(path), before, now: before }
  attempt.slots.set(path, slot)
  if (before.kind === "symlink") attempt.links.add(slot)
  return slot
})

/** Gives slots to one entry of something that goes unread. */
const readEntry = Effect.fnUntraced(function* ({ from, to }: Unread, tail: string) {
  if ((yield* Attempt).slots.has(from + tail)) return
  const info = yield* (yield* FileSystemService).stat(from + tail)
  yield* reserve(info?.kind === "file" ? info.size : 0)
  const slot = yield* loadFromDisk(from + tail, info)
  if (to === undefined) slot.now = FileState.absent
  else relocate(slot, yield* loadFromDisk(to + tail, undefined))
})

/** Makes it go entry by entry after all. */
export const readAll = Effect.fnUntraced(function* (unread: Unread) {
  for (const tail of unread.entries.keys()) yield* readEntry(unread, tail)
  yield* Attempt.useSync((attempt) => attempt.unread.delete(unread))
})

/** The slot of an authorised path whose size has been reserved. */
export const load = Effect.fnUntraced(function* (path: string, info: Info | undefined) {
  const held = holding((yield* Attempt).unread, path)
  if (held !== undefined) yield* readEntry(held.unread, held.tail)
  return yield* loadFromDisk(path, info)
})

/** Resolves and authorises the file that `input` leads to, through any symlink, without loading it. */
export const locate = Effect.fnUntraced(function* (
  input: string,
  { lookalike, source }: { readonly lookalike?: boolean; readonly source?: boolean | undefined } = {},
) {
  const exact = yield* resolve(input)
  const planned = exact.info !== undefined || (yield* Attempt).slots.has(exact.real)
  const path = planned || !lookalike ? exact : yield* resolve(input, true)
  yield* authorise(path.real, { names: aliasesOf(path), isFolder: path.info?.kind === "folder", source })
  return path
})

/** The slot of a located file, which must be a regular one or missing. */
export const contentAt = Effect.fnUntraced(function* ({ real, info }: WorkspacePath) {
  if (!(yield* Attempt).slots.has(real) && info?.kind === "file") {
    yield* checkSize(real, info.size)
    yield* reserve(info.size)
  }
  const slot = yield* load(real, info)
  const { kind } = slot.now
  if (kind !== "folder" && kind !== "symlink") return slot
  return yield* new WrongKind({ path: slot.name, found: kind === "folder" ? kind : "broken link", expected: "file" })
})

/** The slot of a file that must exist. */
export const existing = Effect.fnUntraced(function* (input: string, source = false) {
  const path = yield* locate(input, { source, lookalike: true })
  const slot = yield* contentAt(path)
  return slot.now.kind === "absent" ? yield* (yield* Access).notFound(path) : slot
})

/** Resolves and authorises the name itself, which is what creating, moving and deleting act on. */
export const entryAt = Effect.fnUntraced(function* (input: string, isFolder = false) {
  const path = yield* resolve(input)
  const info = path.entry === path.real ? path.info : yield* (yield* FileSystemService).stat(path.entry)
  // Where case is ignored, the stored spelling is the one to act on.
  const stored = info === undefined || info.kind === "symlink" ? path.entry : path.real
  yield* authorise(stored, { names: [path.given, path.entry], isFolder: isFolder || info?.kind === "folder" })
  return { ...path, stored, info, leadsToFolder: path.info?.kind === "folder" }
})

/** Planning on names rather than content: whole files, links and folders. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService, type Info, type Kind } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import type { ChangeSet } from "@emend/transaction/ChangeSet"
import { Progress } from "@emend/transaction/Progress"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { AlreadyExists, Denied, WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { carried, endsOf } from "./carried.ts"
import { authoriseWithin, entryAt, load, reserve } from "./files.ts"
import { mayEdit } from "./requireRead.ts"
import { checkWritable, type Slot, textIn } from "./slot.ts"
import { holding, typeOf } from "./unread.ts"

export type Entry = Effect.Success<ReturnType<typeof entryAt>>

type Named = Pick<Entry, "stored" | "given">

/** Whether the plan knows better than the disk what is at a path. */
export const isPlanned = (path: string) =>
  Attempt.useSync(({ slots, unread }) => slots.has(path) || holding(unread, path) !== undefined)

/** The slot of a name, whatever is or is not there. */
export const slotAt = Effect.fnUntraced(function* (entry: Entry) {
  if (entry.info?.kind === "file" && !(yield* isPlanned(entry.stored))) yield* reserve(entry.info.size)
  return yield* load(entry.stored, entry.info)
})

/** A name that may go away. */
export const leaving = Effect.fnUntraced(function* (input: string) {
  const workspace = yield* Workspace
  const entry = yield* entryAt(input)
  if (!workspace.boundaries.roots.some((root) => isWithin(entry.stored, root))) return entry
  return yield* new Denied({ action: "edit", path: workspace.display(entry.stored), reason: "it is the workspace" })
})

/** The slot of a name that must exist. */
export const existingAt = Effect.fnUntraced(function* (entry: Entry) {
  const slot = yield* slotAt(entry)
  return slot.now.kind === "absent" ? yield* (yield* Access).notFound(entry) : slot
})

/** The slot of a name that must exist, and that may go away. */
export const source = Effect.fnUntraced(function* (input: string) {
  const entry = yield* leaving(input)
  return { entry, slot: yield* existingAt(entry) }
})

/** The slot that a move of `from` fills. It must be free, unless it is the same name in another case. */
export const destination = Effect.fnUntraced(function* (entry: Entry, from?: Pick<Slot, "path">) {
  if (entry.stored === from?.path && entry.entry !== from.path) return yield* load(entry.entry, undefined)
  const occupied = entry.info !== undefined && !(yield* isPlanned(entry.stored))
  const slot = occupied ? undefined : yield* load(entry.stored, undefined)
  if (slot?.now.kind === "absent") return slot
  return yield* new AlreadyExists({ path: (yield* Workspace).display(entry.stored) })
})

/** Deleting a text file loses its content as surely as editing it, so the same rules hold. */
export const discard = Effect.fnUntraced(function* (slot: Slot) {
  if (slot.now.kind === "file") yield* checkWritable(slot.name, slot.now.mode)
  if (textIn(slot) !== undefined) yield* mayEdit(slot)
  slot.now = FileState.absent
  slot.movedFrom = undefined
})

/**
 * Authorises everything inside a folder, and under the name that it moves `to`, without reading any of it. Gives each
 * entry's kind by what follows the folder in its path, parents first. Entries that are `gone` are left out.
 */
export const walk = Effect.fnUntraced(function* (
  folder: Named,
  { to, gone }: { readonly to?: Named | undefined; readonly gone?: (path: string) => boolean } = {},
) {
  const [fs, { display, settings }, { locked }] = [yield* FileSystemService, yield* Workspace, yield* Attempt]
  const report = yield* Progress
  const ends = [folder, ...(to ? [to] : [])].map((end) => ({ ...end, name: display(end.stored) }))
  const { deny = [], ask = [] } = settings.permissions ?? {}
  // Without rules to apply, a folder that may not be listed can still be taken along.
  const mayBeClosed = to !== undefined && deny.length + ask.length === 0
  const found = new Map<string, Kind>()
  const folders = [""]
  for (const parent of folders) {
    const entries = yield* Effect.catchIf(
      fs.list(folder.stored + parent),
      (error) => mayBeClosed && error._tag === "FileSystemError" && error.reason === "PermissionDenied",
      () => Effect.succeed([]),
    )
    for (const { name, kind } of entries) {
      const tail = parent + Path.sep + name
      // It belongs to a change under way. One that is still there under the lock is a leftover, and goes with the rest.
      if ((isScratchName(name) && !locked) || gone?.(folder.stored + tail)) continue
      report("Checking")
      for (const { stored, given, name: container } of ends) {
        const names = given === stored ? [] : [given + tail]
        yield* authoriseWithin(container, stored + tail, { names, isFolder: kind === "folder" })
      }
      if (kind === "folder") folders.push(tail)
      found.set(tail, kind)
    }
  }
  return found
})

/** The slots of what a walk has found. All of it is measured before any of it is read. */
export const loadAll = Effect.fnUntraced(function* (folder: string, entries: ReadonlyMap<string, Kind>) {
  const [fs, { display }] = [yield* FileSystemService, yield* Workspace]
  const found: Array<readonly [string, Info | undefined]> = []
  for (const [tail, kind] of entries) {
    const path = folder + tail
    if (kind !== "file" && kind !== "folder" && kind !== "symlink") {
      return yield* new WrongKind({
        path: display(path),
        found: kind,
        expected: "regular file",
        inside: display(folder),
      })
    }
    const info = yield* fs.stat(path)
    if (info?.kind === "file" && !(yield* isPlanned(path))) yield* reserve(info.size)
    found.push([path, info])
  }
  return yield* Effect.forEach(found, ([path, info]) => load(path, info))
})

/** Everything inside a folder, parents first. */
export const contentsOf = (folder: Named) => Effect.flatMap(walk(folder), (entries) => loadAll(folder.stored, entries))

const named = (path: string): Named => ({ stored: path, given: path })

/** Takes on changes that were worked out elsewhere, such as a rewind's. Policy applies to them as to any others. */
export const adopt = Effect.fnUntraced(function* (changes: ChangeSet, container: string) {
  const { given } = yield* Attempt
  const going = new Set(
    changes.flatMap((each) => (each.kind === "replace" && each.after.kind === "absent" ? each.path : [])),
  )
  const gone = (path: string) => going.has(path)
  for (const change of changes) {
    const states = change.kind === "replace" ? [change.before, change.after] : []
    const isFolder = states.some((state) => (state.kind === "unread" ? state.type : state.kind) === "folder")
    yield* authoriseWithin(container, change.path, { isFolder })
    given.push({ change })
    if (change.kind !== "replace" || !isFolder) continue
    const { path, before, after, movedFrom, kept } = change
    for (const [tail, kind] of kept?.entries ?? []) {
      yield* authoriseWithin(container, path + tail, { isFolder: kind === "folder" })
      given.push(...endsOf(typeOf(kind), undefined, path + tail).map(carried))
    }
    const [from, to] = after.kind === "unread" ? [movedFrom, path] : [before.kind === "unread" && kept && path]
    if (!from) continue
    for (const [tail, kind] of yield* walk(named(from), { to: to === undefined ? to : named(to), gone })) {
      given.push(...endsOf(typeOf(kind), from + tail, to && to + tail).map(carried))
    }
  }
})

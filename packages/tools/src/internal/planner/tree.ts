/** Planning on names rather than content: whole files, links and folders. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService, type Info } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import type { ChangeSet } from "@emend/transaction/ChangeSet"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { AlreadyExists, Denied, WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { authoriseWithin, entryAt, load, reserve } from "./files.ts"
import { mayEdit } from "./requireRead.ts"
import { checkWritable, type Slot, textIn } from "./slot.ts"

export type Entry = Effect.Success<ReturnType<typeof entryAt>>

/** The slot of a name, whatever is or is not there. */
export const slotAt = Effect.fnUntraced(function* (entry: Entry) {
  if (entry.info?.kind === "file" && !(yield* Attempt).slots.has(entry.stored)) yield* reserve(entry.info.size)
  return yield* load(entry.stored, entry.info)
})

/** The slot of a name that must exist, and that may go away. */
export const source = Effect.fnUntraced(function* (input: string) {
  const workspace = yield* Workspace
  const entry = yield* entryAt(input)
  if (workspace.boundaries.roots.some((root) => isWithin(entry.stored, root))) {
    return yield* new Denied({ action: "edit", path: workspace.display(entry.stored), reason: "it is the workspace" })
  }
  const slot = yield* slotAt(entry)
  return slot.now.kind === "absent" ? yield* (yield* Access).notFound(entry) : { entry, slot }
})

/** The slot that a move of `from` fills. It must be free, unless it is the same name in another case. */
export const destination = Effect.fnUntraced(function* (entry: Entry, from?: Slot) {
  if (entry.stored === from?.path && entry.entry !== from.path) return yield* load(entry.entry, undefined)
  const occupied = entry.info !== undefined && !(yield* Attempt).slots.has(entry.stored)
  const slot = occupied ? undefined : yield* load(entry.stored, undefined)
  if (slot?.now.kind === "absent") return slot
  return yield* new AlreadyExists({ path: (yield* Workspace).display(entry.stored) })
})

export const relocate = (from: Slot, to: Slot): void => {
  to.now = from.now
  to.movedFrom = from.movedFrom ?? (from.before.kind === "absent" ? undefined : from.path)
  from.now = FileState.absent
  from.movedFrom = undefined
}

/** Deleting a text file loses its content as surely as editing it, so the same rules hold. */
export const discard = Effect.fnUntraced(function* (slot: Slot) {
  if (slot.now.kind === "file") yield* checkWritable(slot.name, slot.now.mode)
  if (textIn(slot) !== undefined) yield* mayEdit(slot)
  slot.now = FileState.absent
  slot.movedFrom = undefined
})

/** Everything inside a folder, parents first. All of it is authorised and measured before any of it is read. */
export const contentsOf = Effect.fnUntraced(function* (folder: Pick<Entry, "stored" | "given">) {
  const [fs, { display }, { slots, locked }] = [yield* FileSystemService, yield* Workspace, yield* Attempt]
  const found: Array<readonly [string, Info | undefined]> = []
  const folders = [folder.stored]
  for (const parent of folders) {
    for (const { name, kind } of yield* fs.list(parent)) {
      // It belongs to a change under way. One that is still there under the lock is a leftover, and goes with the rest.
      if (isScratchName(name) && !locked) continue
      const path = Path.join(parent, name)
      const names = [folder.given + path.slice(folder.stored.length)]
      yield* authoriseWithin(display(folder.stored), path, { names, isFolder: kind === "folder" })
      if (kind !== "file" && kind !== "folder" && kind !== "symlink") {
        const inside = display(folder.stored)
        return yield* new WrongKind({ path: display(path), found: kind, expected: "regular file", inside })
      }
      const info = yield* fs.stat(path)
      if (info?.kind === "file" && !slots.has(path)) yield* reserve(info.size)
      if (info?.kind === "folder") folders.push(path)
      found.push([path, info])
    }
  }
  return yield* Effect.forEach(found, ([path, info]) => load(path, info))
})

/** Takes on changes that were worked out elsewhere, such as a rewind's. Policy applies to them as to any others. */
export const adopt = Effect.fnUntraced(function* (changes: ChangeSet, container: string) {
  const { given } = yield* Attempt
  for (const change of changes) {
    const isFolder = change.kind === "replace" && (change.before.kind === "folder" || change.after.kind === "folder")
    yield* authoriseWithin(container, change.path, { isFolder })
    given.push({ change })
  }
})

/** From what a planner has made of its slots to the steps that would bring that about. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService, hasFolders } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import type { Replace } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { WrongKind } from "../../ToolError.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { carried, endsOf } from "./carried.ts"
import { plannedFiles } from "./links.ts"
import type { Step } from "../changes/step.ts"
import { checkSize, readAll, reserve } from "./files.ts"
import type { Slot } from "./slot.ts"
import { canRename, holding, type Unread } from "./unread.ts"

export const ancestorsOf = (path: string): ReadonlyArray<string> => {
  const parent = Path.dirname(path)
  return parent === path ? [] : [parent, ...ancestorsOf(parent)]
}

/** A new path needs every parent to be a folder, or missing, once the plan has run. */
const checkParents = Effect.fnUntraced(function* (files: FileSystemService["Service"], path: string) {
  const [{ slots }, { display }] = [yield* Attempt, yield* Workspace]
  for (const parent of ancestorsOf(path)) {
    const kind = slots.get(parent)?.now.kind ?? (yield* files.stat(parent))?.kind ?? "absent"
    if (kind === "folder") return
    if (kind === "absent") continue
    const found = kind === "text" ? "file" : kind
    return yield* new WrongKind({ path: display(parent), found, expected: "folder" })
  }
})

/** Whether a slot holds just what was at the path that it was moved from. */
const isUnaltered = ({ now, movedFrom = "" }: Slot, slots: Attempt["Service"]["slots"]) => {
  const before = slots.get(movedFrom)?.before
  return before !== undefined && now.kind !== "text" && FileState.equals(before, now)
}

/** One rename cannot stand for a plan that has gone on to change the thing itself, or to fill its old names again. */
const needsReading = ({ from, to }: Unread, slots: Attempt["Service"]["slots"]) =>
  slots.has(from) ||
  [...slots.values()].some(
    ({ path, before, now }) =>
      before.kind !== "absent" && ((now.kind !== "absent" && isWithin(from, path)) || (to && isWithin(to, path))),
  )

const unreadSteps = Effect.fnUntraced(function* ({ from, to, entries, size = 0 }: Unread) {
  const { slots } = yield* Attempt
  if (to !== undefined) yield* checkParents(yield* plannedFiles, to)
  const steps: Array<Step> = []
  for (const [tail, type] of entries) {
    for (const end of slots.has(from + tail) ? [] : endsOf(type, from + tail, to && to + tail)) {
      steps.push(tail === "" ? { change: to === undefined ? { ...end, kept: { size } } : end } : carried(end))
    }
  }
  return steps
})

export const plannedSteps = Effect.gen(function* () {
  const [{ slots, given, unread }, fs, renames] = [yield* Attempt, yield* FileSystemService, yield* canRename]
  for (const each of unread) if (needsReading(each, slots)) yield* readAll(each)
  // A move whose source was filled again, or whose target was emptied first, is two plain changes.
  const isMove = ({ before, movedFrom = "" }: Slot) =>
    before.kind === "absent" && slots.get(movedFrom)?.now.kind === "absent"

  /** What is published for a slot that only changes its name, and for its source. */
  const renamed = new Map<string, ReadonlyArray<Replace>>()
  for (const slot of renames ? slots.values() : []) {
    const { path, now, movedFrom = "" } = slot
    if (!isMove(slot) || !isUnaltered(slot, slots)) continue
    const outer = holding(unread, movedFrom)
    const isCarried = outer?.unread.to !== undefined && outer.unread.to + outer.tail === path
    if (!isCarried && now.kind === "folder") continue
    const type = now.kind !== "file" ? "symlink" : looksBinary(now.bytes, slot.encoding) ? "binary" : "text"
    renamed.set(movedFrom, []).set(path, isCarried ? [] : endsOf(type, movedFrom, path))
  }

  const steps = (yield* Effect.forEach(unread, unreadSteps)).flat()
  const added: Array<string> = []
  for (const slot of slots.values()) {
    const { path, before, now, oldText, movedFrom, whole } = slot
    const after = now.kind === "text" ? FileState.file(TextFile.encode(now.file), now.mode) : now
    if (FileState.equals(before, after)) continue
    if (after.kind === "file" && movedFrom === undefined) {
      yield* checkSize(path, after.bytes.length)
      yield* reserve(Math.max(0, after.bytes.length - (before.kind === "file" ? before.bytes.length : 0)))
    }
    if (before.kind === "absent") added.push(path)
    const plain: Replace = { kind: "replace", path, before, after, movedFrom: isMove(slot) ? movedFrom : undefined }
    const change: Replace =
      isMove(slot) || movedFrom === undefined || movedFrom === path
        ? plain
        : { ...plain, renewed: true, owner: (yield* fs.stat(movedFrom))?.owner, origin: movedFrom }
    const step = { change, oldText, published: renamed.get(path) }
    steps.push(
      now.kind === "text"
        ? { ...step, newText: now.file, matchers: now.matchers, forgiven: now.forgiven, whole: now.whole }
        : { ...step, whole },
    )
  }
  // An editor knows no folders, and makes those that it needs.
  if (added.length > 0 && hasFolders(fs.capabilities)) {
    // Once for all of them, since each fiber would remove the same links.
    const files = yield* plannedFiles
    yield* SideBySide.forEach(added, (path) => checkParents(files, path))
  }
  return steps.concat(given)
})

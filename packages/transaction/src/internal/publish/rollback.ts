/**
 * Taking steps back, after a failure or after a crash. It goes by what is on disk, so it can itself be cut short and run
 * again: a target in the new state is restored, one in the old state is left, and one in neither is someone's work.
 */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { StateError } from "../../TransactionError.ts"
import { asFarAsAllowed } from "../attributes.ts"
import { isPartOf, sameBytes, startsWith } from "../bytes.ts"
import { failedAs, ignoreReasons, together } from "../effects.ts"
import { isTail, type NameStep, type Step, type Summary, type Tail } from "../formats.ts"
import { holds, isRealFolder, look, readRange, sameFile } from "../inspect.ts"
import type { Leftover } from "../leftover.ts"
import { isRename } from "../renames.ts"
import { backupOf, parkedOf, spareOf, stageOf } from "../scratch.ts"
import { type Files, save } from "../state/folder.ts"
import { removeTree } from "../trees.ts"
import { unfetch, unkeep, unland, unlift } from "./moving.ts"
import { changesNames, setMode, syncFolders, syncInside } from "./steps.ts"
import type { Transaction } from "./transaction.ts"
import { wavesOf } from "./waves.ts"

export interface Undone {
  readonly leftovers: ReadonlyArray<Leftover>
  /** What stopped a step from being taken back. While there is one, journal and backups must stay. */
  readonly failure: Failure | StateError | undefined
}

/** How much that others have appended is searched for a transaction's own bytes. */
const FOREIGN_TAIL_BYTES = 1 << 20

type Undoing = Effect.fn.Return<Leftover | void, Failure | StateError>

export const contentOf = (tx: Transaction, state: Summary) =>
  state.kind === "file" ? tx.content(state.hash) : Effect.succeed(undefined)

export const foreign = Effect.fnUntraced(function* (tx: Transaction, path: string, rescued?: Uint8Array) {
  return {
    path,
    state: "foreign",
    savedAt: rescued && (yield* save(tx.workspace.state, path, rescued)),
  } satisfies Leftover
})

/** Leaves someone's later work where it is, and saves what was there before. */
const yieldTo = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const backup = yield* look(tx.fs, { path: backupOf(step) })
  const usable = backup?.kind === "file" && !sameFile(backup, yield* look(tx.fs, step))
  const old = usable ? yield* tx.fs.readFile(backupOf(step)) : yield* contentOf(tx, step.before)
  return yield* foreign(tx, step.path, old)
})

/** Whether a step's stage is still waiting, in which case whatever is at the target is not the step's doing. */
export const stillStaged = Effect.fnUntraced(function* (fs: Files, step: NameStep) {
  const stage = yield* look(fs, { path: stageOf(step) })
  if (stage === undefined) return false
  return step.kind === "update" || (stage.identity !== undefined && !sameFile(stage, yield* look(fs, step)))
})

/** Renames the backup over the target. A backup that is gone is made again if the old content is at hand. */
const putBack = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const { fs } = tx
  const { path, before } = step
  if ((yield* look(fs, { path: backupOf(step) })) !== undefined) return yield* fs.rename(backupOf(step), path)
  const spare = spareOf(step)
  const bytes = yield* contentOf(tx, before)
  yield* ignoreReasons(fs.remove(spare), "NotFound")
  if (before.kind === "symlink") yield* fs.symlink(before.target, spare)
  else if (before.kind === "file" && bytes !== undefined) {
    const options = { how: "create", mode: before.mode, sync: true } as const
    yield* asFarAsAllowed(step, (traits) => fs.writeFile(spare, bytes, { ...options, ...traits }))
  } else return yield* foreign(tx, path)
  return yield* fs.rename(spare, path)
})

const unremove = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const { fs } = tx
  const backup = yield* look(fs, { path: backupOf(step) })
  // Without a backup the step never ran, and if the target is gone then someone else removed it.
  if (backup === undefined && !tx.live) return undefined
  const found = yield* look(fs, step)
  if (found === undefined && (yield* isRealFolder(fs, dirname(step.path)))) return yield* putBack(tx, step)
  if (backup === undefined || (found?.kind === "folder" && backup.kind === "folder")) return undefined
  const unharmed = (yield* holds(fs, step, step.before)) && (yield* holds(fs, { path: backupOf(step) }, step.before))
  return unharmed ? undefined : yield* yieldTo(tx, step)
})

const uncreate = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const { fs } = tx
  const found = yield* look(fs, step)
  if (found === undefined || (yield* stillStaged(fs, step)) || (yield* holds(fs, step, step.before))) return undefined
  // A moved file that someone has just saved into goes back with their save, as the backup of its old name.
  const moved = tx.live && sameFile(found, yield* look(fs, { path: stageOf(step) })) && step.source !== undefined
  if (moved && found.links > 2) return yield* fs.remove(step.path)
  const isLink = step.source !== undefined && sameFile(found, yield* look(fs, { path: step.source }))
  if (isLink || (yield* holds(fs, step, step.after))) return yield* fs.remove(step.path)
  return yield* foreign(tx, step.path)
})

const unupdate = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const { fs } = tx
  if (yield* holds(fs, step, step.before)) return undefined
  const landed = !(yield* stillStaged(fs, step))
  if (landed && (yield* holds(fs, step, step.after))) return yield* putBack(tx, step)
  return landed || !tx.live ? yield* yieldTo(tx, step) : undefined
})

const unmakeFolder = Effect.fnUntraced(function* ({ fs }: Transaction, step: NameStep): Undoing {
  if ((yield* look(fs, step))?.kind === "folder") yield* ignoreReasons(fs.removeFolder(step.path), "NotEmpty")
  return undefined
})

const unsetMode = Effect.fnUntraced(function* ({ fs }: Transaction, step: NameStep): Undoing {
  const found = yield* look(fs, step)
  if (found?.kind !== step.after.kind || !("mode" in step.after) || !("mode" in step.before)) return undefined
  // The old mode is set again too, since a run that was cut short may have restored it without a sync.
  if (found.mode === step.after.mode || found.mode === step.before.mode) yield* setMode(fs, step.path, step.before)
  return undefined
})

/** For a file that is found as it was. A program that has kept the write out keeps the sync out too. */
const syncUnlessBusy = (fs: Files, path: string) => Effect.asVoid(ignoreReasons(fs.syncFile(path), "Busy"))

/**
 * A write in place can be torn, so content that is neither old nor new is saved, and then replaced all the same. In a
 * file with one name, what no torn write could have left is someone's work, as it would be after a rename.
 */
const unoverwrite = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const { fs } = tx
  const { path, before } = step
  if (yield* holds(fs, step, before)) return yield* syncUnlessBusy(fs, path)
  const [old, info] = [yield* contentOf(tx, before), yield* look(fs, step)]
  if (info?.kind !== "file" || before.kind !== "file" || old === undefined) {
    return yield* foreign(tx, path, old)
  }
  const found = yield* fs.readFile(path)
  const written = yield* contentOf(tx, step.after)
  const complete = yield* holds(fs, step, step.after)
  if (info.links === 1 && written !== undefined && !isPartOf(found, old, written)) return yield* foreign(tx, path, old)
  // Nothing is written for emend's own bytes, which matters when the failure was a full disk.
  const ours = complete || isPartOf(found, old) || (written !== undefined && isPartOf(found, written))
  const savedAt = ours && (complete || tx.live) ? undefined : yield* save(tx.workspace.state, path, found)
  yield* fs.writeFile(path, old, { mode: before.mode, sync: true })
  return ours ? undefined : { path, state: "displaced", savedAt }
})

/** Only the transaction's own bytes are ever cut off, and only while they are the last in the file. */
const untail = Effect.fnUntraced(function* (tx: Transaction, { kind, path, at, content }: Tail): Undoing {
  const { fs } = tx
  const info = yield* look(fs, { path })
  const bytes = yield* tx.content(content.hash)
  const leave = foreign(tx, path, kind === "retract" ? bytes : undefined)
  if (info?.kind !== "file" || info.size < at || bytes === undefined) return yield* leave
  const found = yield* readRange(fs, path, at, Math.min(info.size, at + bytes.length + FOREIGN_TAIL_BYTES))
  if (kind === "retract") {
    if (startsWith(found, bytes)) return yield* syncUnlessBusy(fs, path)
    if (!isPartOf(found, bytes)) return yield* leave
    const kept = startsWith(bytes, found) ? found.length : 0
    if (kept < found.length) yield* fs.truncate(path, at)
    return yield* fs.writeFile(path, bytes.subarray(kept), { how: "append", sync: true })
  }
  const whole = found.indexOf(bytes)
  const start = whole < 0 && isPartOf(found, bytes) ? 0 : whole
  if (start < 0) return at + found.length < info.size ? yield* leave : undefined
  if (found.length === 0) return yield* syncUnlessBusy(fs, path)
  if (found.length - start > bytes.length) return yield* leave
  // What looks like a torn write could be a logger's line that starts the same way.
  if (!tx.live && !sameBytes(found.subarray(start), bytes)) yield* save(tx.workspace.state, path, found)
  if ((yield* fs.stat(path))?.size !== at + found.length) return yield* leave
  return yield* fs.truncate(path, at + start)
})

/** Whether a name still holds, or holds again, what had to leave it before the step could run. */
const isOccupied = Effect.fnUntraced(function* ({ fs, live }: Transaction, step: Step) {
  if (isTail(step) || step.occupant === undefined || step.kind === "fetch") return false
  const found = yield* look(fs, step)
  return found?.identity === undefined ? found !== undefined && !live : found.identity === step.occupant
})

const undoOne = (tx: Transaction, step: Step) => {
  switch (step.kind) {
    case "lift":
      return unlift(tx, step)
    case "fetch":
      return unfetch(tx, step)
    case "land":
      return Effect.andThen(syncInside(tx, step), unland(tx, step))
    case "keep":
      return unkeep(tx, step)
    case "remove":
      return unremove(tx, step)
    case "makeFolder":
      return unmakeFolder(tx, step)
    case "create":
      return uncreate(tx, step)
    case "update":
      return unupdate(tx, step)
    case "setMode":
      return unsetMode(tx, step)
    case "overwrite":
      return unoverwrite(tx, step)
    case "append":
    case "retract":
      return untail(tx, step)
  }
}

/** Takes steps back durably, last first. One that fails stops the others only where renames decide what paths mean. */
export const undo = Effect.fnUntraced(function* (
  tx: Transaction,
  steps: ReadonlyArray<Step>,
): Effect.fn.Return<Undone> {
  const leftovers: Array<Leftover> = []
  let failure: Undone["failure"]
  const renames = steps.some(isRename)
  for (const step of steps.toReversed()) {
    if (renames && failure !== undefined) {
      leftovers.push({ path: step.path, state: "changed" })
      continue
    }
    const undoing = Effect.flatMap(isOccupied(tx, step), (occupied) => (occupied ? Effect.void : undoOne(tx, step)))
    const result = yield* Effect.result(undoing)
    if (result._tag === "Failure") {
      failure ??= result.failure
      leftovers.push({ path: step.path, state: "changed" })
    } else if (result.success !== undefined) leftovers.push(result.success)
  }
  const synced = yield* Effect.result(syncFolders(tx.fs, steps, "all"))
  return { leftovers, failure: failure ?? (synced._tag === "Failure" ? synced.failure : undefined) }
})

/** Removes the steps' scratch files. It does not sync. */
export const removeScratch = Effect.fnUntraced(function* (fs: Files, steps: ReadonlyArray<Step>) {
  for (const step of steps.filter(changesNames)) {
    const renames = isRename(step)
    for (const path of renames ? [parkedOf(step), stageOf(step)] : [backupOf(step), stageOf(step), spareOf(step)]) {
      const info = yield* look(fs, { path })
      if (info === undefined) continue
      if (info.kind !== "folder") yield* fs.remove(path)
      else if (renames) yield* removeTree({ fs, path })
      // A program that had the folder open has put something in it since it went, so it comes back.
      else
        yield* Effect.catchIf(
          fs.removeFolder(path),
          (e) => failedAs(e, "NotEmpty"),
          () => fs.rename(path, step.path),
        )
    }
  }
})

/** The same for steps that this run has just applied and checked, so that it knows what each has left. */
export const removeBackups = Effect.fnUntraced(function* (fs: Files, steps: ReadonlyArray<Step>) {
  const remove = (step: Step) =>
    step.kind === "update" ? ignoreReasons(fs.remove(backupOf(step)), "NotFound") : removeScratch(fs, [step])
  for (const wave of wavesOf(steps)) yield* together(wave.map(remove))
})

/** Removes the steps' scratch files for good. */
export const cleanUp = (fs: Files, steps: ReadonlyArray<Step>): Effect.Effect<void, Failure> =>
  Effect.andThen(removeScratch(fs, steps), syncFolders(fs, steps, "scratch"))

/** Carrying steps out: staging them, checking that they still fit, and applying them. */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { Conflict } from "../../TransactionError.ts"
import { asFarAsAllowed, refused, type Traits } from "../attributes.ts"
import { sameBytes } from "../bytes.ts"
import { together, ignoreReasons } from "../effects.ts"
import { isTail, type NameStep, type Step, type Summary, type Tail } from "../formats.ts"
import { bytesOf } from "../history/entry.ts"
import { holds, look, readRange, sameFile, stillHolds } from "../inspect.ts"
import { backupOf, stageOf } from "../scratch.ts"
import type { Files } from "../state/folder.ts"
import * as Layered from "./layered.ts"
import * as Moving from "./moving.ts"
import { ownerKey } from "./survey.ts"
import type { Transaction } from "./transaction.ts"

/** Something new could not be given its owner or attributes. The next plan keeps that owner's files, or narrows copies. */
export class OwnerRefused extends Data.TaggedError("OwnerRefused")<{ readonly owner: string }> {}

export const conflict = ({ path }: Step) => Effect.fail(new Conflict({ paths: [path] }))

/** Makes a new file or symlink under a scratch name, durably. */
const writeScratch = (
  { fs, contents }: Transaction,
  path: string,
  state: Summary,
  traits: Traits,
  modified?: number,
) => {
  if (state.kind === "symlink") return fs.symlink(state.target, path)
  if (state.kind !== "file") return Effect.void
  const { owner, attributes } = traits
  const options = { how: "create", mode: state.mode, owner, attributes, modified, sync: true } as const
  return fs.writeFile(path, bytesOf(contents, state), options)
}

/** A mode is planned for an owner, so a stage must have that. One that replaces a file must have all attributes too. */
const writeOwned = (tx: Transaction, step: NameStep, path: string, state: Summary) => {
  const { kind, owner } = step
  const write = (traits: Traits) => writeScratch(tx, path, state, traits, step.modified)
  if (owner === undefined || step.after.kind !== "file") return asFarAsAllowed(step, write)
  return Effect.catch(write(step), (failure): Effect.Effect<void, Failure | OwnerRefused> => {
    if (!refused(failure, "owner") && !refused(failure, "attributes")) return Effect.fail(failure)
    return kind === "create" && refused(failure, "attributes")
      ? asFarAsAllowed(step, write)
      : Effect.fail(new OwnerRefused({ owner: ownerKey(owner) }))
  })
}

const linkOrWrite = (tx: Transaction, step: NameStep, existing: string | undefined, path: string, state: Summary) =>
  existing === undefined || state.kind !== "file"
    ? writeOwned(tx, step, path, state)
    : Effect.catch(tx.fs.link(existing, path), () => writeOwned(tx, step, path, state))

/** Writes the content that is to take the target's name. The target is not touched. */
export const stage = (tx: Transaction, step: Step): Effect.Effect<void, Failure | OwnerRefused> =>
  // A new symlink is made in one step that never replaces anything, so it needs no stage.
  step.kind === "update" || (step.kind === "create" && step.after.kind === "file")
    ? linkOrWrite(tx, step, step.source, stageOf(step), step.after)
    : Effect.void

/** Gives a target that is to be replaced a second name. */
export const backUp = (tx: Transaction, step: Step): Effect.Effect<void, Failure | OwnerRefused> =>
  step.kind === "update" ? linkOrWrite(tx, step, step.path, backupOf(step), step.before) : Effect.void

const endsIn = Effect.fnUntraced(function* ({ fs, contents }: Transaction, { path, at, content }: Tail) {
  const end = at + content.size
  if ((yield* look(fs, { path }))?.size !== end) return false
  if (!sameBytes(yield* readRange(fs, path, at, end), bytesOf(contents, content))) return false
  // Asked again last of all, since a line that a logger has added meanwhile would be cut off.
  return (yield* fs.stat(path))?.size === end
})

/** Whether a step's target is what the step was planned from. */
const fits = (tx: Transaction, step: Step): Effect.Effect<boolean, Failure> => {
  // The name is free only once an earlier step, which is checked too, has run.
  if (!isTail(step) && step.occupant !== undefined) return Effect.succeed(true)
  if (!isTail(step)) return holds(tx.fs, step, step.before, tx.contents)
  return step.kind === "retract" ? endsIn(tx, step) : Effect.map(look(tx.fs, step), (info) => info?.kind === "file")
}

/** Fails unless every target is what was planned from, and every folder that goes has nothing else in it. */
export const verify = Effect.fnUntraced(function* (tx: Transaction, steps: ReadonlyArray<Step>) {
  const stale = new Set<string>()
  const leaving = new Map<string, number>()
  const fitting = yield* SideBySide.forEach(steps, (step) => fits(tx, step))
  for (const [index, step] of steps.entries()) {
    if (!fitting[index]) stale.add(step.path)
    else if (step.kind === "remove" && step.before.kind === "folder") {
      if ((yield* tx.fs.list(step.path)).length > (leaving.get(step.path) ?? 0)) stale.add(step.path)
    }
    if (step.kind === "remove" || step.kind === "lift")
      leaving.set(dirname(step.path), (leaving.get(dirname(step.path)) ?? 0) + 1)
  }
  if (stale.size > 0) return yield* new Conflict({ paths: [...stale] })
})

/** Linking never replaces a file that has appeared. A disk without links has to look first. */
const create = Effect.fnUntraced(function* ({ fs }: Transaction, step: NameStep) {
  if (step.after.kind === "symlink") return yield* fs.symlink(step.after.target, step.path, step.owner)
  if (yield* Effect.isSuccess(fs.link(stageOf(step), step.path))) return
  if ((yield* fs.stat(step.path)) !== undefined) return yield* conflict(step)
  yield* fs.rename(stageOf(step), step.path)
})

/** A folder has no stage, so only now does it show whether it can have its owner. */
const makeFolder = Effect.fnUntraced(function* ({ fs }: Transaction, step: NameStep) {
  const mode = step.after.kind === "folder" ? step.after.mode : undefined
  yield* asFarAsAllowed(step, ({ owner, attributes }) => fs.makeFolder(step.path, mode, owner, attributes))
  const given = step.owner && mode !== undefined ? (yield* fs.stat(step.path))?.owner : undefined
  if (given && ownerKey(given) !== ownerKey(step.owner)) return yield* new OwnerRefused({ owner: ownerKey(step.owner) })
})

/** A save in place shows later, in the linked backup. A save that replaced the file can only be noticed now. */
const update = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const { fs } = tx
  const linked = sameFile(...(yield* SideBySide.both(fs.stat(backupOf(step)), fs.stat(step.path))))
  if (!linked && !(yield* fits(tx, step))) return yield* conflict(step)
  yield* fs.rename(stageOf(step), step.path)
})

const inPlace = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const { fs, contents } = tx
  const { path, after } = step
  // The same change may already have come through another hard link.
  if (!(yield* fits(tx, step))) return (yield* holds(fs, step, after, contents)) ? undefined : yield* conflict(step)
  if (after.kind === "file" && step.kind === "overwrite") {
    return yield* fs.writeFile(path, bytesOf(contents, after), { mode: after.mode, sync: true })
  }
  yield* setMode(fs, path, after)
})

export const setMode = (fs: Files, path: string, state: Summary): Effect.Effect<void, Failure> =>
  (state.kind === "file" || state.kind === "folder") && state.mode !== undefined
    ? Effect.andThen(fs.setMode(path, state.mode), state.kind === "file" ? fs.syncFile(path) : fs.syncFolder(path))
    : Effect.void

const atEnd = Effect.fnUntraced(function* (tx: Transaction, step: Tail) {
  if (!(yield* fits(tx, step))) return yield* conflict(step)
  if (step.kind === "retract") return yield* tx.fs.truncate(step.path, step.at)
  yield* tx.fs.writeFile(step.path, bytesOf(tx.contents, step.content), { how: "append", sync: true })
})

const movesFolder = ({ before, after }: NameStep) =>
  [before, after].some((state) => state.kind === "unread" && state.type === "folder")

/** A power cut must neither keep the rename without the folders that it leads into, nor later steps without it. */
const land = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const around = tx.steps.filter(({ kind, path }) => kind === "makeFolder" && isWithin(path, step.path))
  yield* syncFolders(tx.fs, around, "all")
  yield* Moving.land(tx, step)
  if (movesFolder(step)) yield* tx.fs.syncFolder(dirname(step.path))
})

/** Changes a step's target. After a `Conflict`, or finding a name taken or gone, the step has done nothing. */
export const apply = (tx: Transaction, step: Step): Effect.Effect<void, Failure | Conflict | OwnerRefused> => {
  switch (step.kind) {
    case "lift":
      return Effect.andThen(syncInside(tx, step), Moving.lift(tx, step))
    case "land":
      return land(tx, step)
    case "fetch":
      return Moving.fetch(tx, step)
    case "keep":
      return Moving.keep(tx, step)
    case "remove":
      return Layered.rename(tx.fs, step.path, backupOf(step))
    case "makeFolder":
      return makeFolder(tx, step)
    case "create":
      return create(tx, step)
    case "update":
      return update(tx, step)
    case "setMode":
    case "overwrite":
      return inPlace(tx, step)
    case "append":
    case "retract":
      return atEnd(tx, step)
  }
}

const leavesBackup = (step: Step): step is NameStep =>
  (step.kind === "update" || step.kind === "remove") && !step.aliased

/** Whether a backup is still what was replaced. If not, someone saved into it while the step was under way. */
export const backupIntact = Effect.fnUntraced(function* (fs: Files, step: Step) {
  if (!leavesBackup(step)) return true
  const path = backupOf(step)
  if (!(yield* holds(fs, { path }, step.before))) return false
  return step.before.kind !== "folder" || (yield* fs.list(path)).length === 0
})

/** Fails unless the backups of steps that have just been applied are intact. */
export const recheck = Effect.fnUntraced(function* ({ fs, contents }: Transaction, steps: ReadonlyArray<Step>) {
  const backedUp = steps.filter(leavesBackup)
  const intact = yield* SideBySide.forEach(backedUp, (step) =>
    step.before.kind === "file" ? stillHolds(fs, backupOf(step), step.before, contents) : backupIntact(fs, step),
  )
  const saved = backedUp[intact.indexOf(false)]
  if (saved !== undefined) return yield* conflict(saved)
})

/** Whether a step adds, removes or replaces a name, as against changing a file in place. */
export const changesNames = (step: Step): step is NameStep =>
  !isTail(step) && step.kind !== "setMode" && step.kind !== "overwrite"

/** Makes the names of the steps' scratch files durable, and those of their targets too if asked. */
export const syncFolders = (fs: Files, steps: ReadonlyArray<Step>, which: "scratch" | "all") => {
  const folders = new Set<string>()
  for (const step of steps) {
    if (!changesNames(step)) continue
    folders.add(dirname(step.scratch))
    if (which === "all") folders.add(dirname(step.path))
  }
  return together([...folders].map((folder) => ignoreReasons(fs.syncFolder(folder), "NotFound", "NotAFolder", "Loop")))
}

/** Makes the changes inside a folder durable, while it still has the name by which the steps know it. */
export const syncInside = ({ fs, steps }: Transaction, step: NameStep) =>
  syncFolders(fs, movesFolder(step) ? steps.filter(({ path }) => isWithin(step.path, dirname(path))) : [], "all")

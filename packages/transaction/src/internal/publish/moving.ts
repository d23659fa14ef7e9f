/**
 * The steps of a rename, and taking them back. What moves is first parked under a scratch name, by `lift` from the
 * workspace or by `fetch` from the state folder. Then `land` gives it its new name, or `keep` takes it to the state
 * folder. So any renames can go together, even a swap. Between disks the second half copies, and what is parked goes
 * only after the commit.
 */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { basename, dirname, join } from "node:path"
import { Conflict, type StateError } from "../../TransactionError.ts"
import type { NameStep } from "../formats.ts"
import { isRealFolder, look, sameFile } from "../inspect.ts"
import type { Leftover } from "../leftover.ts"
import { parkedOf, stageOf } from "../scratch.ts"
import { placeOfDeleted } from "../state/deleted.ts"
import { makeFolders } from "../state/folder.ts"
import { copyTree, digestOf, type Place, removeTree, tryRename } from "../trees.ts"
import * as Layered from "./layered.ts"
import type { Transaction } from "./transaction.ts"

type Undoing = Effect.fn.Return<Leftover | void, Failure | StateError>

const storeOf = ({ workspace }: Transaction, { kept }: NameStep) => placeOfDeleted(workspace, kept?.id ?? "")

const exists = ({ fs, path }: Place) => Effect.map(fs.stat(path), (info) => info !== undefined)

const syncParent = ({ fs, path }: Place) => fs.syncFolder(dirname(path))

/** Renames or else copies, by way of `stage`, so that `to` is never half there. */
const transfer = Effect.fnUntraced(function* (tx: Transaction, step: NameStep, from: Place, to: Place, stage: string) {
  if (yield* tryRename(from, to)) return
  // Recovery tells a copy by its original, whose name must therefore last.
  yield* syncParent(from)
  for (const { tail, ...modes } of yield* copyTree(from, { ...to, path: stage })) {
    tx.narrowed?.push({ path: step.path + tail, ...modes })
  }
  yield* to.fs.rename(stage, to.path)
})

export const lift = ({ fs, narrowed }: Transaction, step: NameStep) =>
  Layered.rename(fs, step.path, parkedOf(step), narrowed)

export const fetch = (tx: Transaction, step: NameStep) =>
  transfer(tx, step, storeOf(tx, step), { fs: tx.fs, path: parkedOf(step) }, stageOf(step))

/** Linking never replaces a file that has appeared. Anything else has to look first. */
export const land = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const [{ fs }, parked, { path }] = [tx, parkedOf(step), step]
  if ((yield* fs.stat(parked))?.kind === "file" && (yield* Effect.isSuccess(fs.link(parked, path)))) return
  if ((yield* fs.stat(path)) !== undefined) return yield* new Conflict({ paths: [path] })
  yield* transfer(tx, step, { fs, path: parked }, { fs, path }, stageOf(step))
})

/** Without a checkpoint, it stays parked and goes with the other scratch files. */
export const keep = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const store = storeOf(tx, step)
  // A rewind that had to copy it back has left it there.
  if (tx.entry === undefined || (yield* exists(store))) return
  const stage = `${store.path}.tmp`
  yield* makeFolders(store.fs, dirname(store.path))
  yield* removeTree({ ...store, path: stage })
  yield* transfer(tx, step, { fs: tx.fs, path: parkedOf(step) }, store, stage)
  yield* syncParent(store)
})

/** It joins a folder that has its old name. What someone else has taken the place of gets a name beside that. */
export const unlift = Effect.fnUntraced(function* ({ fs }: Transaction, step: NameStep): Undoing {
  const [path, parked] = [step.path, parkedOf(step)]
  const [waiting, found] = [yield* look(fs, { path: parked }), yield* look(fs, { path })]
  if (waiting === undefined) return undefined
  if (sameFile(waiting, found)) return yield* fs.remove(parked)
  if (found === undefined && (yield* isRealFolder(fs, dirname(path)))) return yield* fs.rename(parked, path)
  if (found?.kind === "folder" && waiting.kind === "folder") yield* Layered.pour(fs, parked, path)
  if ((yield* fs.stat(parked)) === undefined) return undefined
  const savedAt = join(dirname(parked), `${basename(path).slice(0, 60)}${basename(step.scratch)}`)
  yield* fs.rename(parked, savedAt)
  return { path, state: "foreign", savedAt }
})

export const unfetch = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const [store, parked] = [storeOf(tx, step), { fs: tx.fs, path: parkedOf(step) }]
  if ((yield* look(tx.fs, parked)) === undefined || (yield* exists(store))) return undefined
  yield* transfer(tx, step, parked, store, `${store.path}.tmp`)
  return yield* syncParent(store)
})

/** A copy that is left in the state folder goes when that is next pruned. */
export const unkeep = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const [store, parked] = [storeOf(tx, step), { fs: tx.fs, path: parkedOf(step) }]
  if ((yield* exists(parked)) || !(yield* exists(store))) return undefined
  const found = yield* look(tx.fs, step)
  const isStillThere = found !== undefined && found.identity === step.identity
  return isStillThere ? undefined : yield* Effect.asVoid(tryRename(store, parked))
})

/** What was written into it meanwhile goes back with it, unless it came from the state folder or is a copy. */
export const unland = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Undoing {
  const { fs } = tx
  const [{ path, source, kept }, parked] = [step, parkedOf(step)]
  const [found, waiting] = [yield* look(fs, step), yield* look(fs, { path: parked })]
  if (found === undefined) return undefined
  const foreign: Leftover = { path, state: "foreign" }
  if (waiting === undefined) {
    // A disk may number its files anew when it is mounted again, or not at all.
    const hasLeft =
      source === undefined
        ? (yield* digestOf({ fs, path })) === kept?.digest
        : step.occupant === undefined && (yield* look(fs, { path: source, exact: step.exact })) === undefined
    const isOurs = hasLeft || (kept === undefined && found.identity !== undefined && found.identity === step.identity)
    if (!isOurs) return kept && foreign
    yield* fs.rename(path, parked)
  } else if (kept !== undefined && (yield* digestOf({ fs, path })) !== kept.digest) return foreign
  else if (sameFile(found, waiting)) yield* fs.remove(path)
  else if ((yield* digestOf({ fs, path })) !== (yield* digestOf({ fs, path: parked }))) return foreign
  else yield* Effect.andThen(removeTree({ fs, path: stageOf(step) }), fs.rename(path, stageOf(step)))
  return yield* fs.syncFolder(dirname(path))
})

/** Taking compensated steps back, after a failure or after a crash. It goes by what the names hold. */
import { load } from "@emend/fs-service/FileState"
import { type Failure, hasModes } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import type { StateError } from "../../../TransactionError.ts"
import { sameBytes, startsWith } from "../../bytes.ts"
import { ignoreReasons } from "../../effects.ts"
import { type NameStep, type Step, summarise } from "../../formats.ts"
import { sameSummary } from "../../history/entry.ts"
import type { Leftover } from "../../leftover.ts"
import { save } from "../../state/folder.ts"
import { modeOf } from "../modes.ts"
import { contentOf, foreign, type Undone } from "../rollback.ts"
import type { Transaction } from "../transaction.ts"
import { contentAt, isOfFolder, isState, isUnanswered, kindAt, sameButForLayout, send, writesAmong } from "./names.ts"

type Restoring = Effect.fn.Return<Leftover | undefined, Failure | StateError>

/** For a name that holds its old content, if the step took its mode away. */
const restoreMode = Effect.fnUntraced(function* ({ fs }: Transaction, { path, before, after }: NameStep): Restoring {
  const mode = modeOf(before)
  const isTaken = after.kind === "absent" || (modeOf(after) ?? mode) !== mode
  if (mode === undefined || !isTaken || (yield* fs.stat(path))?.mode === mode) return undefined
  return hasModes(fs.capabilities) ? yield* Effect.as(fs.setMode(path, mode), undefined) : { path, state: "otherMode" }
})

const restoreFolder = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Restoring {
  const { fs } = tx
  const { path, before } = step
  const found = yield* kindAt(fs, path)
  if (before.kind !== "folder") {
    if (found === "folder") yield* ignoreReasons(fs.removeFolder(path), "NotEmpty")
    return undefined
  }
  if (found === "absent") yield* fs.makeFolder(path, before.mode)
  return found === "absent" || found === "folder" ? yield* restoreMode(tx, step) : yield* foreign(tx, path)
})

const restoreName = Effect.fnUntraced(function* (
  tx: Transaction,
  { path, after }: NameStep,
  source: string,
): Restoring {
  const { fs } = tx
  const [found, old] = [yield* load(fs, path), yield* kindAt(fs, source)]
  if (found.kind === "absent" && old !== "absent") return undefined
  if (old === "absent" && sameSummary(summarise(found), after))
    return yield* Effect.as(fs.rename(path, source), undefined)
  return yield* foreign(tx, path, yield* contentOf(tx, after))
})

const restoreFile = Effect.fnUntraced(function* (tx: Transaction, step: NameStep): Restoring {
  const { fs } = tx
  const { state } = tx.workspace
  const { path, before, after } = step
  const { readBack, failed } = tx.reached.get(step) ?? {}
  const found = yield* contentAt(fs, path)
  if (isState(fs, found, before)) return yield* restoreMode(tx, step)
  const old = yield* contentOf(tx, before)
  const written = yield* contentOf(tx, after)
  const certain =
    isState(fs, found, after) || (found !== undefined && readBack !== undefined && sameBytes(found, readBack))
  // A write that failed, as on a full disk, may have left its beginning.
  const isCutShort = failed && found !== undefined && written !== undefined && startsWith(written, found)
  const likely = isCutShort || (readBack === undefined && written !== undefined && sameButForLayout(found, written))
  if (!(certain || likely) || (before.kind === "file" && old === undefined)) return yield* foreign(tx, path, old)
  // A new file cannot be taken back where nothing can be removed, and trying again later would not help.
  if (old === undefined && !fs.capabilities.remove) return { path, state: "changed" }
  if (!certain && found !== undefined) yield* save(state, path, found)
  yield* send(tx, path, old, found === undefined ? modeOf(before) : undefined)
  const restored = yield* contentAt(fs, path)
  if (isState(fs, restored, before)) return yield* restoreMode(tx, step)
  const reformatted = old !== undefined && sameButForLayout(restored, old)
  return { path, state: reformatted ? "reformatted" : "changed", savedAt: old && (yield* save(state, path, old)) }
})

const restore = (tx: Transaction, step: NameStep) => {
  if (step.source !== undefined) return restoreName(tx, step, step.source)
  return isOfFolder(step) ? restoreFolder(tx, step) : restoreFile(tx, step)
}

/** Reports a file that could not be restored, with a copy of its original if one can be made. */
export const unrestored = (
  tx: Transaction,
  { path, before }: NameStep,
  state: "unknown" | "changed",
): Effect.Effect<Leftover> =>
  contentOf(tx, before).pipe(
    Effect.flatMap((old) => (old === undefined ? Effect.succeed(undefined) : save(tx.workspace.state, path, old))),
    Effect.orElseSucceed(() => undefined),
    Effect.map((savedAt) => ({ path, state, savedAt })),
  )

/** For files that are out of reach: saves their originals for a person. */
export const abandon = (tx: Transaction): Effect.Effect<ReadonlyArray<Leftover>, StateError> =>
  Effect.forEach(
    writesAmong(tx.steps),
    Effect.fnUntraced(function* ({ path, before }) {
      const old = yield* contentOf(tx, before)
      return { path, state: "changed", savedAt: old && (yield* save(tx.workspace.state, path, old)) } satisfies Leftover
    }),
  )

/** Restores what still holds emend's text, last first, and verifies each. */
export const undo = Effect.fnUntraced(function* (
  tx: Transaction,
  steps: ReadonlyArray<Step>,
): Effect.fn.Return<Undone> {
  const leftovers: Array<Leftover> = []
  let failure: Undone["failure"]
  for (const step of writesAmong(steps).toReversed()) {
    const result = yield* Effect.result(restore(tx, step))
    if (result._tag === "Failure") {
      failure ??= result.failure
      leftovers.push(yield* unrestored(tx, step, isUnanswered(result.failure) ? "unknown" : "changed"))
    } else if (result.success !== undefined) leftovers.push(result.success)
  }
  return { leftovers, failure }
})

/**
 * Publishing where files can only be read and written, as in an editor: write each, read it back, and on a failure
 * restore in reverse order what still holds emend's text. The originals are in the state folder before the first write.
 */
import * as FileState from "@emend/fs-service/FileState"
import { type Failure, FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import { Conflict, RollbackFailed, type StateError } from "../../TransactionError.ts"
import { sameBytes, view } from "../bytes.ts"
import { cancelPoint, failedAs, together, unless } from "../effects.ts"
import { isTail, type Keepsake, type NameStep, type Step, summarise, type Summary } from "../formats.ts"
import type { Leftover } from "../leftover.ts"
import { stemOf } from "../scratch.ts"
import { type Files, save } from "../state/folder.ts"
import { afterCommit, commit, reasonOf, type Run } from "./journaled.ts"
import { contentOf, foreign, type Scene, type Undone } from "./rollback.ts"
import { bytesOf } from "./steps.ts"

/** Files as they were read back, where that differs from what was written. */
export type Rewritten = Map<string, FileState.File>

const NOTHING = new Uint8Array()

const readText = (fs: Files, path: string) => unless(fs.readFile(path), "NotFound")

/** Some editors read a missing file as empty, so the two cannot be told apart. */
const isState = (found: Uint8Array | undefined, state: Summary) =>
  state.kind === "file" ? FileState.hashOf(found ?? NOTHING) === state.hash : !found?.length

/** Drops what formatters add, remove and exchange. It only ever judges an editor's answer to emend's own write. */
const substance = (bytes: Uint8Array) =>
  view(bytes)
    .toString()
    .replace(/[\s;,()]/g, "")
    .replace(/'/g, '"')

const sameButForLayout = (found: Uint8Array | undefined, written: Uint8Array) =>
  found !== undefined && (sameBytes(found, written) || substance(found) === substance(written))

/** Only whole files can be written here, so a change at the end of one becomes a replacement. */
export const wholeFiles = (fs: Files, changes: ChangeSet): Effect.Effect<ReadonlyArray<Replace>, Failure | Conflict> =>
  Effect.forEach(
    changes,
    Effect.fnUntraced(function* (change) {
      if (change.kind === "replace") return change
      const { path } = change
      const old = yield* readText(fs, path)
      if (old === undefined || (change.kind === "retract" && !sameBytes(old.subarray(change.at), change.bytes))) {
        return yield* new Conflict({ paths: [path] })
      }
      const bytes = change.kind === "append" ? Buffer.concat([old, change.bytes]) : old.subarray(0, change.at)
      return { kind: "replace", path, before: FileState.file(old), after: FileState.file(bytes) } satisfies Replace
    }),
  )

export const stepsOf = (id: string, changes: ReadonlyArray<Replace>): ReadonlyArray<NameStep> =>
  changes.map(({ path, before, after }, index) => ({
    kind: "overwrite",
    path,
    before: summarise(before),
    after: summarise(after),
    scratch: stemOf(dirname(path), id, index),
  }))

/** Editors make missing parents themselves. Other layers are asked to, once they have missed one. */
const withParents = (fs: Files, path: string, make: Effect.Effect<void, Failure>): Effect.Effect<void, Failure> =>
  Effect.catch(make, (failure) => {
    const parent = dirname(path)
    if (!failedAs(failure, "NotFound") || parent === path) return Effect.fail(failure)
    const made = Effect.mapError(withParents(fs, parent, fs.makeFolder(parent)), () => failure)
    return Effect.andThen(made, make)
  })

/** Writes a file, or removes it if there is no content. */
const send = (fs: Files, path: string, bytes: Uint8Array | undefined) =>
  bytes === undefined ? fs.remove(path) : withParents(fs, path, fs.writeFile(path, bytes, { sync: true }))

const isUnanswered = (error: unknown) => error instanceof FileSystemError && error.reason === "Unanswered"

const restore = Effect.fnUntraced(function* (
  scene: Scene,
  { path, before, after }: NameStep,
  readBack: Uint8Array | undefined,
): Effect.fn.Return<Leftover | undefined, Failure | StateError> {
  const { fs, state } = scene
  const found = yield* readText(fs, path)
  if (isState(found, before)) return undefined
  const old = yield* contentOf(scene, before)
  const written = yield* contentOf(scene, after)
  const certain = isState(found, after) || (found !== undefined && readBack !== undefined && sameBytes(found, readBack))
  const likely = readBack === undefined && written !== undefined && sameButForLayout(found, written)
  if (!(certain || likely) || (before.kind === "file" && old === undefined)) return yield* foreign(state, path, old)
  // A new file cannot be taken back where nothing can be removed, and trying again later would not help.
  if (old === undefined && !fs.capabilities.remove) return { path, state: "changed" }
  if (!certain && found !== undefined) yield* save(state, path, found)
  yield* send(fs, path, old)
  const restored = yield* readText(fs, path)
  if (isState(restored, before)) return undefined
  const reformatted = old !== undefined && sameButForLayout(restored, old)
  return { path, state: reformatted ? "reformatted" : "changed", savedAt: old && (yield* save(state, path, old)) }
})

/** Reports a file that could not be restored, with a copy of its original if one can be made. */
const unrestored = (scene: Scene, { path, before }: NameStep, state: "unknown" | "changed"): Effect.Effect<Leftover> =>
  contentOf(scene, before).pipe(
    Effect.flatMap((old) => (old === undefined ? Effect.succeed(undefined) : save(scene.state, path, old))),
    Effect.orElseSucceed(() => undefined),
    Effect.map((savedAt) => ({ path, state, savedAt })),
  )

/** For files that are out of reach: saves their originals for a person. */
export const abandon = (
  scene: Scene,
  steps: ReadonlyArray<NameStep>,
): Effect.Effect<ReadonlyArray<Leftover>, StateError> =>
  Effect.forEach(
    steps,
    Effect.fnUntraced(function* ({ path, before }) {
      const old = yield* contentOf(scene, before)
      return { path, state: "changed", savedAt: old && (yield* save(scene.state, path, old)) } satisfies Leftover
    }),
  )

/** Restores what still holds emend's text, last first, and verifies each. */
export const undo = Effect.fnUntraced(function* (
  scene: Scene,
  steps: ReadonlyArray<Step>,
  readBacks?: ReadonlyMap<string, Uint8Array>,
): Effect.fn.Return<Undone> {
  const leftovers: Array<Leftover> = []
  let failure: Undone["failure"]
  for (const step of steps.toReversed()) {
    if (isTail(step)) continue
    const result = yield* Effect.result(restore(scene, step, readBacks?.get(step.path)))
    if (result._tag === "Failure") {
      failure ??= result.failure
      leftovers.push(yield* unrestored(scene, step, isUnanswered(result.failure) ? "unknown" : "changed"))
    } else if (result.success !== undefined) leftovers.push(result.success)
  }
  return { leftovers, failure }
})

/** Runs the transaction. `revise` puts by what really landed, if an editor's formatter altered it. */
export const publish = (run: Run<NameStep>, revise: (rewritten: Rewritten) => Effect.Effect<Keepsake, StateError>) => {
  const { fs, state, steps, journal, contents } = run
  const reached: Array<NameStep> = []
  const readBacks = new Map<string, Uint8Array>()
  const rewritten: Rewritten = new Map()
  let inFlight: NameStep | undefined
  let mismatch: string | undefined

  const verify = Effect.fnUntraced(function* ({ path, before }: NameStep) {
    if (!isState(yield* readText(fs, path), before)) return yield* new Conflict({ paths: [path] })
  })

  const write = Effect.fnUntraced(function* (step: NameStep) {
    const { path, before, after } = step
    const bytes = after.kind === "file" ? bytesOf(contents, after) : undefined
    reached.push((inFlight = step))
    yield* send(fs, path, bytes)
    inFlight = undefined
    const found = yield* readText(fs, path)
    if (isState(found, after)) return void readBacks.set(path, found ?? NOTHING)
    if (found === undefined || bytes === undefined || !sameButForLayout(found, bytes)) {
      if (!isState(found, before)) {
        mismatch = `${path} reads back differently from what was written: the editor or a person changed it.`
        return yield* new Conflict({ paths: [path] })
      }
      return yield* new FileSystemError({
        reason: "Other",
        operation: "write",
        path,
        detail: "it reads back unchanged",
      })
    }
    readBacks.set(path, found)
    rewritten.set(path, FileState.file(found))
  })

  const attempt = Effect.gen(function* () {
    yield* together([run.journal.sync, ...run.storing])
    // With several files, one that is stale should stop the first write, and none may be trusted for long.
    if (steps.length > 1) yield* Effect.forEach(steps, verify, { discard: true })
    for (const step of steps) {
      yield* verify(step)
      yield* cancelPoint
      yield* write(step)
    }
    const revised = rewritten.size > 0 ? yield* revise(rewritten) : undefined
    yield* commit(run, journal.mark([{ mark: "committed", revised }], { sync: true }))
    return { rewritten, warnings: yield* afterCommit(journal.mark([{ mark: "ended" }])) }
  })

  const abort = Effect.fnUntraced(function* (cause: Cause.Cause<Effect.Error<typeof attempt>>) {
    const error = Cause.squash(cause)
    if (error instanceof RollbackFailed) return yield* error
    const scene: Scene = { fs, state, content: (hash) => Effect.succeed(contents.get(hash)), live: true }
    // A write without an answer may still land, so restoring that file now would prove nothing.
    const doubtful = isUnanswered(error) ? inFlight : undefined
    const undone = yield* undo(
      scene,
      reached.filter((step) => step !== doubtful),
      readBacks,
    )
    const files = [...(doubtful ? [yield* unrestored(scene, doubtful, "unknown")] : []), ...undone.leftovers]
    if (doubtful === undefined && undone.failure === undefined) yield* Effect.ignore(journal.erase)
    return yield* files.length === 0
      ? Effect.failCause(cause)
      : new RollbackFailed({ files, detail: mismatch ?? reasonOf(cause) })
  })

  return Effect.catchCause(attempt, abort)
}

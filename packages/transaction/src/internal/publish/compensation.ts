/**
 * Publishing where files can only be read and written, as in an editor: write each, read it back, and on a failure
 * restore in reverse order what still holds emend's text. The originals are in the state folder before the first write.
 */
import * as FileState from "@emend/fs-service/FileState"
import { type Failure, FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { dirname } from "node:path"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import { Conflict, RollbackFailed, type StateError } from "../../TransactionError.ts"
import { sameBytes, view } from "../bytes.ts"
import { cancelPoint, failedAs, together, ignoreReasons } from "../effects.ts"
import { isTail, type NameStep, type Recorded, type Step, summarise, type Summary } from "../formats.ts"
import { bytesOf, contentsOf, loadBefore, replacementOf, storedContentOf, withoutMode } from "../history/entry.ts"
import type { Leftover } from "../leftover.ts"
import { stemOf } from "../scratch.ts"
import * as Content from "../state/content.ts"
import { type Files, save } from "../state/folder.ts"
import { contentOf, foreign, type Undone } from "./rollback.ts"
import { commit, reasonOf, type Rewritten, Strategy } from "./strategy.ts"
import type { Plan, Transaction } from "./transaction.ts"

const NOTHING = new Uint8Array()

const readText = (fs: Files, path: string) => ignoreReasons(fs.readFile(path), "NotFound")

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
const wholeFiles = (fs: Files, changes: ChangeSet): Effect.Effect<ReadonlyArray<Replace>, Failure | Conflict> =>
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

const plan = Effect.fnUntraced(function* (fs: Files, id: string, changes: ChangeSet) {
  const whole = (yield* wholeFiles(fs, changes)).map((change) =>
    fs.capabilities.bytes
      ? change
      : { ...change, before: withoutMode(change.before), after: withoutMode(change.after) },
  )
  const steps = whole.map(({ path, before, after }, index): NameStep => ({
    kind: "overwrite",
    path,
    before: summarise(before),
    after: summarise(after),
    scratch: stemOf(dirname(path), id, index),
  }))
  const recorded = whole.map((change) => replacementOf(change))
  return { method: "compensated", steps, recorded, contents: contentsOf(whole) } satisfies Plan
})

const writesAmong = (steps: Iterable<Step>) => [...steps].flatMap((step) => (isTail(step) ? [] : [step]))

/** One that fails may have been made all the same. */
const makeFolder = ({ fs, madeFolders }: Transaction, path: string) =>
  Effect.matchEffect(fs.makeFolder(path), {
    onSuccess: () => Effect.sync(() => void madeFolders.push(path)),
    onFailure: (failure) => {
      if (failedAs(failure, "Other")) madeFolders.push(path)
      return Effect.fail(failure)
    },
  })

/** Editors make missing parents themselves. Other layers are asked to, once they have missed one. */
const withParents = (tx: Transaction, path: string, make: Effect.Effect<void, Failure>): Effect.Effect<void, Failure> =>
  Effect.catch(make, (failure) => {
    const parent = dirname(path)
    if (!failedAs(failure, "NotFound") || parent === path) return Effect.fail(failure)
    const made = Effect.catchTag(withParents(tx, parent, makeFolder(tx, parent)), "Unsupported", () =>
      Effect.fail(failure),
    )
    return Effect.andThen(made, make)
  })

/** Writes a file, or removes it if there is no content. */
const send = (tx: Transaction, path: string, bytes: Uint8Array | undefined) =>
  bytes === undefined ? tx.fs.remove(path) : withParents(tx, path, tx.fs.writeFile(path, bytes, { sync: true }))

const isUnanswered = (error: unknown) => error instanceof FileSystemError && error.reason === "Unanswered"

const restore = Effect.fnUntraced(function* (
  tx: Transaction,
  step: NameStep,
): Effect.fn.Return<Leftover | undefined, Failure | StateError> {
  const { fs } = tx
  const { state } = tx.workspace
  const { path, before, after } = step
  const readBack = tx.reached.get(step)?.readBack
  const found = yield* readText(fs, path)
  if (isState(found, before)) return undefined
  const old = yield* contentOf(tx, before)
  const written = yield* contentOf(tx, after)
  const certain = isState(found, after) || (found !== undefined && readBack !== undefined && sameBytes(found, readBack))
  const likely = readBack === undefined && written !== undefined && sameButForLayout(found, written)
  if (!(certain || likely) || (before.kind === "file" && old === undefined)) return yield* foreign(tx, path, old)
  // A new file cannot be taken back where nothing can be removed, and trying again later would not help.
  if (old === undefined && !fs.capabilities.remove) return { path, state: "changed" }
  if (!certain && found !== undefined) yield* save(state, path, found)
  yield* send(tx, path, old)
  const restored = yield* readText(fs, path)
  if (isState(restored, before)) return undefined
  const reformatted = old !== undefined && sameButForLayout(restored, old)
  return { path, state: reformatted ? "reformatted" : "changed", savedAt: old && (yield* save(state, path, old)) }
})

/** Reports a file that could not be restored, with a copy of its original if one can be made. */
const unrestored = (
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

const verify = Effect.fnUntraced(function* (fs: Files, { path, before }: NameStep) {
  if (!isState(yield* readText(fs, path), before)) return yield* new Conflict({ paths: [path] })
})

/** Gives the file as it was read back, if a formatter has altered it. */
const write = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const { fs, contents, reached } = tx
  const { path, before, after } = step
  const bytes = after.kind === "file" ? bytesOf(contents, after) : undefined
  reached.set(step, {})
  yield* Effect.tapError(send(tx, path, bytes), (failure) =>
    Effect.sync(() => reached.set(step, { unanswered: isUnanswered(failure) })),
  )
  const found = yield* readText(fs, path)
  const exact = isState(found, after)
  if (exact || (bytes !== undefined && sameButForLayout(found, bytes))) {
    reached.set(step, { readBack: found ?? NOTHING })
    return exact ? undefined : FileState.file(found ?? NOTHING)
  }
  if (!isState(found, before)) return yield* new Conflict({ paths: [path] })
  return yield* new FileSystemError({ reason: "Other", operation: "write", path, detail: "it reads back unchanged" })
})

/** Stores what really landed, and gives the history entry that says so. */
const revise = Effect.fnUntraced(function* (tx: Transaction, rewritten: Rewritten) {
  if (tx.entry === undefined || rewritten.size === 0) return undefined
  const contents = new Map(tx.contents)
  const changes: Array<Recorded> = []
  for (const change of tx.entry.changes) {
    const after = rewritten.get(change.path)
    if (after !== undefined && change.kind === "replace") {
      contents.set(after.hash, after.bytes)
      changes.push(replacementOf({ ...change, before: yield* loadBefore(tx.content, change), after }))
    } else changes.push(change)
  }
  const entry = { ...tx.entry, changes }
  const { inline, stored } = storedContentOf(entry, [], contents)
  yield* Content.put(tx.workspace, stored)
  return { entry, inline }
})

export const layer = Layer.succeed(Strategy)({
  plan,

  stage: Effect.fnUntraced(function* ({ fs, steps, journal, storing }) {
    yield* together([journal.sync, ...storing])
    // With several files, one that is stale should stop the first write, and none may be trusted for long.
    if (steps.length > 1) for (const step of writesAmong(steps)) yield* verify(fs, step)
  }),

  apply: Effect.fnUntraced(function* (tx) {
    const rewritten = new Map<string, FileState.File>()
    for (const step of writesAmong(tx.steps)) {
      yield* verify(tx.fs, step)
      yield* cancelPoint
      const altered = yield* write(tx, step)
      if (altered !== undefined) rewritten.set(step.path, altered)
    }
    yield* commit(tx, yield* revise(tx, rewritten))
    return rewritten
  }),

  tidy: ({ journal }) => journal.mark([{ mark: "ended" }]),

  rollBack: Effect.fnUntraced(function* (tx, cause) {
    const reached = writesAmong(tx.reached.keys())
    // A write without an answer may still land, so restoring that file now would prove nothing.
    const doubtful = reached.find((step) => tx.reached.get(step)?.unanswered)
    const undone = yield* undo(tx, doubtful ? reached.slice(0, -1) : reached)
    const files = [...(doubtful ? [yield* unrestored(tx, doubtful, "unknown")] : []), ...undone.leftovers]
    // A folder that is not empty refuses to go.
    for (const path of doubtful ? [] : tx.madeFolders.toReversed()) yield* Effect.ignore(tx.fs.removeFolder(path))
    if (doubtful === undefined && undone.failure === undefined) yield* Effect.ignore(tx.journal.erase)
    if (files.length === 0) return
    const error = Cause.squash(cause)
    const last = reached.at(-1)?.path
    const detail =
      error instanceof Conflict && error.paths[0] === last
        ? `${last} reads back differently from what was written: the editor or a person changed it.`
        : reasonOf(cause)
    return yield* new RollbackFailed({ files, detail })
  }),
})

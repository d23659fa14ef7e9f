/**
 * Publishing where files cannot be staged, as in an editor: write each, read it back, and on a failure
 * restore in reverse order what still holds emend's text. The originals are in the state folder before the first write.
 */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { isUtf8 } from "node:buffer"
import { Conflict, RollbackFailed } from "../../TransactionError.ts"
import { cancelPoint, together } from "../effects.ts"
import { type NameStep, type Recorded, summarise } from "../formats.ts"
import { bytesOf, loadBefore, replacementOf, sameSummary, storedContentOf } from "../history/entry.ts"
import * as Content from "../state/content.ts"
import type { Files } from "../state/folder.ts"
import {
  contentAt,
  isOfFolder,
  isState,
  isUnanswered,
  kindAt,
  NOTHING,
  sameButForLayout,
  send,
  writesAmong,
} from "./compensation/names.ts"
import { plan } from "./compensation/plan.ts"
import { undo, unrestored } from "./compensation/undo.ts"
import { modeOf } from "./modes.ts"
import { commit, reasonOf, type Rewritten, Strategy } from "./strategy.ts"
import type { Transaction } from "./transaction.ts"

const verify = Effect.fnUntraced(function* (fs: Files, step: NameStep) {
  const { path, before } = step
  const fits = isOfFolder(step)
    ? ((yield* kindAt(fs, path)) === "folder") === (before.kind === "folder")
    : isState(fs, yield* contentAt(fs, path), before)
  if (!fits) return yield* new Conflict({ paths: [path] })
})

/** What is renamed has its new content by then. */
const verifySource = Effect.fnUntraced(function* (fs: Files, { source, after }: NameStep) {
  if (source === undefined || sameSummary(summarise(yield* FileState.load(fs, source)), after)) return
  return yield* new Conflict({ paths: [source] })
})

const request = (tx: Transaction, step: NameStep, bytes: Uint8Array | undefined) => {
  const { fs } = tx
  const { path, before, after, source } = step
  if (source !== undefined) return fs.rename(source, path)
  const mode = modeOf(after) === modeOf(before) ? undefined : modeOf(after)
  if (!isOfFolder(step)) return send(tx, path, bytes, mode)
  if (after.kind === "absent") return fs.removeFolder(path)
  if (before.kind === "absent") return fs.makeFolder(path, mode)
  return mode === undefined ? Effect.void : fs.setMode(path, mode)
}

/** Gives the file as it was read back, if a formatter has altered it. */
const write = Effect.fnUntraced(function* (tx: Transaction, step: NameStep) {
  const { fs, contents, reached } = tx
  const { path, before, after } = step
  const bytes = after.kind === "file" ? bytesOf(contents, after) : undefined
  reached.set(step, {})
  yield* Effect.tapError(request(tx, step, bytes), (failure) =>
    Effect.sync(() => reached.set(step, { failed: true, unanswered: isUnanswered(failure) })),
  )
  if (isOfFolder(step) || step.source !== undefined) return undefined
  const found = yield* contentAt(fs, path)
  const exact = isState(fs, found, after)
  if (exact || (bytes !== undefined && sameButForLayout(found, bytes))) {
    reached.set(step, { readBack: found ?? NOTHING })
    if (exact) return undefined
    if (isUtf8(bytes ?? NOTHING)) return FileState.file(found ?? NOTHING)
    // It was no formatter: the layer has stored the bytes as text.
    return yield* new Unsupported({ operation: "write binary content to", path })
  }
  if (!isState(fs, found, before)) return yield* new Conflict({ paths: [path] })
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
      yield* verifySource(tx.fs, step)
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

/** Finishes or takes back one transaction that a crash or a failed rollback left. */
import { type Failure, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { RollbackFailed, type StateError } from "../TransactionError.ts"
import { isTail, type Step } from "./formats.ts"
import { holds, look, sameFile } from "./inspect.ts"
import type { Leftover } from "./leftover.ts"
import * as Compensation from "./publish/compensation/undo.ts"
import { cleanUp, stillStaged, undo } from "./publish/rollback.ts"
import { backupIntact, syncFolders } from "./publish/steps.ts"
import { canStage } from "./publish/support.ts"
import type { Transaction } from "./publish/transaction.ts"
import { backupOf } from "./scratch.ts"
import * as Content from "./state/content.ts"
import type * as Folder from "./state/folder.ts"
import * as JournalFile from "./state/journal.ts"
import type { JournalRecord } from "./state/journalText.ts"

export interface Resolved {
  readonly completed: boolean
  readonly leftovers: ReadonlyArray<Leftover>
  /** The paths of a change that may have been seen in effect, and are now as they were before it. */
  readonly restored?: ReadonlyArray<string>
}

/** Where a lone step stands. The tree decides, since its marks are not synced. */
const phaseOfLone = Effect.fnUntraced(function* (fs: Folder.Files, step: Step | undefined) {
  if (step === undefined || isTail(step)) return "begun"
  if ((yield* stillStaged(fs, step)) || (yield* holds(fs, step, step.before))) return "begun"
  const backup = yield* look(fs, { path: backupOf(step) })
  if (sameFile(backup, yield* look(fs, step))) return "begun"
  // Without scratch files, a target in neither state may well have been changed, reported and then edited again.
  return backup === undefined || (yield* backupIntact(fs, step)) ? "committed" : "started"
})

/** An editor's unfinished change is in its own buffers, whatever this machine's disk has under the same paths. */
export const isOutOfReach = (fs: Folder.Files, { method, shared, phase }: JournalRecord) =>
  method === "compensated" && phase !== "committed" && !shared && fs.capabilities.shared

export const resolve = Effect.fn("Transactions.recover")(function* (
  fs: Folder.Files,
  workspace: Folder.Workspace,
  transaction: JournalRecord,
  size: number,
): Effect.fn.Return<Resolved, Failure | StateError | RollbackFailed> {
  const { method, steps, roots, phase: marked } = transaction
  if (method !== "compensated" && !canStage(fs.capabilities)) {
    const operation = "finish an interrupted change, as `emend recover` can, in"
    return yield* new Unsupported({ operation, path: roots[0] ?? "" })
  }
  const journal = JournalFile.resume(workspace, transaction.offset, size)
  // A killed process may have written a mark without syncing it, and what follows relies on it.
  yield* journal.sync
  const phase = method === "lone" && marked === "begun" ? yield* phaseOfLone(fs, steps[0]) : marked
  if (phase === "committed") {
    yield* syncFolders(fs, method === "lone" ? steps : [], "all")
    yield* cleanUp(fs, steps)
    yield* journal.mark(marked === "committed" ? [{ mark: "ended" }] : [{ mark: "committed" }, { mark: "ended" }])
    return { completed: true, leftovers: [] }
  }
  const content = Content.lookup(workspace, transaction.inline)
  const unknown = { contents: new Map(), reached: new Map(), madeFolders: [], storing: [] }
  const tx: Transaction = { fs, workspace, method, steps, journal, content, live: false, ...unknown }
  if (isOutOfReach(fs, transaction)) {
    const leftovers = yield* Compensation.abandon(tx)
    return yield* Effect.as(journal.erase, { completed: false, leftovers })
  }
  const { leftovers, failure } = yield* method === "compensated"
    ? Compensation.undo(tx, steps)
    : undo(tx, phase === "started" ? steps : [])
  if (failure !== undefined) return yield* new RollbackFailed({ files: leftovers, detail: failure.message })
  yield* cleanUp(fs, steps)
  yield* journal.erase
  const left = new Set(leftovers.map(({ path }) => path))
  const reached = method === "compensated" || phase === "started" ? steps : []
  return { completed: false, leftovers, restored: reached.map(({ path }) => path).filter((path) => !left.has(path)) }
})

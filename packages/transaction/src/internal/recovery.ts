/** Finishes what a crash or a failed rollback left in the journals. */
import { type Failure, Unsupported } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { RollbackFailed, type StateError } from "../TransactionError.ts"
import { view } from "./bytes.ts"
import { Header, isTail, parse, type Step } from "./formats.ts"
import { holds, isRealFolder, look, sameFile } from "./inspect.ts"
import type { Leftover } from "./leftover.ts"
import * as Compensation from "./publish/compensation.ts"
import { cleanUp, stillStaged, undo } from "./publish/rollback.ts"
import { backupIntact, syncFolders } from "./publish/steps.ts"
import { canStage } from "./publish/support.ts"
import type { Transaction } from "./publish/transaction.ts"
import { backupOf } from "./scratch.ts"
import * as Content from "./state/content.ts"
import * as Folder from "./state/folder.ts"
import * as JournalFile from "./state/journal.ts"
import type { Journal, JournalRecord } from "./state/journalText.ts"

export interface Resolved {
  readonly completed: boolean
  readonly leftovers: ReadonlyArray<Leftover>
  /** The paths of a change that may have been seen in effect, and are now as they were before it. */
  readonly restored?: ReadonlyArray<string>
}

/** What recovery found to do. */
export interface Recovery {
  /** Interrupted transactions that were taken back. */
  readonly rolledBack: number
  /** Committed transactions that only had to be tidied up. */
  readonly completed: number
  /** Files that held someone's later work, and where the other version of each is saved, if there is one. */
  readonly kept: ReadonlyArray<Leftover>
}

/** How much a settled journal holds. */
export interface Load {
  readonly count: number
  readonly weight: number
}

/** A settled journal, and its length in bytes. */
interface Settled extends Load {
  readonly size: number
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
const isOutOfReach = (fs: Folder.Files, { method, shared, phase }: JournalRecord) =>
  method === "compensated" && phase !== "committed" && !shared && fs.capabilities.shared

const resolve = Effect.fn("Transactions.recover")(function* (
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
  const unknown = { contents: new Map(), reached: new Map(), storing: [] }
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

const unfinished = ({ transactions }: Journal) => transactions.find(({ phase }) => phase !== "ended")

const loadOf = ({ transactions, size }: Journal): Settled => ({
  size,
  count: transactions.length,
  weight: transactions.reduce((sum, { weight }) => sum + weight, 0),
})

/** Recovery for the workspace `own`, whose files are on `fs`. All but `isNeeded` need the publishing lock. */
export const make = (fs: Folder.Files, own: Folder.Workspace, roots: ReadonlyArray<string>) => {
  const { state } = own
  /** The journals last seen settled, so that checking one again is a single `stat`. */
  const settled = new Map<string, { readonly stamp: string; readonly load: Settled }>()
  const empty: Settled = { size: 0, count: 0, weight: 0 }
  /** `run` found every journal settled, and nobody else has had the lock since. */
  let undisturbed = false
  /** We have begun a transaction that is not known to have ended. */
  let unfinishedOwn = false

  const stat = (workspace: Folder.Workspace) =>
    Effect.map(Folder.inState(state.fs.stat(workspace.journal)), (info) => ({
      size: info?.size ?? 0,
      stamp: `${info?.identity}:${info?.size}:${info?.modified}`,
    }))

  /** What a journal holds, or `undefined` if it is not settled. Only our own, which we append to, is read whole. */
  const check = Effect.fnUntraced(function* (workspace: Folder.Workspace) {
    const { size, stamp } = yield* stat(workspace)
    if (size === 0) return empty
    const known = settled.get(workspace.key)
    if (known?.stamp === stamp) return known.load
    let load: Settled | undefined
    if (workspace.key !== own.key) load = (yield* JournalFile.endsSettled(workspace, size)) ? empty : undefined
    else {
      const journal = yield* Effect.orElseSucceed(JournalFile.read(workspace), () => undefined)
      if (journal?.transactions.length && !journal.torn && unfinished(journal) === undefined) load = loadOf(journal)
    }
    if (load !== undefined) settled.set(workspace.key, { stamp, load })
    return load
  })

  /** Another workspace's files can be reached only if they are this machine's, and its root is there. */
  const canReach = ({ method, shared, roots: [root = ""] }: JournalRecord) =>
    method !== "compensated" && shared && fs.capabilities.shared && canStage(fs.capabilities)
      ? isRealFolder(fs, root)
      : Effect.succeed(false)

  /** What is out of reach waits for a session that can reach it, until the journal is `needed` for another change. */
  const repair = Effect.fnUntraced(function* (workspace: Folder.Workspace, needed: boolean) {
    const journal = yield* JournalFile.read(workspace)
    const transaction = unfinished(journal)
    const size = journal.transactions.length === 0 ? 0 : journal.size
    if (journal.torn || size < journal.size) yield* Folder.inState(state.fs.truncate(workspace.journal, size))
    if (transaction === undefined || (workspace.key !== own.key && !(yield* canReach(transaction)))) return []
    if (!needed && isOutOfReach(fs, transaction)) return []
    return [yield* resolve(fs, workspace, transaction, size)]
  })

  /** Whether a journal that cannot be resolved is about files that we might change. */
  const concerns = Effect.fnUntraced(function* (workspace: Folder.Workspace, paths: ReadonlyArray<string>) {
    if (workspace.key === own.key) return true
    const [first = ""] = view((yield* Folder.read(state.fs, workspace.journal)) ?? new Uint8Array())
      .toString()
      .split("\n", 1)
    const journal = yield* Effect.orElseSucceed(JournalFile.read(workspace), () => undefined)
    const steps = (journal && unfinished(journal)?.steps) ?? []
    const theirs = [parse(Header, first)?.root ?? [], steps.map(({ path }) => path)].flat()
    return [...roots, ...paths].some((ours) => theirs.some((path) => isWithin(ours, path) || isWithin(path, ours)))
  })

  const all = Effect.map(JournalFile.keys(state), (keys) => {
    for (const key of settled.keys()) if (!keys.includes(key)) settled.delete(key)
    return keys.map((key) => (key === own.key ? own : Folder.workspaceAt(state, key)))
  })

  return {
    isNeeded: Effect.gen(function* () {
      for (const workspace of yield* all) if ((yield* check(workspace)) === undefined) return true
      return false
    }),

    /** Whether `run` may find something to do. Only a holder of the lock writes to a journal. */
    needsRecovery: () => !undisturbed || unfinishedOwn,

    /** Notes that someone else has had the lock. */
    disturb: () => void (undisturbed = false),

    /** Resolves every journal, since roots can nest. `paths` are about to be changed. */
    run: Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
      const outcomes: Array<Resolved> = []
      let allSettled = true
      undisturbed = false
      for (const workspace of yield* all) {
        if ((yield* check(workspace)) !== undefined) continue
        allSettled = false
        const result = yield* Effect.result(repair(workspace, paths.length > 0))
        if (result._tag === "Success") outcomes.push(...result.success)
        else if (yield* concerns(workspace, paths)) return yield* result.failure
      }
      undisturbed = allSettled
      unfinishedOwn = false
      return outcomes
    }),

    /** Makes sure that our own journal can take another transaction, and says how much it holds. */
    ready: Effect.suspend(() => {
      unfinishedOwn = true
      return Effect.flatMap(check(own), (load) =>
        load ? Effect.succeed(load) : Effect.andThen(repair(own, true), Effect.map(JournalFile.read(own), loadOf)),
      )
    }),

    /** Notes that we have just ended a transaction, which saves reading the journal before the next. */
    remember: ({ count, weight }: Load) =>
      Effect.map(stat(own), ({ size, stamp }) => {
        settled.set(own.key, { stamp, load: { size, count, weight } })
        unfinishedOwn = false
      }),
  }
}

/** The life of a transaction, and the service that says how each part of it is done. */
import type { File } from "@emend/fs-service/FileState"
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { ChangeSet } from "../../ChangeSet.ts"
import { Conflict, RollbackFailed, type StateError } from "../../TransactionError.ts"
import type { StoredContent } from "../formats.ts"
import type { Files } from "../state/folder.ts"
import type { OwnerRefused } from "./steps.ts"
import type { Plan, Transaction } from "./transaction.ts"

/** The files that an editor's formatter altered, as they were read back. */
export type Rewritten = ReadonlyMap<string, File>

/** A way to publish: by renaming, or by compensation. All of it runs uninterruptibly, but for its cancel points. */
export class Strategy extends Context.Service<
  Strategy,
  {
    /** Changes nothing. The files of the owners in `keptInPlace` must not be replaced. Missing parents get `parentMode`. */
    plan(
      fs: Files,
      id: string,
      changes: ChangeSet,
      keptInPlace: ReadonlySet<string>,
      parentMode?: number,
    ): Effect.Effect<Plan, Failure | Conflict>
    /** Does all that can be done without touching a target. */
    stage(tx: Transaction): Effect.Effect<void, Failure | StateError | Conflict | OwnerRefused>
    /** Changes the targets, and commits. */
    apply(tx: Transaction): Effect.Effect<Rewritten, Failure | StateError | Conflict | OwnerRefused | RollbackFailed>
    /** Ends a transaction that is committed. */
    tidy(tx: Transaction): Effect.Effect<void, Failure | StateError>
    /** Ends one that is not. */
    rollBack(tx: Transaction, cause: Cause.Cause<unknown>): Effect.Effect<void, RollbackFailed>
  }
>()("@emend/transaction/Strategy") {}

export const reasonOf = (cause: Cause.Cause<unknown>): string => {
  const error = Cause.squash(cause)
  // Its own message goes on to say that nothing was changed.
  if (error instanceof Conflict) return `Someone else changed ${error.paths.join(", ")} meanwhile.`
  return error instanceof Error && !Cause.hasInterruptsOnly(cause) ? error.message : "It was cancelled."
}

/** Marks the commit. If that fails, the mark may be on disk all the same, so it must go before anything is undone. */
export const commit = ({ journal, steps }: Transaction, revised?: StoredContent) =>
  Effect.tapError(journal.mark([{ mark: "committed", revised }], { sync: true }), ({ message }) => {
    const files = steps.map(({ path }) => ({ path, state: "changed" as const }))
    return Effect.mapError(journal.unmark, () => new RollbackFailed({ files, detail: message }))
  })

const isRollbackFailure = (reason: Cause.Reason<unknown>) =>
  Cause.isFailReason(reason) && reason.error instanceof RollbackFailed

/** Handlers see a cause's first error, and every other error says that nothing was changed. */
const rollbackFailureFirst = <E>({ reasons }: Cause.Cause<E>) =>
  Cause.fromReasons(reasons.toSorted((a, b) => Number(isRollbackFailure(b)) - Number(isRollbackFailure(a))))

/** Runs a transaction to its end. One that is committed but not `tidied` is left to recovery. */
export const run = Effect.fnUntraced(function* <T extends Transaction>(
  strategy: Strategy["Service"],
  begin: Effect.Effect<T, StateError>,
) {
  let tidied = false
  const landed = yield* Effect.acquireUseRelease(
    begin,
    (tx) => Effect.all({ tx: Effect.as(strategy.stage(tx), tx), rewritten: strategy.apply(tx) }),
    (tx, exit) => {
      if (Exit.isSuccess(exit)) return Effect.map(Effect.isSuccess(strategy.tidy(tx)), (ok) => void (tidied = ok))
      // Nobody knows whether the commit mark is on the disk, so only recovery can decide.
      return exit.cause.reasons.some(isRollbackFailure) ? Effect.void : strategy.rollBack(tx, exit.cause)
    },
  ).pipe(Effect.catchCause((cause) => Effect.failCause(rollbackFailureFirst(cause))))
  return { ...landed, tidied }
})

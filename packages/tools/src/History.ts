/** The checkpoints, for people and hosts. The model has the `rewind` tool. */
import type { HistoryError, NoCheckpoint, ReversalError } from "@emend/transaction/TransactionError"
import type { Checkpoint } from "@emend/transaction/Transactions"
import type * as Effect from "effect/Effect"
import type { ChangeResult } from "./Result.ts"
import type { ChangeError, Denied, NotApproved, PathError } from "./ToolError.ts"

/** Which checkpoints an operation covers. */
export interface Reach {
  /** Every session of the workspace, and not only this one. */
  readonly allSessions?: boolean | undefined
}

/** What to undo: by default the latest checkpoint. */
export interface Rewind extends Reach {
  /** Everything back to and including this checkpoint. */
  readonly to?: string | undefined
  readonly paths?: ReadonlyArray<string> | undefined
  /** Other people's later changes are checkpointed and then replaced. */
  readonly force?: boolean | undefined
}

/** A session's view of the checkpoints. */
export interface History {
  /** Newest first. */
  list(
    options?: Reach & { readonly limit?: number | undefined },
  ): Effect.Effect<ReadonlyArray<Checkpoint>, HistoryError>
  /** What one checkpoint changed; by default the latest. */
  diff(
    options?: Reach & { readonly checkpoint?: string | undefined },
  ): Effect.Effect<ChangeResult, HistoryError | NoCheckpoint | Denied | NotApproved>
  rewind(options?: Rewind): Effect.Effect<ChangeResult, ReversalError | PathError | ChangeError>
  /** Reverses the latest rewind. */
  redo(options?: Reach & Pick<Rewind, "force">): Effect.Effect<ChangeResult, ReversalError | ChangeError>
}

/** The checkpoints, for people and hosts. The model has the `diff` and `rewind` tools. */
import type { HistoryError, NoCheckpoint, ReversalError } from "@emend/transaction/TransactionError"
import type { Checkpoint } from "@emend/transaction/Transactions"
import type * as Effect from "effect/Effect"
import type { ChangeResult } from "./Result.ts"
import type { ChangeError, Denied, InvalidInput, NotApproved, PathError } from "./ToolError.ts"

/** Which checkpoints an operation covers. */
export interface Reach {
  /** Every session of the workspace, and not only this one. */
  readonly allSessions?: boolean | undefined
}

/** What to undo: by default the latest checkpoint. */
export interface Rewind extends Reach {
  /** Everything back to and including this checkpoint. */
  readonly to?: string | undefined
  /** This checkpoint alone, keeping the later ones. */
  readonly only?: string | undefined
  readonly paths?: ReadonlyArray<string> | undefined
  /** Other people's changes that cannot be kept are checkpointed and then replaced. */
  readonly force?: boolean | undefined
}

/** What to list. */
export interface Listing extends Reach {
  readonly limit?: number | undefined
  /** Count each checkpoint's added and removed lines, which takes loading its content. */
  readonly lines?: boolean | undefined
}

/** What to show: by default the latest checkpoint. */
export interface Review extends Reach {
  readonly checkpoint?: string | undefined
  /** What is in effect of this checkpoint and all after it, without other people's changes. */
  readonly since?: string | undefined
  readonly paths?: ReadonlyArray<string> | undefined
}

type ReviewError = HistoryError | NoCheckpoint | PathError | InvalidInput | Denied | NotApproved

/** A session's view of the checkpoints. */
export interface History {
  /** Newest first. */
  list(options?: Listing): Effect.Effect<ReadonlyArray<Checkpoint>, HistoryError>
  diff(options?: Review): Effect.Effect<ChangeResult, ReviewError>
  /** The same changes as a patch that `git apply` takes. Its files keep their encodings, so it is bytes. */
  patch(options?: Review): Effect.Effect<Uint8Array, ReviewError>
  rewind(options?: Rewind): Effect.Effect<ChangeResult, ReversalError | PathError | InvalidInput | ChangeError>
  /** Reverses the latest rewind. */
  redo(options?: Reach & Pick<Rewind, "force">): Effect.Effect<ChangeResult, ReversalError | ChangeError>
}

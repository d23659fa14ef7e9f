/** What a host knows about one tool call that the model's input does not say. */
import type { RollbackFailed } from "@emend/transaction/TransactionError"
import * as Context from "effect/Context"
import type { Ask } from "./ports/Approval.ts"
import type { ChangeResult } from "./Result.ts"

/** Facts and choices for one call. */
export interface Options {
  /** Changes with one message id share a checkpoint. */
  readonly messageId?: string | undefined
  /** The host's id for this call, passed on in approval requests. `outcome` knows the call by it. */
  readonly callId?: string | undefined
  /** Where relative paths in this call start, if not at the root. Absolute. */
  readonly folder?: string | undefined
  /** Plan, format and guard, but change nothing. */
  readonly dryRun?: boolean | undefined
  /** Asks in place of the `Approval` port, for protocols that tie a question to its request. */
  readonly ask?: Ask | undefined
  /** Told now and then while a change to many files runs. `done` only grows, to a total that is not known. */
  readonly onProgress?: ((progress: { readonly done: number; readonly message: string }) => void) | undefined
  /** Told as soon as a change is committed. A host that interrupts the call learns from this that it was too late. */
  readonly onCommit?: ((result: ChangeResult) => void) | undefined
  /** Told if a change failed and could not be taken back, which an interruption would otherwise hide. */
  readonly onRollbackFailed?: ((error: RollbackFailed) => void) | undefined
}

/** Provide it around a call: `Effect.provideService(emend.edit(input), Call, { messageId })`. */
export const Call = Context.Reference<Options>("@emend/tools/Call", { defaultValue: () => ({}) })

/** How a transaction, a recovery or a rewind can fail. After all of them but `RollbackFailed`, nothing has changed. */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Schema from "effect/Schema"
import { describeLeftover, Leftover } from "./internal/leftover.ts"
import { listed } from "./internal/listed.ts"
import { Holder } from "./internal/locks/claim.ts"

/** A target is no longer what the change was planned from, or the history has moved on. Plan again. */
export class Conflict extends Schema.TaggedError<Conflict>()("Conflict", {
  paths: Schema.Array(Schema.String),
}) {
  override get message(): string {
    const what = this.paths.length > 0 ? listed(this.paths) : "the history"
    return `Someone else changed ${what} meanwhile. Nothing was changed; look again, then retry.`
  }
}

/** A change failed and could not be taken back completely. Files that are not listed are as they were before it. */
export class RollbackFailed extends Schema.TaggedError<RollbackFailed>()("RollbackFailed", {
  files: Schema.Array(Leftover),
  /** Why the change was being taken back. */
  detail: Schema.String,
}) {
  override get message(): string {
    const files = this.files.map(describeLeftover)
    const next = this.files.some(({ state }) => state === "changed" || state === "unknown")
      ? "Remove the cause. The next change or recovery then tries again to take it back; read these files after that."
      : "Read these files again before going on."
    return `The change failed and was not fully taken back. ${this.detail}\n${listed(files, "\n")}\n${next}`
  }
}

/** Another change held a lock for longer than this one was allowed to wait. */
export class LockTimeout extends Schema.TaggedError<LockTimeout>()("LockTimeout", {
  path: Schema.String,
  timeoutMs: Schema.Number,
  /** Absent if it is an earlier version of emend, which does not say. */
  holder: Schema.optional(Holder),
}) {
  override get message(): string {
    const { holder, path, timeoutMs } = this
    const who = holder
      ? `process ${holder.pid} on ${holder.host}, which is working in ${holder.workspace}`
      : `an earlier version of emend, which holds ${path}`
    const stale = holder?.claim === undefined ? "" : ` If it has ended already, delete ${holder.claim}.`
    return `Waited ${timeoutMs} ms for ${who}. Nothing was changed; try again, or end that process if it is stuck.${stale}`
  }
}

/** The state folder cannot be used. */
export class StateError extends Schema.TaggedError<StateError>()("StateError", {
  /**
   * `unusable`: an operation failed. `damaged`: a file is not what emend wrote. `lost`: checkpointed content is missing
   * or altered. `newer`: a later version wrote it.
   */
  reason: Schema.Literals(["unusable", "damaged", "lost", "newer"]),
  path: Schema.String,
  /** A sentence that says what is wrong. */
  detail: Schema.String,
  cause: Schema.optional(Schema.Defect()),
}) {
  override get message(): string {
    const elsewhere = "or set EMEND_STATE_DIR to another folder."
    switch (this.reason) {
      case "unusable":
        return `emend cannot use its state folder. ${this.detail} Mend that, ${elsewhere}`
      case "damaged":
        return `emend's state is damaged at ${this.path}. ${this.detail} Move that file away, ${elsewhere}`
      case "lost":
        return `${this.detail} So that change can be neither shown nor undone; rewind other paths only, or change the file directly.`
      case "newer":
        return `${this.path} was written by a later version of emend. ${this.detail} Upgrade emend, ${elsewhere}`
    }
  }
}

/** A journal cannot be trusted, so it is not acted on, and its workspace takes no changes until it is dealt with. */
export class DamagedJournal extends Schema.TaggedError<DamagedJournal>()("DamagedJournal", {
  path: Schema.String,
  /** A clause that says what is wrong. */
  detail: Schema.String,
}) {
  override get message(): string {
    return `The journal ${this.path} is damaged: ${this.detail}. emend will not act on it, and makes no changes in its workspace while it is there. Check the workspace for a half-applied change (old content is in files named .emend-*.old.tmp), then move the journal away. The newest checkpoints are kept in it, and go with it.`
  }
}

/** There is no checkpoint to show, rewind or redo. */
export class NoCheckpoint extends Schema.TaggedError<NoCheckpoint>()("NoCheckpoint", {
  action: Schema.Literals(["show", "rewind", "redo"]),
  /**
   * `none`: there is none to act on. `elsewhere`: none in the paths that were given. `unknown` and `ambiguous`: `id`
   * names none, or several. `pruned`: the history no longer holds `id`, or a change that the rewind would have to pass.
   */
  reason: Schema.Literals(["none", "elsewhere", "unknown", "ambiguous", "pruned"]),
  /** The id that was asked for. */
  id: Schema.optional(Schema.String),
  /** The newest checkpoints that could have been meant. */
  known: Schema.Array(Schema.Struct({ id: Schema.String, tools: Schema.Array(Schema.String) })),
}) {
  override get message(): string {
    const known = listed(this.known.map(({ id, tools }) => `${id} (${tools.join(", ")})`))
    if (this.reason === "ambiguous") return `Several checkpoints start with "${this.id}". Name one: ${known}.`
    if (this.reason === "unknown") return `There is no checkpoint "${this.id}".${known && ` The newest: ${known}.`}`
    if (this.reason === "pruned") {
      const what = `Checkpoint ${this.id} was pruned from the history, for its age or to stay within limits.checkpoint_bytes`
      if (this.action === "show") return `${what}, so it cannot be shown.`
      const next = known && ` Older ones that can still be rewound alone, or in paths that it left alone: ${known}.`
      return `${what}. It cannot be undone, and a rewind does not pass over it. Nothing was changed.${next}`
    }
    if (this.reason === "elsewhere") return "There is nothing to rewind in those paths. Check them, or leave them out."
    if (this.action === "redo") return "There is nothing to redo: redo only reverses a rewind."
    if (this.action === "show") return "There is no checkpoint yet: every change made through emend leaves one."
    return `There is nothing to rewind${this.id === undefined ? "" : `: ${this.id} is already undone`}.`
  }
}

/** Other changes to these files cannot be kept apart from those to be undone or redone. */
export class RewindConflict extends Schema.TaggedError<RewindConflict>()("RewindConflict", {
  action: Schema.Literals(["rewind", "redo"]),
  paths: Schema.Array(Schema.String),
  /** False if not even force would help, as when a log that was appended to has been rotated away. */
  forcible: Schema.Boolean,
  /** The lines at which the changes overlap or touch, as they are now, where they may be shown. */
  lines: Schema.optional(Schema.String),
  /** What the host calls `force`. */
  option: Schema.optional(Schema.String),
}) {
  override get message(): string {
    const others = this.action === "rewind" ? ", or rewind other paths only" : ""
    const { option = "`force`" } = this
    const force = this.forcible
      ? `A person can pass ${option}, which checkpoints the present content first.`
      : `${option} would not help.`
    return `This ${this.action} would lose what someone else, or a checkpoint that stays, has since changed in ${listed(this.paths)}. Nothing was changed. Edit the files instead${others}. ${force}${this.lines ? `\n${this.lines}` : ""}`
  }
}

/** How taking the lock, or recovering, can fail. */
export type LockError = Failure | RollbackFailed | LockTimeout | StateError | DamagedJournal

/** How publishing under the lock can fail. */
export type PublishError = Failure | Conflict | RollbackFailed | StateError | DamagedJournal

/** How reading the history can fail. */
export type HistoryError = StateError | DamagedJournal

/** How planning a rewind or a redo can fail. */
export type ReversalError = HistoryError | Failure | NoCheckpoint | RewindConflict

/** Any failure of this package. */
export type TransactionError = LockError | PublishError | ReversalError

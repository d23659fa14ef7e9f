/**
 * Publishes change sets all or nothing, keeps a checkpoint of each, and plans the change sets that take them back.
 * docs/safety.md gives the guarantees and their limits.
 */
import type { File } from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Scope } from "effect/Scope"
import type { ChangeSet } from "./ChangeSet.ts"
import type { Reversal } from "./internal/formats.ts"
import * as History from "./internal/history/history.ts"
import type { Leftover } from "./internal/leftover.ts"
import * as Publisher from "./internal/publisher.ts"
import * as Folder from "./internal/state/folder.ts"
import { DEFAULT_TIMEOUT_MS } from "./internal/state/locks.ts"
import { StateStore } from "./StateStore.ts"
import type { TransactionError } from "./TransactionError.ts"

export { supports } from "./internal/publish/support.ts"
export { isScratchName } from "./internal/scratch.ts"

/** How one workspace's changes are published and kept. */
export interface Options {
  /** Real paths. The first is the workspace, to which the history belongs. */
  readonly roots: ReadonlyArray<string>
  /** Whether a change fails if it cannot be checkpointed (the default), goes ahead, or is never checkpointed. */
  readonly checkpoints?: "required" | "best-effort" | "off" | undefined
  /** How long a change waits for the lock. Default 30,000. */
  readonly lockTimeoutMs?: number | undefined
  /** How many checkpoints older than a day a session may have, counting from its newest. Default 100. */
  readonly checkpointsKept?: number | undefined
  /** The cap on the workspace's history and checkpointed content. Default 1 GiB. */
  readonly checkpointBytes?: number | undefined
  /** After how many idle days a session's checkpoints and records are removed. Default 30. */
  readonly sessionIdleDays?: number | undefined
}

/** What a rewind or a redo does to the history. Pass it from the plan to `publish`. */
export interface HistoryEffect {
  readonly kind: "rewind" | "redo"
  readonly reverses: ReadonlyArray<Reversal>
  /** It replaces someone else's work, and so is a checkpoint itself. */
  readonly forced: boolean
  /** The newest entry when the plan was made. */
  readonly head: string | undefined
}

/** Who makes a change. Changes with one session and message share a checkpoint. */
export interface About {
  readonly session: string
  readonly message?: string | undefined
  readonly tool: string
  readonly effect?: HistoryEffect | undefined
}

/** A change that has been committed. */
export interface Published {
  /** Absent if checkpoints are off, none could be made, or there was nothing to change. */
  readonly checkpoint: string | undefined
  readonly warnings: ReadonlyArray<string>
  /** The files that an editor's formatter altered, as they were read back. */
  readonly rewritten: ReadonlyMap<string, File>
}

/**
 * Publishes one transaction. It can be cancelled until it starts to change the workspace, even in an uninterruptible
 * region, and from then on runs to its end. So a caller that must learn the outcome runs it uninterruptibly.
 */
export type Publish = (changes: ChangeSet, about: About) => Effect.Effect<Published, TransactionError>

/** What recovery found to do. */
export interface Recovery {
  /** Interrupted transactions that were taken back. */
  readonly rolledBack: number
  /** Committed transactions that only had to be tidied up. */
  readonly completed: number
  /** Files that held someone's later work, and where the other version of each is saved, if there is one. */
  readonly kept: ReadonlyArray<Leftover>
}

/** The changes of one message, or of one call without a message id. */
export interface Checkpoint {
  readonly id: string
  readonly session: string
  readonly message?: string | undefined
  /** Of its last change, in milliseconds since 1970. */
  readonly time: number
  readonly tools: ReadonlyArray<string>
  /** Whether all of it has been rewound. */
  readonly undone: boolean
  /** Whether some of it has, but not all. */
  readonly partlyUndone: boolean
  /** A folder that was moved or removed stands for all that went with it. */
  readonly files: ReadonlyArray<{
    readonly path: string
    readonly kind: "added" | "changed" | "removed" | "moved"
    /** Where a moved file was. */
    readonly from?: string | undefined
  }>
}

/** Limits a request to one session's checkpoints. Without `session` it covers the whole workspace. */
export interface Whose {
  readonly session?: string | undefined
}

/** A rewind or a redo, ready to publish with its `effect`, even if its changes have cancelled out. */
export interface Reversing {
  readonly changes: ChangeSet
  /** The checkpoints that it undoes or brings back, newest first. */
  readonly checkpoints: ReadonlyArray<string>
  /** Whether it covers only part of them. */
  readonly partial: boolean
  readonly effect: HistoryEffect
}

/** The only way in which emend changes a workspace. Reading the history takes no lock. */
export class Transactions extends Context.Service<
  Transactions,
  {
    /**
     * Excludes other changes to the roots and to `paths` until the scope closes, and recovers what a crash left there.
     * Using `publish` after that is a defect.
     */
    lock(paths: ReadonlyArray<string>): Effect.Effect<{ readonly publish: Publish }, TransactionError, Scope>
    /** Takes the lock that excludes all other changes, recovers what a crash left, and runs `body` to change `paths`. */
    locked<A, E, R>(
      paths: ReadonlyArray<string>,
      body: (publish: Publish) => Effect.Effect<A, E, R>,
    ): Effect.Effect<A, E | TransactionError, R>
    /** Finishes or takes back interrupted transactions. With none, it takes no lock and creates nothing. */
    readonly recover: Effect.Effect<Recovery, TransactionError>
    /** Newest first. */
    history(
      filter: Whose & { readonly limit?: number | undefined },
    ): Effect.Effect<ReadonlyArray<Checkpoint>, TransactionError>
    /**
     * What a checkpoint changed, by default the latest that is in effect. `id` may also be the start of an id, or a
     * message id. It is for showing: a path comes twice if someone else changed it between two of the changes.
     */
    changesOf(
      id: string | undefined,
      filter: Whose,
    ): Effect.Effect<{ readonly checkpoint: Checkpoint; readonly changes: ChangeSet }, TransactionError>
    /** Plans to undo the latest checkpoint, or all back to and including `to`, in these absolute `paths` if given. */
    planRewind(
      request: Whose & {
        readonly to?: string | undefined
        readonly paths?: ReadonlyArray<string> | undefined
        readonly force?: boolean | undefined
      },
    ): Effect.Effect<Reversing, TransactionError>
    /** Plans to reverse the latest rewind that is still in effect. */
    planRedo(request: Whose & { readonly force?: boolean | undefined }): Effect.Effect<Reversing, TransactionError>
  }
>()("@emend/transaction/Transactions") {
  /** Transactions on the given file system. Share one instance among all the sessions of a workspace. */
  static layer(options: Options): Layer.Layer<Transactions, never, FileSystemService | StateStore> {
    return Layer.effect(Transactions, make(options))
  }
}

const make = Effect.fnUntraced(function* (options: Options) {
  const fs = yield* FileSystemService
  const store = yield* StateStore
  const [root, ...others] = options.roots
  if (root === undefined) return yield* Effect.die(new Error("Transactions need at least one root."))
  // A journal on disk for files that end with this process would later be recovered against the wrong files.
  const state = fs.capabilities.persistent || store.folder === undefined ? store.storage : yield* Folder.inMemory
  const workspace = Folder.workspaceAt(state, Folder.keyOf(root))
  const retention = {
    checkpoints: options.checkpointsKept ?? 100,
    bytes: options.checkpointBytes ?? 1024 ** 3,
    idleDays: options.sessionIdleDays ?? 30,
  }
  const publisher = Publisher.make(
    { fs, workspace, roots: [root, ...others], retention },
    { checkpoints: options.checkpoints, lockTimeoutMs: options.lockTimeoutMs ?? DEFAULT_TIMEOUT_MS },
  )
  return Transactions.of({ ...publisher, ...History.make(fs, workspace) })
})

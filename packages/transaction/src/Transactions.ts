/**
 * Publishes change sets all or nothing, keeps a checkpoint of each, and plans the change sets that take them back.
 * docs/safety.md gives the guarantees and their limits.
 */
import { FileSystemService, type Unsupported } from "@emend/fs-service/FileSystemService"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Scope } from "effect/Scope"
import type { ChangeSet } from "./ChangeSet.ts"
import { madeBy } from "./internal/history/calls.ts"
import * as History from "./internal/history/history.ts"
import { DEFAULT_TIMEOUT_MS } from "./internal/locks/locks.ts"
import type { Publish } from "./internal/publish.ts"
import * as Compensation from "./internal/publish/compensation.ts"
import * as Renaming from "./internal/publish/renaming.ts"
import { canStage } from "./internal/publish/support.ts"
import * as Publisher from "./internal/publisher.ts"
import type { Recovery } from "./internal/recovery.ts"
import * as Folder from "./internal/state/folder.ts"
import { workspaceOf } from "./internal/state/users.ts"
import * as Tracking from "./internal/tracking/tracker.ts"
import { StateStore } from "./StateStore.ts"
import type { Tracker } from "./Tracking.ts"
import type { HistoryError, LockError } from "./TransactionError.ts"

export type { About, HistoryEffect } from "./internal/history/entry.ts"
export type { Reversing } from "./internal/history/history.ts"
export type { Merge } from "./internal/history/merging.ts"
export type { Checkpoint } from "./internal/history/timeline.ts"
export { mergeStates } from "./internal/history/merging.ts"
export { canStage, supports } from "./internal/publish/support.ts"
export type { Publish, Published } from "./internal/publish.ts"
export type { Recovery } from "./internal/recovery.ts"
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

/** The only way in which emend changes a workspace. Reading the history takes no lock. */
export class Transactions extends Context.Service<
  Transactions,
  History.Questions & {
    /**
     * Excludes other changes to the first root and to `paths` until the scope closes, and recovers what a crash left.
     * Publishing any other path is a `Conflict`, and publishing after the scope has closed is a defect.
     */
    lock(paths: ReadonlyArray<string>): Effect.Effect<{ readonly publish: Publish }, LockError, Scope>
    /** Fails as publishing would, if these changes cannot be made to the files as they are. It changes nothing. */
    rehearse(changes: ChangeSet): Effect.Effect<void, Unsupported>
    /** What the call with this `About.call` did, if it changed anything. */
    madeBy(call: string): Effect.Effect<{ readonly checkpoint: string | undefined } | undefined, HistoryError>
    /** Finishes or takes back interrupted transactions. With none, it takes no lock and creates nothing. */
    readonly recover: Effect.Effect<Recovery, LockError>
    /** The same without waiting for a lock, so it leaves whatever another process may still be working on. */
    readonly tryRecover: Effect.Effect<Recovery, LockError>
    /** Records what other programs change. */
    readonly tracker: Tracker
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
  const workspace = yield* workspaceOf(state, root, fs.identity)
  const retention = {
    checkpoints: options.checkpointsKept ?? 100,
    bytes: options.checkpointBytes ?? 1024 ** 3,
    idleDays: options.sessionIdleDays ?? 30,
  }
  const publishing = {
    fs,
    workspace,
    roots: [root, ...others],
    retention,
    checkpoints: options.checkpoints ?? "required",
    lockTimeoutMs: options.lockTimeoutMs ?? DEFAULT_TIMEOUT_MS,
  } as const
  const publisher = yield* Publisher.make(publishing).pipe(
    Effect.provide(canStage(fs.capabilities) ? Renaming.layer : Compensation.layer),
  )
  return Transactions.of({
    ...publisher,
    tracker: Tracking.make(publishing, publisher.lock),
    ...History.make(fs, workspace, root),
    madeBy: (call) => madeBy(workspace, call),
  })
})

/** Builds the services that are bound to a file system. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import { StateStore } from "@emend/transaction/StateStore"
import { Transactions } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import type { FullSettings } from "./defaults.ts"
import type { Storage } from "./workspace.ts"

export interface StorageServices {
  readonly state: StateStore["Service"]
  readonly spawner: ChildProcessSpawner["Service"]
}

export const makeStorage = Effect.fnUntraced(function* (
  fs: Storage["fs"],
  roots: ReadonlyArray<string>,
  { search, checkpoints, limits }: FullSettings,
  { state, spawner }: StorageServices,
) {
  const layer = Layer.merge(
    Search.layer({ ...search, timeoutMs: limits.search_timeout_ms }),
    Transactions.layer({
      roots,
      checkpoints,
      lockTimeoutMs: limits.lock_timeout_ms,
      checkpointsKept: limits.checkpoints_kept,
      checkpointBytes: limits.checkpoint_bytes,
      sessionIdleDays: limits.session_idle_days,
    }),
  )
  const given = Context.make(FileSystemService, fs).pipe(
    Context.add(StateStore, state),
    Context.add(ChildProcessSpawner, spawner),
  )
  // Fresh, or a draft would be handed the instances that are bound to the disk.
  const built = yield* Effect.provideContext(Layer.build(Layer.fresh(layer)), given)
  return { fs, search: Context.get(built, Search), transactions: Context.get(built, Transactions) } satisfies Storage
})

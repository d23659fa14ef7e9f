/** The services of the packages below, set up from the workspace's settings. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { type LayerOptions, Search } from "@emend/search/Search"
import { StateStore } from "@emend/transaction/StateStore"
import { Transactions } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Workspace } from "./workspace.ts"

/** Files that name no identity cannot be told from others at the same paths, so their state is theirs alone. */
export const stateLayer = Layer.unwrap(
  FileSystemService.useSync(({ identity, capabilities: { persistent, shared } }) =>
    persistent && (shared || identity !== undefined) ? StateStore.layer() : StateStore.layerMemory,
  ),
)

export const searchLayer = (over?: LayerOptions["over"]) =>
  Layer.unwrap(
    Workspace.useSync(({ settings: { search, limits } }) =>
      Search.layer({ ...search, over, timeoutMs: limits.search_timeout_ms }),
    ),
  )

export const transactionsLayer = Layer.unwrap(
  Effect.map(Workspace, ({ boundaries, settings: { checkpoints, limits } }) =>
    Transactions.layer({
      roots: boundaries.roots,
      checkpoints,
      lockTimeoutMs: limits.lock_timeout_ms,
      checkpointsKept: limits.checkpoints_kept,
      checkpointBytes: limits.checkpoint_bytes,
      sessionIdleDays: limits.session_idle_days,
    }),
  ),
)

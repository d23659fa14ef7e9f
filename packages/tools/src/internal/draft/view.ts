/** The workspace as a draft sees it: an overlay, with search and publishing of its own. */
import * as FileState from "@emend/fs-service/FileState"
import * as OverlayFileSystem from "@emend/fs-service/OverlayFileSystem"
import { StateStore } from "@emend/transaction/StateStore"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Stale, type ToolError } from "../../ToolError.ts"
import { makeStorage, type StorageServices } from "../storage.ts"
import type { Workspace } from "../workspace.ts"
import type { Changes } from "./format.ts"
import { makeLineage } from "./lineage.ts"
import { rebased } from "./underneath.ts"

export const outdated = (paths: ReadonlyArray<string>, { display }: Workspace) =>
  new Stale({
    paths: paths.map(display),
    problem: "changed underneath the draft, so it cannot be accepted. Discard the draft, and make it again.",
  })

/** Lays `earlier` changes over the files as they are now, which need not be as they were. */
const replay = Effect.fnUntraced(
  function* (earlier: Changes, { fs, transactions }: Workspace) {
    const needed = (yield* rebased(earlier, fs)).filter(
      (change) => change.kind === "append" || !FileState.equals(change.before, change.after),
    )
    if (needed.length === 0) return
    const paths = needed.map(({ path }) => path)
    // Under a session of its own, so that no rewind in the draft reaches it.
    yield* transactions.locked(paths, (publish) => publish(needed, { session: "earlier runs", tool: "draft" }))
  },
  (replaying, _earlier, workspace) =>
    Effect.catchTag(replaying, "Conflict", ({ paths }) => Effect.fail(outdated(paths, workspace))),
)

export const makeView = Effect.fnUntraced(function* (base: Workspace, services: StorageServices, earlier: Changes) {
  const overlay = yield* OverlayFileSystem.make(base.fs, { copyLimit: base.settings.limits.file_bytes })
  // The draft's journal and checkpoints are about the overlay, so they must not mix with the workspace's.
  const state = Context.get(yield* Layer.build(Layer.fresh(StateStore.layerMemory)), StateStore)
  const storage = yield* makeStorage(overlay.fs, base.boundaries.roots, base.settings, { ...services, state })
  const lineage = makeLineage(overlay.fs)
  const transactions: Workspace["transactions"] = {
    ...storage.transactions,
    locked: (paths, body) =>
      storage.transactions.locked(paths, (publish) =>
        body((changes, about) => Effect.tap(publish(changes, about), () => Effect.sync(() => lineage.note(changes)))),
      ),
  }
  const workspace: Workspace = { ...base, ...storage, transactions, drafting: true }
  const replaying: Effect.Effect<void, ToolError> = replay(earlier, workspace)
  yield* replaying

  // Accepting must compare with what the draft was first made from, not with what this run found.
  const origins = new Map(
    earlier.flatMap((change) => (change.kind === "replace" ? [[change.path, change.before]] : [])),
  )
  const changes = Effect.map(overlay.changes, (all): Changes =>
    all
      .map((change) =>
        change.kind === "append" ? change : { ...change, before: origins.get(change.path) ?? change.before },
      )
      .filter((change) => change.kind === "append" || !FileState.equals(change.before, change.after)),
  )
  return { workspace, changes: Effect.flatMap(changes, lineage.explain) }
})

export type View = Effect.Success<ReturnType<typeof makeView>>

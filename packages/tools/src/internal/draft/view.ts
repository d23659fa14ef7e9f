/** The workspace as a draft sees it: a session's services, built again over an overlay. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as OverlayFileSystem from "@emend/fs-service/OverlayFileSystem"
import { StateStore } from "@emend/transaction/StateStore"
import { type Publish, Transactions } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { AfterCommit } from "../changes/afterCommit.ts"
import { DraftedPaths } from "../references/sources.ts"
import { Seen } from "../seen/seen.ts"
import { type SessionServices, toolsLayer } from "../session/layers.ts"
import { searchLayer, transactionsLayer } from "../workspace/storage.ts"
import { Workspace } from "../workspace/workspace.ts"
import { makeWatch, takeIn } from "./catchUp.ts"
import type { Drafted } from "./format.ts"
import { type Lineage, makeLineage } from "./lineage.ts"
import { outdated, rebased } from "./merge.ts"

/** Lays `earlier` changes over the files as they are now, which need not be as they were. */
const replay = Effect.fnUntraced(function* (earlier: Drafted) {
  const [fs, transactions, workspace] = [yield* FileSystemService, yield* Transactions, yield* Workspace]
  const needed = (yield* rebased(earlier, fs)).filter(
    (change) => change.kind === "append" || !FileState.equals(change.before, change.after),
  )
  if (needed.length === 0) return
  const { publish } = yield* transactions.lock(needed.map(({ path }) => path))
  // Under a session of its own, so that no rewind in the draft reaches it.
  yield* Effect.catchTag(publish(needed, { session: "earlier runs", tool: "draft" }), "Conflict", ({ paths }) =>
    outdated(
      paths.map((path) => ({ path })),
      workspace,
    ),
  )
}, Effect.scoped)

const noted = (lineage: Lineage, watch: ReturnType<typeof makeWatch>) =>
  Layer.effect(
    Transactions,
    Transactions.useSync((transactions) => {
      const noting =
        (publish: Publish): Publish =>
        (changes, about) =>
          Effect.tap(Effect.andThen(watch.add(changes), publish(changes, about)), () =>
            Effect.sync(() => lineage.note(changes)),
          )
      return {
        ...transactions,
        lock: (paths) => Effect.map(transactions.lock(paths), ({ publish }) => ({ publish: noting(publish) })),
      }
    }),
  )

/** A draft is confirmed once, when it is accepted. */
const unconfirmed = Layer.effect(
  Workspace,
  Workspace.useSync((workspace) => ({ ...workspace, settings: { ...workspace.settings, confirm: false } })),
)

export const makeView = Effect.fnUntraced(function* (session: Context.Context<SessionServices>, earlier: Drafted) {
  const copyLimit = Context.get(session, Workspace).settings.limits.file_bytes
  const base = Context.get(session, FileSystemService)
  const overlay = yield* OverlayFileSystem.make(base, { copyLimit })
  const [lineage, watch] = [makeLineage(overlay.fs), makeWatch(base)]
  const paths = Effect.map(overlay.changes, (changes) => changes.map(({ path }) => path))
  const search = searchLayer({ base, changed: paths })
  const services: Context.Context<SessionServices> = yield* toolsLayer(AfterCommit.layerNone).pipe(
    Layer.provideMerge([Seen.layerDrafted, search, Layer.provide(noted(lineage, watch), transactionsLayer)]),
    // The draft's journal and checkpoints are about the overlay, so they must not mix with the workspace's.
    Layer.provideMerge([Layer.succeed(FileSystemService, overlay.fs), StateStore.layerMemory, unconfirmed]),
    Layer.provideMerge([Layer.succeedContext(session), Layer.succeed(DraftedPaths, paths)]),
    Layer.fresh,
    Layer.build,
  )
  yield* Effect.provideContext(replay(earlier), services)

  // Accepting must compare with what the draft was first made from, not with what this run found.
  const origins = new Map(
    earlier.flatMap((change) => (change.kind === "replace" ? [[change.path, change.before]] : [])),
  )
  /** The files into which others' changes were merged. The overlay compares them with an older state. */
  const caughtUp = new Set<string>()
  const touched = Effect.gen(function* () {
    const all = new Map((yield* overlay.changes).map((change) => [change.path, change]))
    for (const path of caughtUp) {
      const now = all.has(path) ? undefined : yield* Effect.orDie(FileState.load(overlay.fs, path))
      if (now !== undefined) all.set(path, { kind: "replace", path, before: now, after: now })
    }
    return Array.from(all.values(), (change) =>
      change.kind === "append" ? change : { ...change, before: origins.get(change.path) ?? change.before },
    )
  })
  const changes = Effect.flatMap(touched, (all) =>
    lineage.explain(all.filter((change) => change.kind === "append" || !FileState.equals(change.before, change.after))),
  )

  // A file that cannot be read now is left for accepting to report.
  const catchUpOn = Effect.fnUntraced(
    function* (changed: ReadonlyArray<string>) {
      if (changed.length === 0) return
      const drafted = yield* Effect.flatMap(touched, lineage.explain)
      for (const [path, origin] of yield* takeIn(drafted, new Set(changed), { base, overlay: overlay.fs })) {
        origins.set(path, origin)
        caughtUp.add(path)
      }
    },
    (effect) => Effect.ignore(Effect.uninterruptible(Effect.provideContext(effect, session))),
  )
  yield* catchUpOn(earlier.map(({ path }) => path))
  return { services, changes, catchUp: Effect.flatMap(watch.changed, catchUpOn) }
})

export type View = Effect.Success<ReturnType<typeof makeView>>

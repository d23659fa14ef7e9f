/** The questions that can be asked of a workspace's history. */
import * as Effect from "effect/Effect"
import type { ChangeSet } from "../../ChangeSet.ts"
import { type HistoryError, NoCheckpoint, type ReversalError } from "../../TransactionError.ts"
import type { Lookup } from "../state/content.ts"
import type { Files, Workspace } from "../state/folder.ts"
import { withFoldersAround } from "./around.ts"
import { writtenSince } from "./deleted.ts"
import type { HistoryEffect } from "./entry.ts"
import { following } from "./following.ts"
import { invert, type Manner } from "./invert.ts"
import * as Log from "./log.ts"
import type { Merge } from "./merging.ts"
import { relinked } from "./relink.ts"
import { combined, load, sizeOf } from "./review.ts"
import { forRedo, forReview, forRewind, scopeOf, type Selection, type Span, type Whose, within } from "./selection.ts"
import { spelledOut } from "./spellOut.ts"
import * as Timeline from "./timeline.ts"

/** A rewind or a redo, ready to publish with its `effect`, even if its changes have cancelled out. */
export interface Reversing {
  readonly changes: ChangeSet
  /** The checkpoints that it undoes or brings back, newest first. */
  readonly checkpoints: ReadonlyArray<string>
  /** Whether it covers only part of them. */
  readonly partial: boolean
  /** What was written to after it was deleted, and so does not come back as it went. */
  readonly altered: ReadonlyArray<string>
  readonly effect: HistoryEffect
}

type Planning = Effect.Effect<Reversing, ReversalError>

type Count = (changes: ChangeSet) => Timeline.Lines

/** Changes that are for showing may name a path twice, if someone else changed it in between. */
export interface Questions {
  /** Newest first. With `count`, each has its `lines`. */
  history(
    filter: Whose & { readonly limit?: number | undefined; readonly count?: Count | undefined },
  ): Effect.Effect<ReadonlyArray<Timeline.Checkpoint>, HistoryError>
  /**
   * What a checkpoint changed, by default the latest that is in effect. With `merge`, each path comes once where it
   * can, and an append as a change of the whole file.
   */
  changesOf(
    id: string | undefined,
    filter: Pick<Span, "session" | "paths"> & Pick<Manner, "merge">,
  ): Effect.Effect<
    { readonly checkpoint: Timeline.Checkpoint; readonly changes: ChangeSet },
    HistoryError | NoCheckpoint
  >
  /** What is in effect of some checkpoints, by default all, and the newest among them that was `pruned`. */
  changesIn(
    request: Span & { readonly merge: Merge },
  ): Effect.Effect<{ readonly changes: ChangeSet; readonly pruned: string | undefined }, HistoryError | NoCheckpoint>
  /** Plans to undo some checkpoints, by default the latest. */
  planRewind(request: Span & Manner): Planning
  /** Plans to reverse the latest rewind that is still in effect. */
  planRedo(request: Whose & Manner): Planning
}

/** Listing must stay quick, so a checkpoint with more content than this is not counted. */
const MOST_COUNTED = 8 * 1024 * 1024

const counted = Effect.fnUntraced(
  function* (lookup: Lookup, group: Timeline.Group, count: Count) {
    const parts = Timeline.net(Timeline.changesIn(group))
    return sizeOf(parts) > MOST_COUNTED ? undefined : count(yield* Effect.forEach(parts, (part) => load(lookup, part)))
  },
  Effect.orElseSucceed(() => undefined),
)

export const make = (fs: Files, workspace: Workspace, root: string): Questions => {
  const plan = Effect.fn("Transactions.planReversal")(function* (
    kind: HistoryEffect["kind"],
    { force, merge }: Manner,
    choose: (items: ReadonlyArray<Timeline.Item>) => Selection | NoCheckpoint,
  ) {
    const { entries, lookup } = yield* Log.read(workspace)
    const items = Timeline.replay(entries)
    const selection = choose(items)
    if (selection instanceof NoCheckpoint) return yield* selection
    const parts = yield* following(fs, entries, selection.parts)
    const { changes, forced } = yield* invert(fs, lookup, parts, { action: kind, force, merge, workspace, root })
    const effect = { kind, reverses: selection.reverses, forced, head: entries.at(-1)?.id }
    const recorded = parts.flatMap((part) => part.changes)
    return {
      changes: yield* withFoldersAround(fs, workspace, selection.parts, yield* relinked(fs, root, recorded, changes)),
      altered: yield* writtenSince(workspace, entries, recorded),
      effect,
      ...scopeOf(items, kind, selection),
    }
  })

  const review = Effect.fnUntraced(function* (
    log: Log.Log,
    all: ReadonlyArray<Timeline.Item>,
    { paths, merge }: Pick<Span, "paths"> & Manner,
  ) {
    const { items, lookup } = yield* spelledOut(fs, workspace, log, all)
    const chosen = within(items, { paths })
    const pruned = chosen.findLast(({ entry, live }) => entry.pruned !== undefined && live.length > 0)?.entry.checkpoint
    const recorded = chosen.flatMap(({ entry, live }) => (entry.pruned === undefined ? live : []))
    const changes = yield* merge
      ? combined(fs, lookup, recorded, merge)
      : Effect.forEach(Timeline.net(recorded), (part) => load(lookup, part))
    return { changes, pruned }
  })

  return {
    history: Effect.fnUntraced(function* ({ session, limit, count }) {
      const { entries, lookup } = yield* Log.read(workspace)
      const groups = Timeline.groups(Timeline.replay(entries), session).slice(0, limit)
      if (count === undefined) return groups.map(Timeline.describe)
      return yield* Effect.forEach(groups, (group) =>
        Effect.map(counted(lookup, group, count), (lines) => ({ ...Timeline.describe(group), lines })),
      )
    }),

    changesOf: Effect.fnUntraced(function* (id, { session, paths, merge }) {
      const log = yield* Log.read(workspace)
      const items = Timeline.replay(log.entries)
      const wanted =
        id ?? Timeline.inOrderOfEffect(items, session).findLast(({ live }) => live.length > 0)?.entry.checkpoint
      const group =
        wanted === undefined
          ? Timeline.groups(items, session)[0]
          : Timeline.find(items, { id: wanted, session }, "show")
      if (group === undefined) return yield* new NoCheckpoint({ action: "show", reason: "none", known: [] })
      if (group instanceof NoCheckpoint) return yield* group
      const whole = group.items.map(({ entry }) => ({ entry, live: Timeline.ownChanges(entry) }))
      const { changes } = yield* review(log, whole, { paths, merge })
      return { checkpoint: Timeline.describe(group), changes }
    }),

    changesIn: Effect.fnUntraced(function* (request) {
      const log = yield* Log.read(workspace)
      const items = forReview(Timeline.replay(log.entries), request)
      return items instanceof NoCheckpoint ? yield* items : yield* review(log, items, request)
    }),

    planRewind: (request) => plan("rewind", request, (items) => forRewind(items, request)),
    planRedo: (request) => plan("redo", request, (items) => forRedo(items, request.session)),
  }
}

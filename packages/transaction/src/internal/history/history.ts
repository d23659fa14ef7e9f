/** The questions that can be asked of a workspace's history. */
import * as Effect from "effect/Effect"
import type { Change, ChangeSet } from "../../ChangeSet.ts"
import { NoCheckpoint } from "../../TransactionError.ts"
import { isTail, type Tail } from "../formats.ts"
import type { Lookup } from "../state/content.ts"
import type { Files, Workspace } from "../state/folder.ts"
import { type HistoryEffect, loadAfter, loadBefore, loadBytes } from "./entry.ts"
import { invert } from "./invert.ts"
import * as Log from "./log.ts"
import { forRedo, forRewind, scopeOf, type Selection } from "./selection.ts"
import * as Timeline from "./timeline.ts"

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

interface Forced {
  readonly force?: boolean | undefined
}

const load = Effect.fnUntraced(function* (lookup: Lookup, part: Timeline.Stretch | Tail) {
  const { path } = part
  if (isTail(part)) {
    const bytes = yield* loadBytes(lookup, path, part.content)
    return (
      part.kind === "append" ? { kind: "append", path, bytes } : { kind: "retract", path, at: part.at, bytes }
    ) satisfies Change
  }
  const [before, after] = [yield* loadBefore(lookup, part.first), yield* loadAfter(lookup, part.last)]
  return { kind: "replace", path, before, after, movedFrom: part.movedFrom } satisfies Change
})

export const make = (fs: Files, workspace: Workspace) => {
  const plan = Effect.fn("Transactions.planReversal")(function* (
    kind: HistoryEffect["kind"],
    force: boolean | undefined,
    choose: (items: ReadonlyArray<Timeline.Item>) => Selection | NoCheckpoint,
  ) {
    const { entries, lookup } = yield* Log.read(workspace)
    const items = Timeline.replay(entries)
    const selection = choose(items)
    if (selection instanceof NoCheckpoint) return yield* selection
    const { changes, forced } = yield* invert(fs, lookup, selection.changes, { action: kind, force })
    const effect = { kind, reverses: selection.reverses, forced, head: entries.at(-1)?.id }
    return { changes, effect, ...scopeOf(items, kind, selection) }
  })

  return {
    history: ({ session, limit }: Whose & { readonly limit?: number | undefined }) =>
      Effect.map(Log.read(workspace), ({ entries }) =>
        Timeline.groups(Timeline.replay(entries), session).slice(0, limit).map(Timeline.describe),
      ),

    changesOf: Effect.fnUntraced(function* (id: string | undefined, { session }: Whose) {
      const { entries, lookup } = yield* Log.read(workspace)
      const items = Timeline.replay(entries)
      const all = Timeline.groups(items, session)
      const wanted =
        id ?? Timeline.inOrderOfEffect(items, session).findLast(({ live }) => live.length > 0)?.entry.checkpoint
      const group = wanted === undefined ? all[0] : Timeline.find(items, { id: wanted, session }, "show")
      if (group === undefined) return yield* new NoCheckpoint({ action: "show", reason: "none", known: [] })
      if (group instanceof NoCheckpoint) return yield* group
      const changes = yield* Effect.forEach(Timeline.net(group), (part) => load(lookup, part))
      return { checkpoint: Timeline.describe(group), changes }
    }),

    planRewind: (request: Parameters<typeof forRewind>[1] & Forced) =>
      plan("rewind", request.force, (items) => forRewind(items, request)),
    planRedo: ({ session, force }: Whose & Forced) => plan("redo", force, (items) => forRedo(items, session)),
  }
}

/**
 * Spans of tracked work. Each begin and each end looks at the tree, under the lock. What has changed since the last
 * look goes to the newest open span, or to nobody. A span that ends takes what it has found, and what later ones have.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { LockError } from "../../TransactionError.ts"
import { CannotTrack, type Reason, type Span, type Tracker, type Tree } from "../../Tracking.ts"
import type { Contents } from "../bytes.ts"
import { checkpointOf } from "../history/entry.ts"
import * as Log from "../history/log.ts"
import { DAY_MS } from "../history/retention.ts"
import type { Options, Publish } from "../publish.ts"
import { newId, save } from "../state/folder.ts"
import * as Baselines from "./baseline.ts"
import { indexAfter } from "./catchUp.ts"
import { changesOf, type Source } from "./changes.ts"
import type { OpenSpan } from "./formats.ts"
import { look } from "./look.ts"

const MOST_OPEN = 64

type Lock = (paths: ReadonlyArray<string>) => Effect.Effect<{ readonly publish: Publish }, LockError, Scope>

const notOpen = new CannotTrack({
  reason: "There is no such begin: it was never made, has had its end, or was given up after a day.",
})

const savedAs = (path: string, copy: string) =>
  `${path} was replaced by a file from a place that is not tracked. A rewind brings the old one back, so the new one is also saved as ${copy}.`

const expiredAt = (time: number) => (span: OpenSpan) => Math.abs(time - span.time) > DAY_MS

const isNamedBy = (span: OpenSpan, { id, session }: Span) =>
  span.session === session && (id === undefined ? !span.named : span.id === id)

/** The span before one that is given up was open all that time too, so it takes over what was found. */
const without = (spans: ReadonlyArray<OpenSpan>, goes: (span: OpenSpan) => boolean) =>
  spans.reduce((kept: ReadonlyArray<OpenSpan>, span) => (goes(span) ? finding(kept, span.found) : [...kept, span]), [])

const finding = (spans: ReadonlyArray<OpenSpan>, found: OpenSpan["found"]): ReadonlyArray<OpenSpan> =>
  spans.map((span, index) => (index < spans.length - 1 ? span : { ...span, found: [...span.found, ...found] }))

export const make = ({ fs, workspace, roots, retention, checkpoints }: Options, lock: Lock): Tracker => {
  const room = retention.bytes / 2
  const baselines = Baselines.make(workspace, room)
  /** The secrets as they were when each span began. They are in memory only, and so serve only this process. */
  const secretsAt = new Map<string, Contents>()

  const open = Effect.gen(function* () {
    if (checkpoints === "off") return yield* new CannotTrack({ reason: "The setting `checkpoints` is off." })
    const { publish } = yield* lock(roots)
    const [baseline, time] = [yield* baselines.load, yield* Clock.currentTimeMillis]
    const spans = without(baseline.manifest.spans, expiredAt(time))
    for (const id of secretsAt.keys()) if (!spans.some((span) => span.id === id)) secretsAt.delete(id)
    return { publish, baseline, time, spans }
  })

  const advance = Effect.fnUntraced(function* (
    tree: Tree,
    { baseline, time, spans }: Effect.Success<typeof open>,
    isEnd: boolean,
  ) {
    const log = yield* Log.read(workspace)
    const at = { entry: log.entries.at(-1)?.id, time }
    const seen = yield* look(fs, tree, baseline, { at, log, room, isEnd, isWatched: spans.length > 0 })
    return { ...seen, log, at, spans: finding(spans, seen.found) }
  })

  /** The end of a begin that failed must not close an older span, and so take all that others have done since. */
  const giveUp = ({ baseline, spans }: Effect.Success<typeof open>, failed: Span) => {
    const kept = without(spans, (span) => isNamedBy(span, failed))
    const next = { folders: baseline.folders, rows: new Map(), at: baseline.manifest.at, purge: false, spans: kept }
    return kept.length === spans.length ? Effect.void : Effect.ignore(baselines.save(baseline, next))
  }

  return {
    begin: Effect.fn("Transactions.beginTracking")(function* (tree, { id = "", ...about }) {
      const opened = yield* open
      const seen = yield* Effect.onError(advance(tree, opened, false), () =>
        giveUp(opened, { id: id || undefined, session: about.session }),
      )
      const span: OpenSpan = { ...about, id: id || newId(), named: id !== "", time: opened.time, found: [] }
      const spans = [...without(seen.spans, (other) => isNamedBy(other, span)), span].slice(-MOST_OPEN)
      yield* baselines.save(opened.baseline, { ...seen, spans })
      secretsAt.set(span.id, seen.secrets)
      return span.id
    }, Effect.scoped),

    snapshot: Effect.fn("Transactions.snapshotTracking")(function* (tree) {
      const spans = (yield* baselines.readManifest)?.spans ?? []
      if (spans.every(expiredAt(yield* Clock.currentTimeMillis))) return
      const opened = yield* open
      yield* baselines.save(opened.baseline, yield* advance(tree, opened, true))
    }, Effect.scoped),

    end: Effect.fn("Transactions.endTracking")(function* (tree, wanted) {
      const opened = yield* open
      const index = opened.spans.findLastIndex((span) => isNamedBy(span, wanted))
      const span = opened.spans[index]
      if (span === undefined) return yield* notOpen
      const seen = yield* advance(tree, opened, true)
      const { pack } = opened.baseline
      const { entries, lookup } = seen.log
      const secrets = new Map([seen.secrets, ...secretsAt.values()].flatMap((each) => [...each]))
      const source: Source = {
        wasStored: (hash) => pack.placeOf(hash) !== undefined,
        lookup: Effect.fnUntraced(function* (hash) {
          return secrets.get(hash) ?? (yield* pack.read(hash)) ?? (yield* lookup(hash))
        }),
      }
      const batches = yield* Effect.forEach(
        seen.spans.slice(index).flatMap(({ found }) => found),
        ({ at, differences }) =>
          Effect.map(changesOf(differences, tree, source), (batch) => ({
            ...batch,
            precedes: entries[indexAfter(entries, at)]?.id,
          })),
      )

      // The span is closed first: a kill in between loses its checkpoint, but can never record a change twice.
      const later = seen.spans.slice(index + 1).map((each) => ({ ...each, found: [] }))
      // Where some content is damaged more may be, and copying the pack finds it.
      const purge = seen.purge || batches.some(({ uncovered }) => [...uncovered.values()].includes("lost"))
      yield* baselines.save(opened.baseline, { ...seen, purge, spans: [...seen.spans.slice(0, index), ...later] })
      secretsAt.delete(span.id)
      const { session, message, tool, command } = span
      const checkpoint = checkpointOf(newId(), span)
      const warnings: Array<string> = []
      for (const { changes, precedes } of batches) {
        const about = { session, message, tool, command, tracked: { checkpoint, precedes } }
        warnings.push(...(yield* opened.publish(changes, about)).warnings)
      }
      for (const [path, bytes] of batches.flatMap(({ onlyCopies }) => [...onlyCopies])) {
        const copy = yield* save(workspace.state, path, bytes)
        if (copy !== undefined) warnings.push(savedAs(path, copy))
      }
      const paths = [...new Set(batches.flatMap(({ changes }) => changes.map(({ path }) => path)))]
      const uncovered = new Map<string, Reason>(batches.flatMap((batch) => [...batch.uncovered]))
      return {
        checkpoint: paths.length > 0 ? checkpoint : undefined,
        paths,
        uncovered: [...uncovered].map(([path, reason]) => ({ path, reason })),
        warnings,
      }
    }, Effect.scoped),
  }
}

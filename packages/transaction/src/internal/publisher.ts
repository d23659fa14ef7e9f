/** What happens under the lock: recovery, attempts to publish, and upkeep. */
import * as FileState from "@emend/fs-service/FileState"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Change, ChangeSet } from "../ChangeSet.ts"
import { Conflict, type PublishError } from "../TransactionError.ts"
import { cancelPoint } from "./effects.ts"
import type { About } from "./history/entry.ts"
import * as Log from "./history/log.ts"
import * as Upkeep from "./history/upkeep.ts"
import { describeLeftover } from "./leftover.ts"
import { listed } from "./listed.ts"
import { run, Strategy } from "./publish/strategy.ts"
import { supports } from "./publish/support.ts"
import { begin } from "./publish/transaction.ts"
import * as Recoverer from "./recovery.ts"
import * as Folder from "./state/folder.ts"
import type * as JournalFile from "./state/journal.ts"
import { holding } from "./state/locks.ts"
import { migrate } from "./state/migration.ts"

/** A change that has been committed. */
export interface Published {
  /** Absent if checkpoints are off, none could be made, or there was nothing to change. */
  readonly checkpoint: string | undefined
  readonly warnings: ReadonlyArray<string>
  /** The files that an editor's formatter altered, as they were read back. */
  readonly rewritten: ReadonlyMap<string, FileState.File>
}

/**
 * Publishes one transaction. It can be cancelled until it starts to change the workspace, even in an uninterruptible
 * region, and from then on runs to its end. So a caller that must learn the outcome runs it uninterruptibly.
 */
export type Publish = (changes: ChangeSet, about: About) => Effect.Effect<Published, PublishError>

interface Options extends Omit<JournalFile.End, "offset"> {
  readonly fs: Folder.Files
  readonly checkpoints: "required" | "best-effort" | "off"
  readonly lockTimeoutMs: number
}

const UNTIDY =
  "The change was made, but tidying up after it failed. The next change or `emend recover` will finish that."

const changesAnything = (change: Change) =>
  change.kind === "replace" ? !FileState.equals(change.before, change.after) : change.bytes.length > 0

export const make = Effect.fnUntraced(function* (options: Options) {
  const { fs, workspace, roots, retention, checkpoints, lockTimeoutMs } = options
  const strategy = yield* Strategy
  const running = yield* FiberSet.make()
  yield* Effect.addFinalizer(() => FiberSet.awaitEmpty(running))
  const { state } = workspace
  const recoverer = Recoverer.make(fs, workspace, roots)
  let sweepAt = -Infinity

  const sweepIsDue = Effect.flatMap(Clock.currentTimeMillis, (now) =>
    now < sweepAt ? Effect.succeed(false) : Effect.map(Upkeep.nextSweep(state), (next) => now >= (sweepAt = next)),
  )

  let journalIsFull = false

  /** An attempt that fails has changed nothing, so it can be made again in a more modest way. */
  const attempt = (
    changes: ChangeSet,
    about: About | undefined,
    keptInPlace: ReadonlySet<string>,
  ): Effect.Effect<Published, PublishError> =>
    Effect.gen(function* () {
      const { size, count, weight } = yield* recoverer.ready
      const id = Folder.newId()
      const plan = yield* strategy.plan(fs, id, changes, keptInPlace)
      const { tx, rewritten, tidied } = yield* run(strategy, begin(fs, { ...options, offset: size }, id, plan, about))
      const load = { count: count + 1, weight: weight + tx.weight }
      if (tidied) yield* Effect.ignore(recoverer.remember(load))
      journalIsFull = Upkeep.isFull(load, retention)
      return { checkpoint: tx.entry?.checkpoint, warnings: tidied ? [] : [UNTIDY], rewritten }
    }).pipe(Effect.catchTag("OwnerRefused", ({ owner }) => attempt(changes, about, new Set([...keptInPlace, owner]))))

  const withoutCheckpoint = (changes: ChangeSet, why: string) =>
    Effect.map(attempt(changes, undefined, new Set()), (published) => ({
      ...published,
      warnings: [`No checkpoint was made, so this change cannot be rewound. ${why}`, ...published.warnings],
    }))

  const publish = Effect.fn("Transactions.publish")(function* (all: ChangeSet, about: About) {
    yield* Effect.annotateCurrentSpan({ tool: about.tool, changes: all.length })
    yield* cancelPoint
    const changes = all.filter(changesAnything)
    const { effect } = about
    const unsupported = supports(fs.capabilities, changes)
    if (unsupported !== undefined) return yield* unsupported
    if (effect === undefined && changes.length === 0)
      return { checkpoint: undefined, warnings: [], rewritten: new Map() }
    if (effect !== undefined && (yield* Log.read(workspace)).entries.at(-1)?.id !== effect.head) {
      return yield* new Conflict({ paths: [] })
    }
    // A rewind is always recorded, or the history would not agree with the tree.
    if (checkpoints === "required" || effect !== undefined) return yield* attempt(changes, about, new Set())
    if (checkpoints === "off") return yield* attempt(changes, undefined, new Set())
    return yield* Effect.catchTag(attempt(changes, about, new Set()), "StateError", ({ detail }) =>
      withoutCheckpoint(changes, detail),
    )
  })

  const signature = Buffer.from(`${Folder.newId()}\n`)
  const take = (timeoutMs: number) =>
    Effect.map(state.lock(state.places.lock, timeoutMs, signature), (held) => {
      if (!held.undisturbed) recoverer.disturb()
      return held
    })
  const openAndTake = Effect.flatMap(Folder.open(state), () => take(lockTimeoutMs))
  /** Once it has been used, the folder need only be opened again if someone has deleted it. */
  const lock = Effect.suspend(() =>
    recoverer.needsRecovery() ? openAndTake : Effect.catchTag(take(lockTimeoutMs), "StateError", () => openAndTake),
  )

  /** A later version may have migrated the folder while we waited, so its format is checked again too. */
  const recoverLocked = (paths: ReadonlyArray<string>) =>
    Effect.uninterruptible(Effect.andThen(migrate(state), recoverer.run(paths)))

  /** What recovery did to the files is told by the first change that follows it. */
  const warningsOf = ({ leftovers, restored = [] }: Recoverer.Resolved) => {
    const ours = restored.filter((path) => roots.some((root) => isWithin(root, path)))
    return [
      ...(ours.length > 0
        ? [`An earlier change was interrupted, and has now been taken back in ${listed(ours)}.`]
        : []),
      ...leftovers.map((leftover) => `An earlier change was interrupted. ${describeLeftover(leftover)}.`),
    ]
  }

  const upkeep = Effect.gen(function* () {
    if (journalIsFull) yield* Upkeep.tidy(workspace, { retention, own: true, thorough: false })
    journalIsFull = false
    if (yield* sweepIsDue) yield* Upkeep.sweep(workspace, retention)
  })

  /** Upkeep can take far longer than a change, so no reply waits for it. The layer does, when it closes. */
  const startUpkeep = Effect.gen(function* () {
    if (!(journalIsFull || (yield* sweepIsDue)) || !(yield* Folder.exists(state))) return
    yield* holding(take(1000), () => upkeep).pipe(
      Effect.catchTag("LockTimeout", () => Effect.void),
      Effect.catch(({ message }) => Effect.logWarning(`Tidying the state folder failed. ${message}`)),
      Effect.forkDetach({ startImmediately: true, uninterruptible: true }),
      Effect.flatMap((fiber) => FiberSet.add(running, fiber)),
    )
  }).pipe(Effect.ignore)

  const scoped = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    yield* Effect.acquireRelease(lock, ({ free }) => Effect.sync(free))
    const recovered = recoverer.needsRecovery() ? (yield* recoverLocked(paths)).flatMap(warningsOf) : []
    const turn = Semaphore.makeUnsafe(1)
    let held = true
    yield* Effect.addFinalizer(() => turn.withPermit(Effect.suspend(() => ((held = false), startUpkeep))))
    const whileHeld = Effect.fnUntraced(function* (changes: ChangeSet, about: About) {
      if (!held) return yield* Effect.die(new Error("`publish` was used after its lock was released."))
      const published = yield* publish(changes, about)
      return { ...published, warnings: [...recovered.splice(0), ...published.warnings] }
    }, Effect.uninterruptible)
    return { publish: (changes: ChangeSet, about: About) => turn.withPermit(whileHeld(changes, about)) }
  })

  const locked = <A, E, R>(paths: ReadonlyArray<string>, body: (publish: Publish) => Effect.Effect<A, E, R>) =>
    Effect.scopedWith((scope) => Effect.flatMap(Scope.provide(scoped(paths), scope), ({ publish }) => body(publish)))

  const recover = Effect.gen(function* () {
    if (!(yield* Folder.exists(state))) return { rolledBack: 0, completed: 0, kept: [] }
    const outcomes = (yield* recoverer.isNeeded) ? yield* holding(openAndTake, () => recoverLocked([])) : []
    // Sessions that only read must expire too.
    yield* startUpkeep
    const completed = outcomes.filter((outcome) => outcome.completed).length
    return { rolledBack: outcomes.length - completed, completed, kept: outcomes.flatMap(({ leftovers }) => leftovers) }
  })

  return { lock: scoped, locked, recover }
})

/** What happens under the lock: recovery, attempts to publish, and upkeep. */
import * as FileState from "@emend/fs-service/FileState"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as References from "effect/References"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Change, ChangeSet } from "../ChangeSet.ts"
import { Conflict, type TransactionError } from "../TransactionError.ts"
import type { About, Options, Publish, Published, Recovery } from "../Transactions.ts"
import { cancelPoint } from "./effects.ts"
import * as Log from "./history/log.ts"
import * as Upkeep from "./history/upkeep.ts"
import { describeLeftover } from "./leftover.ts"
import { listed } from "./listed.ts"
import { supports } from "./publish/support.ts"
import { type Attempt, attempt, type Setting } from "./publish/transaction.ts"
import * as Recoverer from "./recovery.ts"
import * as Folder from "./state/folder.ts"
import { holding } from "./state/locks.ts"

const changesAnything = (change: Change) =>
  change.kind === "replace" ? !FileState.equals(change.before, change.after) : change.bytes.length > 0

/** Even a span that nobody collects costs a good part of what publishing one small file does. */
const traced = <A, E>(effect: Effect.Effect<A, E>, tool: string, changes: number) =>
  Effect.withFiber((fiber) =>
    fiber.getRef(References.TracerEnabled)
      ? Effect.withSpan(effect, "Transactions.publish", { attributes: { tool, changes }, captureStackTrace: false })
      : effect,
  )

export const make = (
  setting: Setting,
  { checkpoints, lockTimeoutMs }: { readonly checkpoints: Options["checkpoints"]; readonly lockTimeoutMs: number },
) => {
  const { fs, workspace, roots, retention } = setting
  const { state } = workspace
  const recoverer = Recoverer.make(fs, workspace, roots)
  let sweepAt = -Infinity

  const sweepIsDue = Effect.flatMap(Clock.currentTimeMillis, (now) =>
    now < sweepAt ? Effect.succeed(false) : Effect.map(Upkeep.nextSweep(state), (next) => now >= (sweepAt = next)),
  )

  /** What the journal holds, if the lock's holder has just ended a transaction. */
  let justEnded: Recoverer.Load | undefined

  /** It can take far longer than a change, so it comes last under the lock, when the change has been reported. */
  const upkeep = Effect.gen(function* () {
    const load = justEnded
    if (load === undefined) return
    justEnded = undefined
    yield* recoverer.remember(load)
    if (Upkeep.isFull(load, retention)) yield* Upkeep.tidy(workspace, { retention, own: true, thorough: false })
    if (yield* sweepIsDue) yield* Upkeep.sweep(workspace, retention)
  }).pipe(
    Effect.catch(({ message }) =>
      Effect.logWarning(`A change was made, but tidying the state folder failed. ${message}`),
    ),
  )

  /** An attempt that fails has changed nothing, so it can be made again in a more modest way. */
  const persist = Effect.fnUntraced(function* (wanted: Attempt): Effect.fn.Return<Published, TransactionError> {
    justEnded = undefined
    const load = yield* recoverer.ready
    const result = yield* Effect.result(attempt(setting, wanted, load.size))
    if (result._tag === "Success") {
      const { weight, published } = result.success
      if (published.warnings.length === 0) justEnded = { count: load.count + 1, weight: load.weight + weight }
      return published
    }
    const { failure } = result
    if (failure._tag === "OwnerRefused") {
      return yield* persist({ ...wanted, keptInPlace: new Set([...wanted.keptInPlace, failure.owner]) })
    }
    const dispensable = checkpoints === "best-effort" && wanted.checkpointed && wanted.about.effect === undefined
    if (failure._tag !== "StateError" || !dispensable) return yield* failure
    const published = yield* persist({ ...wanted, checkpointed: false })
    const warning = `No checkpoint was made, so this change cannot be rewound. ${failure.detail}`
    return { ...published, warnings: [warning, ...published.warnings] }
  })

  const publish = Effect.fnUntraced(function* (all: ChangeSet, about: About) {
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
    const checkpointed = checkpoints !== "off" || effect !== undefined
    return yield* persist({ changes, about, checkpointed, keptInPlace: new Set() })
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
    recoverer.isCalm() ? Effect.catchTag(take(lockTimeoutMs), "StateError", () => openAndTake) : openAndTake,
  )

  /** A later version may have migrated the folder while we waited, so its format is checked again too. */
  const recoverLocked = (paths: ReadonlyArray<string>) =>
    Effect.uninterruptible(Effect.andThen(Folder.open(state), recoverer.run(paths)))

  const publishing: Publish = (changes, about) =>
    Effect.uninterruptible(traced(publish(changes, about), about.tool, changes.length))

  /** What recovery did to the files is told by the first change that follows it. */
  const publishingAfter = (outcomes: ReadonlyArray<Recoverer.Outcome>): Publish => {
    const recovered = outcomes.flatMap(({ leftovers, restored = [] }) => {
      const ours = restored.filter((path) => roots.some((root) => isWithin(root, path)))
      return [
        ...(ours.length > 0
          ? [`An earlier change was interrupted, and has now been taken back in ${listed(ours)}.`]
          : []),
        ...leftovers.map((leftover) => `An earlier change was interrupted. ${describeLeftover(leftover)}.`),
      ]
    })
    return (changes, about) =>
      Effect.uninterruptible(
        Effect.map(publishing(changes, about), (published) => ({
          ...published,
          warnings: [...recovered.splice(0), ...published.warnings],
        })),
      )
  }

  /** The state folder's lock excludes every other change, so the paths need no locks of their own. */
  const scoped = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    yield* Effect.acquireRelease(lock, ({ free }) => Effect.sync(free))
    const publish = recoverer.isCalm() ? publishing : publishingAfter(yield* recoverLocked(paths))
    const turn = Semaphore.makeUnsafe(1)
    let held = true
    yield* Effect.addFinalizer(() => turn.withPermit(Effect.suspend(() => ((held = false), upkeep))))
    const whileHeld: Publish = (changes, about) =>
      turn.withPermit(
        Effect.suspend(() =>
          held ? publish(changes, about) : Effect.die(new Error("`publish` was used after its lock was released.")),
        ),
      )
    return { publish: whileHeld }
  })

  const locked = <A, E, R>(paths: ReadonlyArray<string>, body: (publish: Publish) => Effect.Effect<A, E, R>) =>
    Effect.scopedWith((scope) => Effect.flatMap(Scope.provide(scoped(paths), scope), ({ publish }) => body(publish)))

  /** Sessions that only read must expire too, so opening one sweeps if that is due and nobody holds the lock. */
  const sweepIfFree = Effect.gen(function* () {
    if (!(yield* sweepIsDue)) return
    yield* holding(take(0), () => Upkeep.sweep(workspace, retention))
  }).pipe(Effect.ignore, Effect.uninterruptible)

  const recover = Effect.gen(function* (): Effect.fn.Return<Recovery, TransactionError> {
    if (!(yield* Folder.exists(state))) return { rolledBack: 0, completed: 0, kept: [] }
    const outcomes = (yield* recoverer.isNeeded) ? yield* holding(openAndTake, () => recoverLocked([])) : []
    yield* sweepIfFree
    const completed = outcomes.filter((outcome) => outcome.completed).length
    return { rolledBack: outcomes.length - completed, completed, kept: outcomes.flatMap(({ leftovers }) => leftovers) }
  })

  return { lock: scoped, locked, recover }
}

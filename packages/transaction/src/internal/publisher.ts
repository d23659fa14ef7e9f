/** The lock as a scoped resource: recovery before it is held, publishing while it is, and upkeep after. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { ChangeSet } from "../ChangeSet.ts"
import { Conflict, RollbackFailed } from "../TransactionError.ts"
import * as Background from "./background.ts"
import type { About } from "./history/entry.ts"
import * as Upkeep from "./history/upkeep.ts"
import { describeLeftover } from "./leftover.ts"
import { listed } from "./listed.ts"
import { claimFor, reachOf } from "./locks/names.ts"
import { fenced, filesUnder, isLost, take } from "./locks/take.ts"
import * as Publishing from "./publish.ts"
import { Strategy } from "./publish/strategy.ts"
import * as Recoverer from "./recovery.ts"
import type { Resolved } from "./resolve.ts"
import * as Folder from "./state/folder.ts"

/** Whoever took over decides what becomes of the change. */
const overtaken = (changes: ChangeSet) =>
  new RollbackFailed({
    files: changes.map(({ path }) => ({ path, state: "unknown" })),
    detail: "This process was stalled for so long that another one took over its lock.",
  })

export const make = Effect.fnUntraced(function* (options: Publishing.Options) {
  const { fs, workspace, roots, retention, lockTimeoutMs } = options
  const { state } = workspace
  const strategy = yield* Strategy
  const recoverer = Recoverer.make(fs, workspace, roots)
  const startUpkeep = yield* Background.make(workspace, roots[0], retention)

  /** What recovery did to the files is told by the first change that follows it. */
  const warningsOf = ({ leftovers, restored = [] }: Resolved) => {
    const ours = restored.filter((path) => roots.some((root) => isWithin(root, path)))
    return [
      ...(ours.length > 0
        ? [`An earlier change was interrupted, and has now been taken back in ${listed(ours)}.`]
        : []),
      ...leftovers.map((leftover) => `An earlier change was interrupted. ${describeLeftover(leftover)}.`),
    ]
  }

  /** Recovery needs other locks. Waiting for those with ours held could deadlock, so ours is let go meanwhile. */
  const acquire = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    const claim = yield* claimFor(fs, workspace, reachOf(roots, paths), paths)
    const tried = new Set<string>()
    const warnings: Array<string> = []
    for (;;) {
      const scope = yield* Scope.fork(yield* Effect.scope)
      const held = yield* Scope.provide(take(state, claim, lockTimeoutMs), scope)
      const unsettled = yield* recoverer.unsettled(held.others.working)
      const untried = unsettled.filter(({ stamp }) => !tried.has(stamp))
      if (untried.length === 0) {
        if (unsettled.every((each) => each.workspace !== workspace)) yield* held.working
        return { held, warnings }
      }
      yield* Scope.close(scope, Exit.void)
      for (const each of untried) {
        tried.add(each.stamp)
        warnings.push(...(yield* recoverer.recover(each.workspace, paths, lockTimeoutMs)).flatMap(warningsOf))
      }
    }
  }, Effect.uninterruptible)

  const lock = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    const { held, warnings } = yield* acquire(paths)
    const reach = reachOf(roots, paths)
    const turn = Semaphore.makeUnsafe(1)
    let isHeld = true
    let journalIsFull = false
    const publish = Publishing.make({ ...options, fs: filesUnder(held, fs) }, strategy, recoverer, (load) => {
      journalIsFull = Upkeep.isFull(load, retention)
    })
    yield* Effect.addFinalizer(() =>
      turn.withPermit(
        Effect.suspend(() => {
          isHeld = false
          return startUpkeep({ journalIsFull })
        }),
      ),
    )
    const whileHeld = Effect.fnUntraced(function* (changes: ChangeSet, about: About) {
      if (!isHeld) return yield* Effect.die(new Error("`publish` was used after its lock was released."))
      const stray = changes.map(({ path }) => path).filter((path) => !reach.some((place) => isWithin(place, path)))
      if (stray.length > 0) return yield* new Conflict({ paths: stray })
      const exit = yield* Effect.exit(fenced(held, publish(changes, about)))
      const isClean = Exit.isSuccess(exit) && exit.value.warnings.length === 0
      const published = yield* !isClean && isLost(held) ? overtaken(changes) : exit
      return { ...published, warnings: [...warnings.splice(0), ...published.warnings] }
    }, Effect.uninterruptible)
    return { publish: (changes: ChangeSet, about: About) => turn.withPermit(whileHeld(changes, about)) }
  })

  const recover = Effect.fnUntraced(function* (timeoutMs: number) {
    const resolved: Array<Resolved> = []
    if (yield* Folder.exists(state)) {
      for (const { workspace: each } of yield* recoverer.unsettled(new Set())) {
        const waits = timeoutMs > 0 && each === workspace
        if (!waits && (yield* recoverer.isBusy(each))) continue
        const found = recoverer.recover(each, [], timeoutMs)
        resolved.push(
          ...(yield* timeoutMs > 0 ? found : Effect.catchTag(found, "LockTimeout", () => Effect.succeed([]))),
        )
      }
      // Sessions that only read must expire too.
      yield* startUpkeep({ journalIsFull: false })
    }
    const completed = resolved.filter((each) => each.completed).length
    return { rolledBack: resolved.length - completed, completed, kept: resolved.flatMap(({ leftovers }) => leftovers) }
  })

  /** Without the lock, any other failure may come of a change that is under way. */
  const rehearse = (changes: ChangeSet) =>
    Effect.catch(Effect.asVoid(strategy.plan(fs, Folder.newId(), changes, new Set())), (error) =>
      error._tag === "Unsupported" ? Effect.fail(error) : Effect.void,
    )

  return { lock, rehearse, recover: recover(lockTimeoutMs), tryRecover: recover(0) }
})

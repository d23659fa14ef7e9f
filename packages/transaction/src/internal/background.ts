/** Upkeep of the state folder. It can take far longer than a change, so no reply waits for it; the layer's close does. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { type Retention, Swept } from "./formats.ts"
import { DAY_MS } from "./history/retention.ts"
import * as Upkeep from "./history/upkeep.ts"
import { claimOnState, holding } from "./locks/take.ts"
import * as Folder from "./state/folder.ts"
import * as JournalFile from "./state/journal.ts"
import { isForeign } from "./state/users.ts"

/** Whoever holds the lock for longer finds the journal full too. */
const FOLD_WAIT_MS = 1000

/** When the daily sweep is next due. A clock that was set back makes it due at once. */
const nextSweep = Effect.fnUntraced(function* (state: Folder.StateFolder, now: number) {
  const swept = yield* Effect.orElseSucceed(Folder.readHint(state.fs, state.places.swept, Swept), () => undefined)
  return swept === undefined || swept.time > now + DAY_MS ? -Infinity : swept.time + DAY_MS
})

/** Gives the function that starts whatever upkeep is due. */
export const make = Effect.fnUntraced(function* (own: Folder.Workspace, root: string, retention: Retention) {
  const { state } = own
  const running = yield* FiberSet.make()
  yield* Effect.addFinalizer(() => FiberSet.awaitEmpty(running))
  let sweepAt = -Infinity

  const tidy = (key: string, thorough: boolean) =>
    holding(state, claimOnState(key, root), thorough ? 0 : FOLD_WAIT_MS, () =>
      Upkeep.tidy(Folder.workspaceAt(state, key), { retention, own: key === own.key, thorough }),
    ).pipe(Effect.catchTag("LockTimeout", () => Effect.void))

  /** Tidies every workspace that is not busy, so that those which are never opened again do not stay for ever. */
  const sweep = Effect.fn("Transactions.sweep")(function* (time: number) {
    const { fs, places } = state
    if (!(yield* Folder.exists(state))) return
    yield* Folder.share(state, places.swept, { time }, false)
    const keys = new Set([...(yield* JournalFile.keys(state)), ...(yield* Folder.namesIn(fs, places.workspaces))])
    for (const key of [...keys].filter(Folder.isKey)) {
      // One damaged workspace must not hold up the others. Its own users hear of it.
      if (!(yield* isForeign(Folder.workspaceAt(state, key)))) yield* Effect.ignore(tidy(key, true))
    }
  })

  return Effect.fnUntraced(function* ({ journalIsFull }: { readonly journalIsFull: boolean }) {
    const now = yield* Clock.currentTimeMillis
    const sweepIsDue = now >= sweepAt && now >= (sweepAt = yield* nextSweep(state, now))
    if (!journalIsFull && !sweepIsDue) return
    // It takes its place in the queue at once, but works only after the caller has had its turn.
    const jobs = [journalIsFull ? tidy(own.key, false) : Effect.yieldNow, sweepIsDue ? sweep(now) : Effect.void]
    const fiber = yield* Effect.all(jobs, { discard: true }).pipe(
      Effect.catch(({ message }) => Effect.logWarning(`Tidying the state folder failed. ${message}`)),
      Effect.forkDetach({ startImmediately: true, uninterruptible: true }),
    )
    yield* FiberSet.add(running, fiber)
  })
})

// oxlint-disable-next-line typescript/triple-slash-reference -- the library has no types, and importers of this source need them
/// <reference path="./fs-native-extensions.d.ts" />
/** Locks that are held until their scope closes. Waiting for one can always be cancelled, and ends at a deadline. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as RcMap from "effect/RcMap"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { closeSync, openSync } from "node:fs"
import { LockTimeout, StateError } from "../../TransactionError.ts"

export const DEFAULT_TIMEOUT_MS = 30_000

/** One allowance for waiting, shared by all the locks that a call needs. */
export interface Deadline {
  readonly at: number
  readonly timeoutMs: number
}

export const deadlineIn = (timeoutMs: number): Effect.Effect<Deadline> =>
  Effect.map(Clock.currentTimeMillis, (now) => ({ at: now + timeoutMs, timeoutMs }))

export type Lock<E = never> = (path: string, deadline: Deadline) => Effect.Effect<void, LockTimeout | E, Scope.Scope>

/** Locks by name among the fibers of this process. A name that nobody holds or awaits takes no memory. */
export const inProcess: Effect.Effect<Lock, never, Scope.Scope> = Effect.map(
  RcMap.make({ lookup: (_path: string) => Semaphore.make(1) }),
  (semaphores) =>
    Effect.fnUntraced(function* (path: string, { at, timeoutMs }: Deadline) {
      const semaphore = yield* RcMap.get(semaphores, path)
      if (yield* semaphore.takeIfAvailable(1)) return yield* Effect.addFinalizer(() => semaphore.release(1))
      const timedOut = Effect.fail(new LockTimeout({ path, timeoutMs }))
      const duration = at - (yield* Clock.currentTimeMillis)
      if (duration <= 0) return yield* timedOut
      const taken = Semaphore.takeScoped(semaphore, 1)
      yield* Effect.interruptible(Effect.timeoutOrElse(taken, { duration, orElse: () => timedOut }))
    }, Effect.uninterruptible),
)

let native: typeof import("fs-native-extensions").default | undefined

/**
 * A lock that the kernel keeps for an open file: it excludes other processes and other opens in this one, and is free
 * the moment that its holder dies. It is polled, since a blocking wait could be neither cancelled nor timed out.
 */
export const inKernel: Lock<StateError> = Effect.fnUntraced(function* (path: string, { at, timeoutMs }: Deadline) {
  const failed = (cause: unknown) => {
    const why = cause instanceof Error ? cause.message.split("\n")[0] : "unknown error"
    return new StateError({ reason: "unusable", path, detail: `Cannot lock ${path}: ${why}.`, cause })
  }
  const library = (native ??= (yield* Effect.tryPromise({ try: () => import("fs-native-extensions"), catch: failed }))
    .default)
  const descriptor = yield* Effect.acquireRelease(
    Effect.try({ try: () => openSync(path, "a+", 0o600), catch: failed }),
    (opened) => Effect.ignore(Effect.try(() => closeSync(opened))),
  )
  const attempt = Effect.try({ try: () => library.tryLock(descriptor), catch: failed })
  for (let pause = 1; !(yield* attempt); pause = Math.min(pause * 2, 16)) {
    if ((yield* Clock.currentTimeMillis) >= at) return yield* new LockTimeout({ path, timeoutMs })
    yield* Effect.interruptible(Effect.sleep(pause))
  }
})

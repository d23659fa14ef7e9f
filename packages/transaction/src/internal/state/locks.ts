// oxlint-disable-next-line typescript/triple-slash-reference -- the library has no types, and importers of this source need them
/// <reference path="./fs-native-extensions.d.ts" />
/** Locks by name. Waiting for one can always be cancelled, and ends at a deadline. */
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { closeSync, openSync } from "node:fs"
import { LockTimeout, StateError } from "../../TransactionError.ts"

export const DEFAULT_TIMEOUT_MS = 30_000

/** Takes a lock, and gives the function that frees it. Use it through `holding`. */
export type Lock = (path: string, timeoutMs: number) => Effect.Effect<() => void, LockTimeout | StateError>

/** Runs `effect` under a lock. */
export const holding = <A, E, R>(taken: ReturnType<Lock>, effect: Effect.Effect<A, E, R>) =>
  Effect.acquireUseRelease(taken, () => effect, Effect.sync)

/** Locks among the fibers of this process, first come, first served. A name that nobody holds takes no memory. */
export const inProcess = (): Lock => {
  const queues = new Map<string, Set<Deferred.Deferred<void>>>()
  return (path, timeoutMs) =>
    Effect.suspend(() => {
      const queue = queues.get(path) ?? new Set()
      const free = () => {
        const [next] = queue
        if (next === undefined) queues.delete(path)
        else if (queue.delete(next)) Deferred.doneUnsafe(next, Effect.void)
      }
      if (!queues.has(path)) {
        queues.set(path, queue)
        return Effect.succeed(free)
      }
      const timedOut = Effect.fail(new LockTimeout({ path, timeoutMs }))
      if (timeoutMs <= 0) return timedOut
      const turn = Deferred.makeUnsafe<void>()
      queue.add(turn)
      return Deferred.await(turn).pipe(
        Effect.timeoutOrElse({ duration: timeoutMs, orElse: () => timedOut }),
        // Else each holder would run on the stack of the one before.
        Effect.andThen(Effect.yieldNow),
        Effect.interruptible,
        // A turn that came in the same moment is passed on.
        Effect.onError(() => Effect.sync(() => queue.delete(turn) || free())),
        Effect.as(free),
      )
    })
}

let native: typeof import("fs-native-extensions").default | undefined

const unusable = (path: string, cause: unknown) => {
  const why = cause instanceof Error ? cause.message.split("\n")[0] : "unknown error"
  return new StateError({ reason: "unusable", path, detail: `Cannot lock ${path}: ${why}.`, cause })
}

const close = (descriptor: number) => {
  try {
    closeSync(descriptor)
  } catch {
    // The descriptor is gone all the same, and its lock with it.
  }
}

/** The descriptor that now holds the lock, unless someone else has it. */
const tryLock = (library: NonNullable<typeof native>, path: string) =>
  Effect.try({
    try: () => {
      const descriptor = openSync(path, "a+", 0o600)
      let taken = false
      try {
        taken = library.tryLock(descriptor)
      } finally {
        if (!taken) close(descriptor)
      }
      return taken ? descriptor : undefined
    },
    catch: (cause) => unusable(path, cause),
  })

/** It is polled, since a blocking wait could be neither cancelled nor timed out. */
const inKernel = Effect.fnUntraced(function* (path: string, timeoutMs: number, since: number) {
  native ??= (yield* Effect.tryPromise({
    try: () => import("fs-native-extensions"),
    catch: (cause) => unusable(path, cause),
  })).default
  for (let pause = 1; ; pause = Math.min(pause * 2, 16)) {
    const descriptor = yield* tryLock(native, path)
    if (descriptor !== undefined) return descriptor
    if ((yield* Clock.currentTimeMillis) >= since + timeoutMs) return yield* new LockTimeout({ path, timeoutMs })
    yield* Effect.interruptible(Effect.sleep(pause))
  }
})

/**
 * Locks that the kernel keeps for open files: they exclude other processes and other opens in this one, and are free
 * the moment that their holder dies. Fibers queue among themselves first, so that only one at a time polls.
 */
export const onDisk = (): Lock => {
  const queue = inProcess()
  return Effect.fnUntraced(function* (path: string, timeoutMs: number) {
    const since = yield* Clock.currentTimeMillis
    const leaveQueue = yield* queue(path, timeoutMs)
    const locked = yield* Effect.exit(inKernel(path, timeoutMs, since))
    if (locked._tag === "Failure") leaveQueue()
    const descriptor = yield* locked
    return () => {
      close(descriptor)
      leaveQueue()
    }
  })
}

// oxlint-disable-next-line typescript/triple-slash-reference -- the library has no types, and importers of this source need them
/// <reference path="./fs-native-extensions.d.ts" />
/** Locks by name. Waiting for one can always be cancelled, and ends at a deadline. */
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { LockTimeout, StateError } from "../../TransactionError.ts"

export const DEFAULT_TIMEOUT_MS = 30_000

/** A lock that has been taken. */
export interface Held {
  /** It is known that nobody has had the lock since it was last taken with this signature. */
  readonly undisturbed: boolean
  readonly free: () => void
}

/** Takes a lock. Use it through `holding`. A `signature` is any bytes that no other taker uses, always as many. */
export type Lock = (
  path: string,
  timeoutMs: number,
  signature?: Uint8Array,
) => Effect.Effect<Held, LockTimeout | StateError>

/** Runs `body` under a lock. */
export const holding = <A, E, R>(taken: ReturnType<Lock>, body: (held: Held) => Effect.Effect<A, E, R>) =>
  Effect.acquireUseRelease(taken, body, ({ free }) => Effect.sync(free))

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
      const held: Held = { undisturbed: false, free }
      if (!queues.has(path)) {
        queues.set(path, queue)
        return Effect.succeed(held)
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
        Effect.as(held),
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
    Fs.closeSync(descriptor)
  } catch {
    // The descriptor is gone all the same, and its lock with it.
  }
}

/** Leaves the taker's signature in the lock's file, and says whether it was there already. */
const sign = (descriptor: number, signature: Uint8Array): boolean => {
  const found = Buffer.allocUnsafe(signature.length)
  if (Fs.readSync(descriptor, found, 0, found.length, 0) === found.length && found.equals(signature)) return true
  try {
    Fs.writeSync(descriptor, signature, 0, signature.length, 0)
  } catch {
    // On a full disk it is enough that the last taker's is gone.
    Fs.ftruncateSync(descriptor)
  }
  return false
}

/** Gives nothing if someone else has the lock. */
const tryLock = (library: NonNullable<typeof native>, path: string, signature: Uint8Array | undefined) =>
  Effect.try({
    try: () => {
      const descriptor = Fs.openSync(path, Fs.constants.O_RDWR | Fs.constants.O_CREAT, 0o600)
      try {
        if (library.tryLock(descriptor)) return { descriptor, undisturbed: !!signature && sign(descriptor, signature) }
      } catch (cause) {
        close(descriptor)
        throw cause
      }
      return close(descriptor)
    },
    catch: (cause) => unusable(path, cause),
  })

/** It is polled, since a blocking wait could be neither cancelled nor timed out. */
const inKernel = Effect.fnUntraced(function* (path: string, timeoutMs: number, since: number, signature?: Uint8Array) {
  native ??= (yield* Effect.tryPromise({
    try: () => import("fs-native-extensions"),
    catch: (cause) => unusable(path, cause),
  })).default
  for (let pause = 1; ; pause = Math.min(pause * 2, 16)) {
    const locked = yield* tryLock(native, path, signature)
    if (locked) return locked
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
  return Effect.fnUntraced(function* (path: string, timeoutMs: number, signature?: Uint8Array) {
    const since = yield* Clock.currentTimeMillis
    const turn = yield* queue(path, timeoutMs)
    const locked = yield* Effect.exit(inKernel(path, timeoutMs, since, signature))
    if (locked._tag === "Failure") turn.free()
    const { descriptor, undisturbed } = yield* locked
    const free = () => {
      close(descriptor)
      turn.free()
    }
    return { undisturbed, free }
  })
}

/** The few ways of combining file operations that the whole package shares. */
import type { Failure, FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"

/** Where an otherwise uninterruptible run may be cancelled: between operations, never while one is in flight. */
export const cancelPoint: Effect.Effect<void> = Effect.interruptible(Effect.void)

/**
 * Runs operations side by side, so that their syncs share the disk's flushes. After a failure no more are started,
 * and those in flight are awaited: cleaning up must not race with them.
 */
export const together = <E>(effects: ReadonlyArray<Effect.Effect<unknown, E>>): Effect.Effect<void, E> =>
  Effect.uninterruptible(
    Effect.all(effects.map(Effect.uninterruptible), { concurrency: Math.min(effects.length, 16), discard: true }),
  )

/** Whether an operation failed for one of these reasons. */
export const failedAs = (failure: Failure, ...reasons: ReadonlyArray<FileSystemError["reason"]>): boolean =>
  failure._tag === "FileSystemError" && reasons.includes(failure.reason)

/** Gives `undefined` if the operation fails for one of these reasons. */
export const ignoreReasons = <A>(
  effect: Effect.Effect<A, Failure>,
  ...reasons: ReadonlyArray<FileSystemError["reason"]>
): Effect.Effect<A | undefined, Failure> =>
  Effect.catch(effect, (failure) => (failedAs(failure, ...reasons) ? Effect.succeed(undefined) : Effect.fail(failure)))

/** The few ways of combining file operations that the whole package shares. */
import type { Failure, FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"

/** Where an otherwise uninterruptible run may be cancelled: between operations, never while one is in flight. */
export const cancelPoint: Effect.Effect<void> = Effect.interruptible(Effect.void)

const AT_ONCE = 16

interface Work<E> {
  readonly effects: ReadonlyArray<Effect.Effect<unknown, E>>
  started: number
  failure: Effect.Effect<never, E> | undefined
}

const worker = Effect.fnUntraced(function* <E>(work: Work<E>) {
  for (let next; work.failure === undefined && (next = work.effects[work.started++]);) {
    const exit = yield* Effect.exit(next)
    if (exit._tag === "Failure") work.failure ??= Effect.failCause(exit.cause)
  }
})

const sideBySide = Effect.fnUntraced(function* <E>(effects: ReadonlyArray<Effect.Effect<unknown, E>>) {
  const work: Work<E> = { effects, started: 0, failure: undefined }
  const helpers: Array<Fiber.Fiber<void>> = []
  while (helpers.length < AT_ONCE - 1 && work.started < effects.length - 1 && work.failure === undefined) {
    helpers.push(yield* Effect.forkDetach(worker(work), { startImmediately: true, uninterruptible: true }))
  }
  yield* worker(work)
  for (const helper of helpers) yield* Fiber.join(helper)
  if (work.failure !== undefined) yield* work.failure
})

/**
 * Runs operations side by side, so that their syncs share the disk's flushes. After a failure no more are started,
 * and those in flight are awaited: cleaning up must not race with them.
 */
export const together = <E>(effects: ReadonlyArray<Effect.Effect<unknown, E>>): Effect.Effect<void, E> =>
  Effect.uninterruptible(effects.length <= 1 ? Effect.asVoid(effects[0] ?? Effect.void) : sideBySide(effects))

/** Whether an operation failed for one of these reasons. */
export const failedAs = (failure: Failure, ...reasons: ReadonlyArray<FileSystemError["reason"]>): boolean =>
  failure._tag === "FileSystemError" && reasons.includes(failure.reason)

/** Gives `undefined` if the operation fails for one of these reasons. */
export const unless = <A>(
  effect: Effect.Effect<A, Failure>,
  ...reasons: ReadonlyArray<FileSystemError["reason"]>
): Effect.Effect<A | undefined, Failure> =>
  Effect.catch(effect, (failure) => (failedAs(failure, ...reasons) ? Effect.succeed(undefined) : Effect.fail(failure)))

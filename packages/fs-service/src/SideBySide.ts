/** Independent file operations, run so that on a slow layer they wait together. @unstable */
import * as Effect from "effect/Effect"

/** How many items are worked on at once. */
export const AT_ONCE = 32

/**
 * `Effect.forEach` with a limit, on a few fibers that take turns at the items. With its own `concurrency`, items that
 * never wait, as on the local disk, would run in one block that no cancel or deadline could interrupt.
 */
export const forEach = <A, B, E, R>(
  items: ReadonlyArray<A>,
  work: (item: A) => Effect.Effect<B, E, R>,
): Effect.Effect<Array<B>, E, R> =>
  Effect.suspend(() => {
    const results = Array<B>(items.length)
    const waiting = items.entries()
    const worker = Effect.gen(function* () {
      for (const [index, item] of waiting) results[index] = yield* work(item)
    })
    const workers = Math.min(items.length, AT_ONCE)
    return Effect.as(Effect.replicateEffect(worker, workers, { concurrency: workers, discard: true }), results)
  })

/** The items that pass a test, in their order. */
export const filter = <A, E, R>(
  items: ReadonlyArray<A>,
  test: (item: A) => Effect.Effect<boolean, E, R>,
): Effect.Effect<Array<A>, E, R> => Effect.map(forEach(items, test), (passed) => items.filter((_, at) => passed[at]))

/** The results of two operations. */
export const both = <A, B, E, F, R>(
  first: Effect.Effect<A, E, R>,
  second: Effect.Effect<B, F, R>,
): Effect.Effect<[A, B], E | F, R> => Effect.all([first, second], { concurrency: 2 })

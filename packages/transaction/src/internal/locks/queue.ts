/** Turns among the fibers of this process, first come, first served. A name that nobody holds takes no memory. */
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"

/** Gives the function that ends the turn, or nothing at the deadline. The wait can always be cancelled. */
export const makeQueue = () => {
  const queues = new Map<string, Set<Deferred.Deferred<void>>>()
  return (name: string, timeoutMs: number): Effect.Effect<(() => void) | undefined> =>
    Effect.suspend(() => {
      const queue = queues.get(name) ?? new Set()
      const free = () => {
        const [next] = queue
        if (next === undefined) queues.delete(name)
        else if (queue.delete(next)) Deferred.doneUnsafe(next, Effect.void)
      }
      if (!queues.has(name)) {
        queues.set(name, queue)
        return Effect.succeed(free)
      }
      if (timeoutMs <= 0) return Effect.undefined
      const turn = Deferred.makeUnsafe<void>()
      queue.add(turn)
      return Deferred.await(turn).pipe(
        Effect.timeout(timeoutMs),
        // Else each holder would run on the stack of the one before.
        Effect.andThen(Effect.yieldNow),
        Effect.interruptible,
        // A turn that came in the same moment is passed on.
        Effect.onError(() => Effect.sync(() => queue.delete(turn) || free())),
        Effect.match({ onSuccess: () => free, onFailure: () => undefined }),
      )
    })
}

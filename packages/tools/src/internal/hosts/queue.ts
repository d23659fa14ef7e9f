/**
 * A model means the calls of one response in order, as in "write it, then edit it", but SDKs start them all at once.
 * In this queue a change waits for every earlier call, and a read only for the earlier changes.
 */
import * as Effect from "effect/Effect"

export const makeQueue = () => {
  let everyCall = Promise.resolve()
  let everyChange = everyCall

  const join = (readOnly: boolean) => {
    const turn = readOnly ? everyChange : everyCall
    let leave = () => {}
    const left = new Promise<void>((resolve) => (leave = resolve))
    everyCall = everyCall.then(() => left)
    if (!readOnly) everyChange = everyCall
    return { turn, leave }
  }

  return {
    promise: <A>(readOnly: boolean, call: () => Promise<A>): Promise<A> => {
      const { turn, leave } = join(readOnly)
      return turn.then(call).finally(leave)
    },
    effect: <A, E>(readOnly: boolean, call: Effect.Effect<A, E>): Effect.Effect<A, E> =>
      Effect.acquireUseRelease(
        Effect.sync(() => join(readOnly)),
        ({ turn }) =>
          Effect.andThen(
            Effect.promise(() => turn),
            call,
          ),
        ({ leave }) => Effect.sync(leave),
      ),
  }
}

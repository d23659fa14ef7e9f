/** Lets a host's async function run effects from within a call. */
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { ToolFailed, type ToolError } from "../../ToolError.ts"
import { faultOf } from "../words.ts"

type RunPromise = <A>(effect: Effect.Effect<A, ToolError>) => Promise<A>

/**
 * Ends only when all that `work` started has, so that nothing changes after the answer, even on a cancel. A refusal
 * that `work` passes on stays what it was, and anything else that it throws becomes `ToolFailed`.
 */
export const bridge = Effect.fnUntraced(function* <A>(work: (run: RunPromise, signal: AbortSignal) => Promise<A>) {
  const fibers = yield* FiberSet.make()
  const runPromise = yield* FiberSet.runtimePromise(fibers)()
  const refusals = new Map<unknown, ToolError>()
  const run: RunPromise = (effect) =>
    runPromise(Effect.tapError(effect, (error) => Effect.sync(() => refusals.set(error, error))))
  const value = yield* Effect.tryPromise({
    try: (signal) => work(run, signal),
    catch: (cause) => refusals.get(cause) ?? new ToolFailed({ problem: faultOf(cause), cause }),
  })
  yield* FiberSet.awaitEmpty(fibers)
  return value
}, Effect.scoped)

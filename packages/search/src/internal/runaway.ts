/** A time limit for JavaScript regular expressions, which backtrack and cannot otherwise be interrupted. */
import { createContext, Script } from "node:vm"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { SearchTimeout } from "../SearchError.ts"

/** Each step covers a bounded piece of text, which a sound pattern gets through in milliseconds. */
const milliseconds = 2000

const script = new Script("step()")
const context = createContext({ step: undefined })

/** Runs `step`, which uses `pattern`. It throws if time runs out, which {@link catchRunaway} turns into a failure. */
export function limited(pattern: string, step: () => void): void {
  context.step = step
  try {
    script.runInContext(context, { timeout: milliseconds })
  } catch (error) {
    const timedOut = Predicate.hasProperty(error, "code") && error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT"
    // A RangeError is the backtracking stack overflowing.
    throw timedOut || error instanceof RangeError ? new SearchTimeout({ milliseconds, runaway: pattern }) : error
  } finally {
    context.step = undefined
  }
}

export const catchRunaway = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E | SearchTimeout> =>
  Effect.catchDefect(effect, (defect) => (defect instanceof SearchTimeout ? Effect.fail(defect) : Effect.die(defect)))

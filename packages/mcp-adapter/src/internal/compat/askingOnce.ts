import { Call } from "@emend/tools/Call"
import type { Ask } from "@emend/tools/ports/Approval"
import * as Effect from "effect/Effect"

/**
 * For one read that takes several steps, such as walking a folder. Only the first question goes to the person. A yes
 * then covers the steps that need approval for the same reason, and any other step is refused.
 */
export const askingOnce = <A, E, R>(steps: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.flatMap(Call, (call) => {
    const { ask } = call
    if (ask === undefined) return steps
    let first: { readonly why: string; readonly isYes: boolean } | undefined
    const once: Ask = Effect.fnUntraced(function* (request) {
      if (first !== undefined) return first.isYes && first.why === request.why ? "once" : "no"
      const answer = yield* ask(request)
      first = { why: request.why, isYes: answer === "once" || answer === "always" }
      return answer
    })
    return Effect.provideService(steps, Call, { ...call, ask: once })
  })

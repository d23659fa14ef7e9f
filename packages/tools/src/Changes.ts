/** The one way in which a tool changes files. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Remarks } from "./internal/changes/step.ts"
import type { PlanServices } from "./internal/planner/attempt.ts"
import type { ChangeResult } from "./Result.ts"
import type { ChangeError, ToolError } from "./ToolError.ts"

/**
 * Runs a plan through formatters, guards, approval and hooks, and publishes it whole under one checkpoint. The plan may
 * run more than once, so it must do nothing but plan. A `summary` that it returns is the first line of the result.
 */
export type Apply<Needs = never> = <E extends ToolError = never, R = never>(
  plan: Effect.Effect<Remarks | void, E, R>,
) => Effect.Effect<ChangeResult, E | ChangeError, Needs | Exclude<R, PlanServices>>

/** A session's change pipeline. */
export class Changes extends Context.Service<Changes, { readonly apply: Apply }>()("@emend/tools/Changes") {
  static override readonly apply: Apply<Changes> = (plan) => Changes.use((changes) => changes.apply(plan))
}

/** Runs a host's hooks, so that a fault in one is a refusal before a change and only a warning otherwise. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { type ChangeEvent, type Hook, Hooks, type ReadEvent, type Remarks } from "../../ports/Hooks.ts"
import { HookRefused } from "../../ToolError.ts"
import { collect } from "../ports/cumulative.ts"
import { faultOf } from "../words.ts"

const make = Effect.gen(function* () {
  const hooks = (yield* collect(Hooks)).flat()

  const remarksOf = Effect.fnUntraced(function* (run: (hook: Hook) => Effect.Effect<Remarks | void> | undefined) {
    const texts: Array<string> = []
    const warnings: Array<string> = []
    for (const hook of hooks) {
      const remarks = yield* Effect.suspend(() => run(hook) ?? Effect.void).pipe(
        Effect.catchDefect((defect) => Effect.succeed<Remarks>({ warnings: [`A hook failed: ${faultOf(defect)}`] })),
      )
      if (remarks?.text) texts.push(remarks.text)
      warnings.push(...(remarks?.warnings ?? []))
    }
    return { texts, warnings }
  })

  return {
    all: hooks,
    beforeChange: (event: ChangeEvent): Effect.Effect<void, HookRefused> =>
      Effect.forEach(hooks, (hook) => Effect.suspend(() => hook.beforeChange?.(event) ?? Effect.void), {
        discard: true,
      }).pipe(Effect.catchDefect((defect) => new HookRefused({ reason: `it failed: ${faultOf(defect)}` }))),
    afterChange: (event: ChangeEvent) => remarksOf((hook) => hook.afterChange?.(event)),
    afterRead: (event: ReadEvent) => remarksOf((hook) => hook.afterRead?.(event)),
  }
})

export class HookRunner extends Context.Service<HookRunner>()("@emend/tools/HookRunner", { make }) {}

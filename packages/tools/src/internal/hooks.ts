/** Runs a host's hooks, so that a fault in one is a refusal before a change and only a warning otherwise. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { ChangeEvent, Hook, ReadEvent, Remarks } from "../ports/Hooks.ts"
import { HookRefused } from "../ToolError.ts"

/** One line about a defect in code that a host supplied. */
export const faultOf = (defect: unknown): string =>
  Cause.prettyErrors(Cause.die(defect))[0]?.message ?? "no reason given"

const collect = Effect.fnUntraced(function* (
  hooks: ReadonlyArray<Hook>,
  run: (hook: Hook) => Effect.Effect<Remarks | void> | undefined,
) {
  const texts: Array<string> = []
  const warnings: Array<string> = []
  for (const hook of hooks) {
    const remarks = yield* Effect.suspend(() => run(hook) ?? Effect.void).pipe(
      Effect.catchDefect((defect) => Effect.succeed<Remarks>({ warnings: [`A hook failed: ${faultOf(defect)}`] })),
    )
    if (!remarks) continue
    if (remarks.text) texts.push(remarks.text)
    warnings.push(...(remarks.warnings ?? []))
  }
  return { texts, warnings }
})

export const beforeChange = (hooks: ReadonlyArray<Hook>, event: ChangeEvent): Effect.Effect<void, HookRefused> =>
  hooks.length === 0
    ? Effect.void
    : Effect.forEach(hooks, (hook) => Effect.suspend(() => hook.beforeChange?.(event) ?? Effect.void), {
        discard: true,
      }).pipe(Effect.catchDefect((defect) => Effect.fail(new HookRefused({ reason: `it failed: ${faultOf(defect)}` }))))

export const afterChange = (hooks: ReadonlyArray<Hook>, event: ChangeEvent) =>
  collect(hooks, (hook) => hook.afterChange?.(event))

export const afterRead = (hooks: ReadonlyArray<Hook>, event: ReadEvent) =>
  collect(hooks, (hook) => hook.afterRead?.(event))

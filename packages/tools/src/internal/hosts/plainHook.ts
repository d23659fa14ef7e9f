import * as Effect from "effect/Effect"
import type { ChangeEvent, Hook, ReadEvent } from "../../ports/Hooks.ts"
import { HookRefused } from "../../ToolError.ts"
import { faultOf } from "../words.ts"

type Plain<Event, Answer> = (event: Event, signal: AbortSignal) => Answer | Promise<Answer>

/** Hooks as plain functions. */
export interface PlainHook {
  /** Throw to refuse the change; the model is given the error's message. */
  readonly beforeChange?: Plain<ChangeEvent, void>
  /** Text that it returns is added to the result. */
  readonly afterChange?: Plain<ChangeEvent, string | void>
  /** Text that it returns is added to the result. */
  readonly afterRead?: Plain<ReadEvent, string | void>
}

const remarking =
  <Event>(hook: Plain<Event, string | void>) =>
  (event: Event) =>
    Effect.promise(async (signal) => ({ text: (await hook(event, signal)) ?? undefined }))

export const plainHook = (hook: PlainHook): Hook => ({
  ...(hook.beforeChange && {
    beforeChange: (event) =>
      Effect.tryPromise({
        try: async (signal) => hook.beforeChange?.(event, signal),
        catch: (thrown) => new HookRefused({ reason: faultOf(thrown) }),
      }),
  }),
  ...(hook.afterChange && { afterChange: remarking(hook.afterChange.bind(hook)) }),
  ...(hook.afterRead && { afterRead: remarking(hook.afterRead.bind(hook)) }),
})

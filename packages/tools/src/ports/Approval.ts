/** The port through which a person says yes or no. No lock is held while they decide. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileChange } from "../Result.ts"

/** What a person is asked. */
export interface Request {
  readonly action: "read" | "edit"
  readonly tool: string
  /** The session that asks. */
  readonly session: string
  /** The host's id for the tool call, if it gave one. */
  readonly callId?: string | undefined
  /** The paths that need approval, as results show them. */
  readonly paths: ReadonlyArray<string>
  /** Why they do, such as "it is outside the workspace". */
  readonly why: string
  /** The whole change, exactly as it will land. Empty for a read. */
  readonly files: ReadonlyArray<FileChange>
  /** The same, as text: a line for each file, and its unified diff. */
  readonly diff: string
}

/**
 * `"always"` covers that action for the rest of the session: inside the roots, or in that outside folder. A `reason`
 * for a no is passed to the model. `"nobody"` is a no from a host that has no way to ask.
 */
export type Answer = "once" | "always" | "no" | "nobody" | { readonly answer: "no"; readonly reason: string }

/** Asks a person. */
export type Ask = (request: Request) => Effect.Effect<Answer>

/** By default there is nobody to ask. */
export const Approval = Context.Reference<Ask>("@emend/tools/Approval", {
  defaultValue: () => () => Effect.succeed("nobody"),
})

/** Approval by a plain function. One that throws has said no. */
export const layer = (ask: (request: Request, signal: AbortSignal) => Answer | Promise<Answer>): Layer.Layer<never> =>
  Layer.succeed(Approval, (request) =>
    Effect.tryPromise(async (signal) => ask(request, signal)).pipe(
      Effect.catch(({ cause }) => Effect.succeed<Answer>({ answer: "no", reason: `asking failed: ${String(cause)}` })),
    ),
  )

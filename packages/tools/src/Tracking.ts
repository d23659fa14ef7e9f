/** Checkpoints for what other programs change, such as an agent's shell commands. See docs/undo.md. */
import { Reason } from "@emend/transaction/Tracking"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"

/** What is about to be tracked. */
export const Begin = Schema.Struct({
  /** The command line, for the history to show. */
  command: Schema.optional(Schema.String),
  /** Shown if there is no command. By default, `track`. */
  tool: Schema.optional(Schema.String),
  /** A token of the caller's own, such as the id of a tool call. */
  token: Schema.optional(Schema.String),
})
export type Begin = typeof Begin.Type

/** Tracking has begun, unless there is a `failure`. */
export const Begun = Schema.Struct({ token: Schema.optional(Schema.String), failure: Schema.optional(Schema.String) })
export type Begun = typeof Begun.Type

/** Which begin to end. Without a token, it is the session's newest that was given none. */
export const End = Schema.Struct({ token: Schema.optional(Schema.String) })
export type End = typeof End.Type

/** What the work changed. Paths are as results show them. */
export const Tracked = Schema.Struct({
  /** Absent if nothing was recorded. */
  checkpoint: Schema.optional(Schema.String),
  /** What the checkpoint covers. */
  paths: Schema.Array(Schema.String),
  /** What changed too, and cannot be undone. */
  uncovered: Schema.Array(Schema.Struct({ path: Schema.String, reason: Reason })),
  /** Why the work could not be tracked. */
  failure: Schema.optional(Schema.String),
  /** What the user should be told, of `uncovered` and `failure` too. */
  warnings: Schema.Array(Schema.String),
})
export type Tracked = typeof Tracked.Type

/** The two ends of tracked work. They may be called in different processes, and neither ever fails. */
export interface Tracking {
  begin(input?: Begin): Effect.Effect<Begun>
  end(input?: End): Effect.Effect<Tracked>
}

/** How to track an effect or a promise. */
export interface Options extends Omit<Begin, "token"> {
  /** Told what was recorded, even if the work fails. Without it, warnings are logged. */
  readonly onTracked?: ((tracked: Tracked) => void) | undefined
}

/** Runs `work`, and records what it changed, however it ends. */
export type Track = <A, E, R>(work: Effect.Effect<A, E, R>, options?: Options) => Effect.Effect<A, E, R>

/**
 * The result for work that could not be tracked.
 * @unstable
 */
export const untracked = (failure: string): Tracked => ({
  paths: [],
  uncovered: [],
  failure,
  warnings: [`This was not tracked, and cannot be rewound. ${failure}`],
})

/**
 * Makes `track` from the two ends.
 * @unstable
 */
export const around =
  (tracking: Tracking): Track =>
  (work, { onTracked, ...about } = {}) =>
    Effect.acquireUseRelease(
      Effect.suspend(() => tracking.begin({ ...about, token: randomUUID() })),
      () => work,
      Effect.fnUntraced(function* ({ token, failure }) {
        // In a fiber of its own, since recording can be cancelled and this one may have been.
        const ending = Effect.flatMap(Effect.forkDetach(tracking.end({ token })), Fiber.join)
        const tracked = failure === undefined ? yield* ending : untracked(failure)
        if (onTracked !== undefined) return onTracked(tracked)
        for (const warning of tracked.warnings) yield* Effect.logWarning(warning)
      }),
    )

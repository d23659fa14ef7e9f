/** A session's two ends of tracked work. A failure comes back as a sentence, so that it can never stop the work. */
import type { Reason } from "@emend/transaction/Tracking"
import { Transactions } from "@emend/transaction/Transactions"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { Call } from "../../Call.ts"
import { type Begin, type Begun, type End, type Tracked, untracked } from "../../Tracking.ts"
import { Access } from "../access/access.ts"
import { Conversation } from "../session/conversation.ts"
import { faultOf, listed } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { workspaceTree } from "./tree.ts"

/** A command may hold a whole file, as a here-document. */
const COMMAND_LENGTH = 1000

const explanations: ReadonlyArray<readonly [Reason, string]> = [
  ["large", "too large for limits.track_file_bytes or limits.checkpoint_bytes"],
  ["secret", "no copy is stored of what may hold secrets; `emend track -- COMMAND` holds one in memory, and covers it"],
  ["secretCopy", "it is a copy of what may hold secrets, which is not stored"],
  ["protected", "permissions.deny forbids editing it"],
  ["unreadable", "it could not be read"],
  ["lost", "its copy in the state folder is damaged"],
  ["imported", "it was moved in from a place that is not tracked, and may be the only copy"],
  ["repository", "it now looks like a bare Git repository, so neither its new files nor later work in it is tracked"],
]

const orFailure =
  <A>(failed: (failure: string) => A) =>
  <E, R>(effect: Effect.Effect<A, E, R>) =>
    Effect.catchCause(effect, (cause) =>
      Cause.hasInterruptsOnly(cause) ? Effect.interrupt : Effect.succeed(failed(faultOf(Cause.squash(cause)))),
    )

export const begin = Effect.fnUntraced(
  function* ({ command, tool = "track", token }: Begin) {
    const [{ id: session }, { messageId: message }] = [yield* Conversation, yield* Call]
    const span = { id: token, session, message, tool, command: command?.slice(0, COMMAND_LENGTH) }
    return { token: yield* (yield* Transactions).tracker.begin(yield* workspaceTree, span) }
  },
  orFailure<Begun>((failure) => ({ failure })),
)

/** Notes what work that is under way has changed so far. If that fails, its end will say why. */
export const snapshot = Effect.gen(function* () {
  yield* (yield* Transactions).tracker.snapshot(yield* workspaceTree)
}).pipe(orFailure<void>(() => undefined))

export const end = Effect.fnUntraced(function* ({ token }: End) {
  const [{ id: session }, { display }, { denied }] = [yield* Conversation, yield* Workspace, yield* Access]
  const recorded = yield* (yield* Transactions).tracker.end(yield* workspaceTree, { id: token, session })
  const uncovered = recorded.uncovered
    .filter(({ path }) => !denied(path))
    .map(({ path, reason }) => ({ path: display(path), reason }))
  const warnings = explanations.flatMap(([reason, why]) => {
    const paths = uncovered.filter((each) => each.reason === reason).map(({ path }) => path)
    return paths.length === 0 ? [] : `Not covered, so a rewind leaves this change: ${listed(paths.sort())} (${why}).`
  })
  return {
    ...(recorded.checkpoint !== undefined && { checkpoint: recorded.checkpoint }),
    paths: recorded.paths
      .filter((path) => !denied(path))
      .map(display)
      .sort(),
    uncovered,
    warnings: [...recorded.warnings, ...warnings],
  }
}, orFailure<Tracked>(untracked))

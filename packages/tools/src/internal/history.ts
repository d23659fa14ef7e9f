/** Checkpoints as a session sees them: through policy, and changed only through the pipeline. */
import type { Checkpoint } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import type { History, Reach } from "../Session.ts"
import { Denied } from "../ToolError.ts"
import * as Access from "./access.ts"
import { preview } from "./change/aftermath.ts"
import { describe } from "./change/describe.ts"
import { change } from "./change/pipeline.ts"
import type { Planner } from "./change/planner.ts"
import { adopt } from "./change/tree.ts"
import type { ToolContext } from "./tool.ts"
import { listed } from "./words.ts"
import type { Storage } from "./workspace.ts"

type Planning = ReturnType<Storage["transactions"]["planRewind"]>

const sessionOf = (reach: Reach, context: ToolContext) => (reach.allSessions ? undefined : context.session)

const carryOut = Effect.fnUntraced(function* (planner: Planner, verb: string, planning: Planning) {
  const { changes, checkpoints, partial, effect } = yield* Effect.mapError(planning, (error) =>
    error._tag === "RewindConflict" && error.paths.some((path) => Access.denied(planner.context, path))
      ? new Denied({ action: "edit", path: "that checkpoint", reason: "it holds something that may not be read" })
      : error,
  )
  yield* adopt(planner, changes, "that checkpoint")
  const subject = `${partial ? "part of " : ""}checkpoint${checkpoints.length === 1 ? "" : "s"}`
  return { effect, summary: `${verb} ${subject} ${listed(checkpoints)}.` }
})

export const rewindIn = Effect.fnUntraced(function* (
  request: NonNullable<Parameters<History["rewind"]>[0]>,
  context: ToolContext,
) {
  const resolved = yield* Effect.forEach(request.paths ?? [], (path) => Access.resolve(context, path, false))
  // A link was changed either itself or through its target.
  const paths = resolved.length === 0 ? undefined : resolved.flatMap(({ entry, real }) => [entry, real])
  const wanted = { session: sessionOf(request, context), to: request.to, force: request.force, paths }
  return yield* change(context, (planner) =>
    carryOut(planner, "Rewound", context.workspace.transactions.planRewind(wanted)),
  )
})

export const makeHistory = (contextFor: (tool: string) => Effect.Effect<ToolContext>): History => ({
  list: Effect.fnUntraced(function* (options = {}) {
    const context = yield* contextFor("history")
    const filter = { session: sessionOf(options, context), limit: options.limit }
    const showable = (checkpoint: Checkpoint) => ({
      ...checkpoint,
      files: checkpoint.files.filter(
        ({ path, from = path }) => ![path, from].some((each) => Access.denied(context, each)),
      ),
    })
    return (yield* context.workspace.transactions.history(filter)).map(showable)
  }),

  diff: Effect.fnUntraced(function* (options = {}) {
    const context = yield* contextFor("diff")
    const { workspace } = context
    const filter = { session: sessionOf(options, context) }
    const { checkpoint, changes } = yield* workspace.transactions.changesOf(options.checkpoint, filter)
    const shown = yield* Access.showable(
      context,
      describe(
        changes.map((change) => ({ change })),
        workspace,
      ),
    )
    const result = preview({ summary: `Checkpoint ${checkpoint.id}:`, described: shown }, context, false)
    return { ...result, checkpoint: checkpoint.id }
  }),

  rewind: (options = {}) => Effect.flatMap(contextFor("rewind"), (context) => rewindIn(options, context)),

  redo: Effect.fnUntraced(function* (options = {}) {
    const context = yield* contextFor("redo")
    const wanted = { session: sessionOf(options, context), force: options.force }
    return yield* change(context, (planner) =>
      carryOut(planner, "Redid", context.workspace.transactions.planRedo(wanted)),
    )
  }),
})

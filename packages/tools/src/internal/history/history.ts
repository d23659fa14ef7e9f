/** Checkpoints as a session sees them: through policy, and changed only through the pipeline. */
import type { ReversalError } from "@emend/transaction/TransactionError"
import { type Reversing, Transactions } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { Changes } from "../../Changes.ts"
import type { Reach, Rewind } from "../../History.ts"
import { Denied } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { describe } from "../changes/describe.ts"
import { preview } from "../changes/report.ts"
import { adopt } from "../planner/tree.ts"
import { Conversation } from "../session/conversation.ts"
import { listed } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

const whose = ({ allSessions }: Reach) => Conversation.useSync(({ id }) => ({ session: allSessions ? undefined : id }))

export const list = Effect.fnUntraced(function* (options: Reach & { readonly limit?: number | undefined }) {
  const [transactions, { denied }] = [yield* Transactions, yield* Access]
  const checkpoints = yield* transactions.history({ ...(yield* whose(options)), limit: options.limit })
  return checkpoints.map((checkpoint) => ({
    ...checkpoint,
    files: checkpoint.files.filter(({ path, from = path }) => !denied(path) && !denied(from)),
  }))
})

export const diff = Effect.fnUntraced(function* (options: Reach & { readonly checkpoint?: string | undefined }) {
  const [transactions, workspace, access] = [yield* Transactions, yield* Workspace, yield* Access]
  const { checkpoint, changes } = yield* transactions.changesOf(options.checkpoint, yield* whose(options))
  const steps = changes.map((change) => ({ change }))
  const described = yield* access.showable(describe(steps, workspace))
  const result = preview({ summary: `Checkpoint ${checkpoint.id}:`, described }, workspace.settings, false)
  return { ...result, checkpoint: checkpoint.id }
})

const planReversal = Effect.fnUntraced(function* (verb: string, planning: Effect.Effect<Reversing, ReversalError>) {
  const { denied } = yield* Access
  const { changes, checkpoints, partial, effect } = yield* Effect.mapError(planning, (error) =>
    error._tag === "RewindConflict" && error.paths.some(denied)
      ? new Denied({ action: "edit", path: "that checkpoint", reason: "it holds something that may not be read" })
      : error,
  )
  yield* adopt(changes, "that checkpoint")
  const subject = `${partial ? "part of " : ""}checkpoint${checkpoints.length === 1 ? "" : "s"}`
  return { effect, summary: `${verb} ${subject} ${listed(checkpoints)}.` }
})

export const rewind = Effect.fnUntraced(function* (request: Rewind) {
  const [transactions, access] = [yield* Transactions, yield* Access]
  const resolved = yield* Effect.forEach(request.paths ?? [], (path) => access.resolve(path))
  // A link was changed either itself or through its target.
  const paths = resolved.length === 0 ? undefined : resolved.flatMap(({ entry, real }) => [entry, real])
  const wanted = { ...(yield* whose(request)), to: request.to, force: request.force, paths }
  return yield* Changes.apply(planReversal("Rewound", transactions.planRewind(wanted)))
})

export const redo = Effect.fnUntraced(function* (request: Reach & Pick<Rewind, "force">) {
  const transactions = yield* Transactions
  const wanted = { ...(yield* whose(request)), force: request.force }
  return yield* Changes.apply(planReversal("Redid", transactions.planRedo(wanted)))
})

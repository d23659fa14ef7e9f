/**
 * The one way in which files change. A tool only plans; the rest is here:
 *
 *     plan → format → guard → approve → before-hooks → lock → revalidate → publish → record → unlock → feedback
 *
 * Nothing before `publish` touches the workspace, and nothing after it can fail.
 */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { RollbackFailed } from "@emend/transaction/TransactionError"
import type { Publish } from "@emend/transaction/Transactions"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { ChangeResult } from "../../Result.ts"
import { Denied, Stale, type ToolError } from "../../ToolError.ts"
import * as Access from "../access.ts"
import { shownError, shownRollback } from "../failure.ts"
import { beforeChange } from "../hooks.ts"
import type { ToolContext } from "../tool.ts"
import { feedback, preview, record } from "./aftermath.ts"
import { essenceOf } from "./describe.ts"
import { makePlanner, type Planner } from "./planner.ts"
import { type Plan, prepare, type Prepared } from "./prepare.ts"

const pathsOf = ({ steps }: Prepared) => steps.map(({ change }) => change.path)

const filesOf = ({ described }: Prepared) => described.map(({ file }) => file)

const isEmpty = ({ steps, effect }: Prepared) => steps.length === 0 && effect === undefined

const unchanged = (
  { idle = "the content is already as asked.", warnings }: Prepared,
  { call }: ToolContext,
): ChangeResult => ({
  text: [`Nothing changed: ${idle}`, ...warnings.map((each) => `Warning: ${each}`)].join("\n"),
  files: [],
  dryRun: call.dryRun ?? false,
  warnings,
})

/** The questions that stand between a plan and the disk. */
const doubtsOf = (prepared: Prepared, { context, doubts }: Planner): ReadonlyArray<Access.Doubt> => {
  const { settings, drafting, root } = context.workspace
  const byPolicy = [...doubts.edit.values(), ...doubts.read.values()]
  // A draft is confirmed once, when it is accepted.
  if (!settings.confirm || drafting) return byPolicy
  const confirming = { why: "every change is to be confirmed", remedy: "leave out --confirm", outside: false }
  const doubted = new Set(byPolicy.map(({ path }) => path))
  const rest = pathsOf(prepared).filter((path) => !doubted.has(path) && !Access.granted(context, "edit", path))
  return [
    ...byPolicy,
    ...rest.map((path): Access.Doubt => ({ verdict: "ask", action: "edit", ...confirming, path, folder: root })),
  ]
}

const vet = (prepared: Prepared, { workspace, tool, session }: ToolContext) =>
  beforeChange(workspace.hooks, { tool, session, files: filesOf(prepared) })

const stale = (paths: ReadonlyArray<string>, { workspace }: ToolContext) =>
  new Stale({
    paths: paths.map(workspace.display),
    problem: "changed while this change was waiting to land, so nothing was changed. Read again, and send it anew.",
  })

/** Plans again under the lock. What a person approved may move within its file, but may not become something else. */
const replan = Effect.fnUntraced(function* (plan: Plan, first: Prepared, approved: boolean, context: ToolContext) {
  const planner = makePlanner(context, true)
  const moved = () => stale(pathsOf(first), context)
  const again = yield* prepare(plan, planner).pipe(
    Effect.mapError((error) => (approved || planner.doubts.read.size > 0 ? moved() : error)),
  )
  if (essenceOf(again.described) === essenceOf(first.described)) return again
  const needsAsking = approved || doubtsOf(again, planner).length > 0
  // Outside the roots, recovery has made sure only of the paths that the lock was taken for.
  const named = new Set(pathsOf(first))
  const isSure = (path: string) =>
    named.has(path) || context.workspace.boundaries.roots.some((root) => isWithin(root, path))
  if (needsAsking || !pathsOf(again).every(isSure)) return yield* moved()
  yield* vet(again, context)
  return again
})

const commit = Effect.fnUntraced(function* (prepared: Prepared, publish: Publish, context: ToolContext) {
  const { steps, effect, secrets } = prepared
  if (isEmpty(prepared)) return { result: unchanged(prepared, context), secrets }
  const { workspace, session, tool, call } = context
  const changes = steps.map((step) => step.change)
  const published = yield* Effect.exit(publish(changes, { session, tool, message: call.messageId, effect }))
  if (published._tag === "Success") return { result: yield* record(prepared, published.value, context), secrets }
  const error = Cause.squash(published.cause)
  if (error instanceof RollbackFailed) call.onRollbackFailed?.(shownRollback(error, workspace))
  return yield* Effect.failCause(published.cause)
})

/** Waiting for the lock and staging make themselves interruptible; from the commit on, this runs to its end. */
const land = (plan: Plan, first: Prepared, approved: boolean, context: ToolContext) =>
  Effect.uninterruptibleMask((restore) =>
    context.workspace.transactions.locked(pathsOf(first), (publish) => {
      const afresh = () =>
        restore(replan(plan, first, approved, context)).pipe(
          Effect.flatMap((again) => commit(again, publish, context)),
          Effect.catchTag("Conflict", ({ paths }) => Effect.fail(stale(paths, context))),
        )
      // While a person decides, even a path can come to mean another file, which publishing could not notice.
      return approved ? afresh() : Effect.catchTag(commit(first, publish, context), "Conflict", afresh)
    }),
  )

const attempt = (plan: Plan, planner: Planner) =>
  Effect.map(Effect.exit(prepare(plan, planner)), (planned) => ({ planner, planned }))

/**
 * A plan is made without the lock, and one that will be published is checked under it. But a refusal or "nothing to do"
 * may come of another change that is half made: one that a crash cut short, or one that is writing into a file in place.
 */
const secondOpinion = Effect.fnUntraced(function* (plan: Plan, first: Effect.Success<ReturnType<typeof attempt>>) {
  const { context } = first.planner
  const { recover, transactions } = context.workspace
  if (!(yield* recover) && !first.planner.readHardLink) return first
  const again = transactions.locked([], () => attempt(plan, makePlanner(context, true)))
  return yield* Effect.orElseSucceed(again, () => first)
})

/** A miss or a preview shows what a file holds, so it takes leave to read. */
const mayShow = ({ context, doubts }: Planner) => Access.approve(context, "read", [...doubts.read.values()])

export const change = Effect.fnUntraced(
  function* (context: ToolContext, plan: Plan): Effect.fn.Return<ChangeResult, ToolError> {
    if (context.workspace.settings.read_only) {
      return yield* new Denied({ action: "edit", path: "anything", reason: "emend is running read-only" })
    }

    const tried = yield* attempt(plan, makePlanner(context))
    const hasWork = tried.planned._tag === "Success" && !isEmpty(tried.planned.value)
    const { planner, planned } = hasWork ? tried : yield* secondOpinion(plan, tried)
    const error = planned._tag === "Failure" ? Option.getOrUndefined(Cause.findErrorOption(planned.cause)) : undefined
    if (error !== undefined && error._tag !== "Denied" && error._tag !== "NotApproved") yield* mayShow(planner)
    const first = yield* planned
    if (isEmpty(first)) return yield* Effect.as(mayShow(planner), unchanged(first, context))
    if (context.call.dryRun) {
      return yield* Effect.as(
        mayShow(planner),
        preview({ ...first, summary: "Dry run: nothing was changed." }, context),
      )
    }

    const doubts = doubtsOf(first, planner)
    const approved = doubts.length > 0
    if (approved) yield* Access.approve(context, "edit", doubts, filesOf(first))
    yield* vet(first, context)
    const { result, secrets } = yield* land(plan, first, approved, context)
    return yield* feedback(result, secrets, context)
  },
  (changing, { workspace }) => Effect.mapError(changing, (error) => shownError(error, workspace)),
)

/**
 * The one way in which files change. A tool only plans; the rest is here:
 *
 *     plan → format → guard → approve → before-hooks → lock → revalidate → publish → record → unlock → feedback
 *
 * Nothing before `publish` touches the workspace, and nothing after it can fail.
 */
import type { Publish } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import type { ChangeResult } from "../../Result.ts"
import { Denied, Stale, type ToolError } from "../../ToolError.ts"
import type { Doubt } from "../access.ts"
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

const unchanged = ({ warnings }: Prepared, { call }: ToolContext): ChangeResult => ({
  text: ["Nothing changed: the content is already as asked.", ...warnings.map((each) => `Warning: ${each}`)].join("\n"),
  files: [],
  dryRun: call.dryRun ?? false,
  warnings,
})

/** The questions that stand between a plan and the disk. */
const doubtsOf = (prepared: Prepared, { context, doubts }: Planner): ReadonlyArray<Doubt> => {
  const { settings, drafting, root } = context.workspace
  const byPolicy = [...doubts.edit.values(), ...doubts.read.values()]
  // A draft is confirmed once, when it is accepted.
  if (!settings.confirm || drafting) return byPolicy
  const confirming = { why: "every change is to be confirmed", remedy: "leave out --confirm", outside: false }
  const doubted = new Set(byPolicy.map(({ path }) => path))
  const rest = pathsOf(prepared).filter((path) => !doubted.has(path) && !context.access.granted("edit", path))
  return [...byPolicy, ...rest.map((path): Doubt => ({ verdict: "ask", ...confirming, path, folder: root }))]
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
  const planner = makePlanner(context)
  const locked = new Set(pathsOf(first))
  const moved = () => stale([...locked], context)
  const again = yield* prepare(plan, planner).pipe(
    Effect.mapError((error) => (approved || planner.doubts.read.size > 0 ? moved() : error)),
  )
  if (essenceOf(again.described) === essenceOf(first.described)) return again
  const needsAsking = approved || doubtsOf(again, planner).length > 0
  if (needsAsking || !pathsOf(again).every((path) => locked.has(path))) return yield* moved()
  yield* vet(again, context)
  return again
})

export const change = Effect.fnUntraced(
  function* (context: ToolContext, plan: Plan): Effect.fn.Return<ChangeResult, ToolError> {
    const { workspace, access, call, session, tool } = context
    if (workspace.settings.read_only) {
      return yield* new Denied({ action: "edit", path: "anything", reason: "emend is running read-only" })
    }

    const planner = makePlanner(context)
    // A miss or a preview shows what a file holds, so it takes leave to read.
    const mayShow = Effect.suspend(() => access.approve("read", [...planner.doubts.read.values()]))
    const first = yield* Effect.tapError(prepare(plan, planner), (error) =>
      error._tag === "Denied" || error._tag === "NotApproved" ? Effect.void : mayShow,
    )
    if (isEmpty(first)) return yield* Effect.as(mayShow, unchanged(first, context))
    if (call.dryRun)
      return yield* Effect.as(mayShow, preview({ ...first, summary: "Dry run: nothing was changed." }, context))

    const doubts = doubtsOf(first, planner)
    const approved = doubts.length > 0
    yield* access.approve("edit", doubts, filesOf(first))
    yield* vet(first, context)

    const commit = Effect.fnUntraced(function* (prepared: Prepared, publish: Publish) {
      if (isEmpty(prepared)) return { result: unchanged(prepared, context), secrets: [] }
      const changes = prepared.steps.map((step) => step.change)
      const published = yield* publish(changes, {
        session,
        tool,
        message: call.messageId,
        effect: prepared.effect,
      }).pipe(
        Effect.tapErrorTag("RollbackFailed", (error) =>
          Effect.sync(() => call.onRollbackFailed?.(shownRollback(error, workspace))),
        ),
      )
      return { result: yield* record(prepared, published, context), secrets: prepared.secrets }
    })

    // Waiting for the locks and staging make themselves interruptible; from the commit on, this runs to its end.
    const { result, secrets } = yield* Effect.uninterruptibleMask((restore) =>
      workspace.transactions.locked(pathsOf(first), (publish) => {
        const afresh = Effect.flatMap(restore(replan(plan, first, approved, context)), (again) =>
          commit(again, publish),
        )
        // While a person decides, even a path can come to mean another file, which publishing could not notice.
        return approved ? afresh : Effect.catchTag(commit(first, publish), "Conflict", () => afresh)
      }),
    ).pipe(Effect.catchTag("Conflict", ({ paths }) => Effect.fail(stale(paths, context))))
    return yield* feedback(result, secrets, context)
  },
  (changing, { workspace }) => Effect.mapError(changing, (error) => shownError(error, workspace)),
)

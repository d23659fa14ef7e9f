/**
 * The layer of `Changes`. A tool only plans; the rest is here:
 *
 *     plan → format → guard → approve → before-hooks → lock → revalidate → publish → record → unlock → feedback
 *
 * Nothing before `publish` touches the workspace, and nothing after it can fail.
 */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import type { Change } from "@emend/transaction/ChangeSet"
import { RollbackFailed } from "@emend/transaction/TransactionError"
import { type Publish, Transactions } from "@emend/transaction/Transactions"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { Call } from "../../Call.ts"
import { Changes } from "../../Changes.ts"
import { Remedies } from "../../ports/Remedies.ts"
import { Denied, Stale, type ToolError } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import type { PendingApproval } from "../access/permissions.ts"
import { Guards } from "../guards/guards.ts"
import { HookRunner } from "../hooks/hooks.ts"
import { Attempt } from "../planner/attempt.ts"
import { Seen } from "../seen/seen.ts"
import { Conversation } from "../session/conversation.ts"
import { CurrentTool } from "../session/currentTool.ts"
import * as Tracking from "../tracking/tracking.ts"
import { Recoverer } from "../workspace/recovery.ts"
import { shownRollback } from "../workspace/shownError.ts"
import { Workspace } from "../workspace/workspace.ts"
import { AfterCommit } from "./afterCommit.ts"
import { essenceOf } from "./describe.ts"
import { Outcomes } from "./outcomes.ts"
import { type Plan, prepare, type Prepared } from "./prepare.ts"
import { reportingProgress } from "./progress.ts"
import { record } from "./record.ts"
import { preview, unchanged } from "./report.ts"

const changesOf = ({ steps }: Prepared) => steps.flatMap(({ change, published }) => published ?? change)

const pathsOf = (prepared: Prepared) => changesOf(prepared).map(({ path }) => path)

const filesOf = ({ described }: Prepared) => described.map(({ file }) => file)

const isEmpty = ({ steps, effect }: Prepared) => steps.length === 0 && effect === undefined

const isRemoval = (change: Change) => change.kind === "replace" && change.after.kind === "absent"

/** The questions that stand between a plan and the disk. */
const questionsOf = Effect.fnUntraced(function* (prepared: Prepared, { pending }: Attempt["Service"]) {
  const [{ settings, root }, { granted }] = [yield* Workspace, yield* Access]
  const byPolicy = [...pending.edit.values(), ...pending.read.values()]
  if (!settings.confirm) return byPolicy
  const confirming = {
    why: "every change is to be confirmed",
    remedy: (yield* Remedies).stopConfirming,
    outside: false,
  }
  const asked = new Set(byPolicy.map(({ path }) => path))
  const rest = pathsOf(prepared).filter((path) => !asked.has(path) && !granted("edit", path))
  return [
    ...byPolicy,
    ...rest.map((path): PendingApproval => ({ verdict: "ask", action: "edit", ...confirming, path, folder: root })),
  ]
})

const runBeforeHooks = Effect.fnUntraced(function* (prepared: Prepared) {
  const [hooks, { name: tool }, { id: session }] = [yield* HookRunner, yield* CurrentTool, yield* Conversation]
  yield* hooks.beforeChange({ tool, session, files: filesOf(prepared) })
})

const stale = (paths: ReadonlyArray<string>) =>
  Workspace.use(
    ({ display }) =>
      new Stale({
        paths: paths.map(display),
        problem: "changed while this change was waiting to land, so nothing was changed. Read again, and send it anew.",
      }),
  )

/** Plans again under the lock. What a person approved may move within its file, but may not become something else. */
const replan = Effect.fnUntraced(function* <E, R>(plan: Plan<E, R>, first: Prepared, approved: boolean) {
  const attempt = Attempt.start(true)
  const planned = yield* Effect.result(prepare(plan, attempt))
  if (planned._tag === "Failure" && (approved || attempt.pending.read.size > 0)) return yield* stale(pathsOf(first))
  const again = yield* Effect.fromResult(planned)
  if (essenceOf(again.described) === essenceOf(first.described)) return again
  const needsAsking = approved || (yield* questionsOf(again, attempt)).length > 0
  // Outside the roots, the lock covers only the paths that it was taken for.
  const [named, { boundaries }] = [new Set(pathsOf(first)), yield* Workspace]
  const isLocked = (path: string) => named.has(path) || boundaries.roots.some((root) => isWithin(root, path))
  if (needsAsking || !pathsOf(again).every(isLocked)) return yield* stale(pathsOf(first))
  yield* runBeforeHooks(again)
  return again
})

const commit = Effect.fnUntraced(function* (prepared: Prepared, publish: Publish) {
  const { effect, secrets } = prepared
  if (isEmpty(prepared)) return { result: unchanged(prepared), secrets }
  const [call, { name: tool }, { id: session }] = [yield* Call, yield* CurrentTool, yield* Conversation]
  const changes = changesOf(prepared)
  if (call.callId !== undefined) yield* (yield* Outcomes).requireAwaited(call.callId)
  const about = { session, tool, message: call.messageId, call: call.callId, effect }
  const published = yield* Effect.exit(publish(changes, about))
  if (Exit.isSuccess(published)) return { result: yield* record(prepared, published.value), secrets }
  const error = Cause.squash(published.cause)
  if (error instanceof RollbackFailed) call.onRollbackFailed?.(shownRollback(error, yield* Workspace))
  return yield* Effect.failCause(published.cause)
})

/** Waiting for the lock and staging make themselves interruptible; from the commit on, this runs to its end. */
const land = <E, R>(plan: Plan<E, R>, first: Prepared, approved: boolean) =>
  Effect.uninterruptibleMask(
    Effect.fnUntraced(function* (restore) {
      const { publish } = yield* (yield* Transactions).lock(pathsOf(first))
      const afresh = () =>
        Effect.flatMap(restore(replan(plan, first, approved)), (again) =>
          Effect.catchTag(commit(again, publish), "Conflict", ({ paths }) => stale(paths)),
        )
      // While a person decides, even a path can come to mean another file, which publishing could not notice.
      return yield* approved ? afresh() : Effect.catchTag(commit(first, publish), "Conflict", afresh)
    }, Effect.scoped),
  )

const tryPlan = <E, R>(plan: Plan<E, R>, locked: boolean) =>
  Effect.suspend(() => {
    const attempt = Attempt.start(locked)
    return Effect.map(Effect.exit(prepare(plan, attempt)), (planned) => ({ attempt, planned }))
  })

/**
 * A plan is made without the lock, and one that will be published is checked under it. But a refusal or "nothing to do"
 * may come of another change that is half made: one that a crash cut short, or one that is writing into a file in place.
 */
const planOnSettledFiles = Effect.fnUntraced(function* <E, R>(plan: Plan<E, R>) {
  const first = yield* tryPlan(plan, false)
  if (Exit.isSuccess(first.planned) && !isEmpty(first.planned.value)) return first
  if (!(yield* (yield* Recoverer).quietly) && !first.attempt.readHardLink) return first
  const again = Effect.andThen((yield* Transactions).lock([]), tryPlan(plan, true))
  return yield* Effect.orElseSucceed(Effect.scoped(again), () => first)
})

const apply = Effect.fnUntraced(function* <E extends ToolError, R>(plan: Plan<E, R>) {
  const [{ settings }, { approve }, { dryRun }, tool] = [
    yield* Workspace,
    yield* Access,
    yield* Call,
    yield* CurrentTool,
  ]
  if (settings.read_only || tool.readOnly) {
    const reason = settings.read_only ? "emend is running read-only" : `${tool.name} is of a kind that only reads`
    return yield* new Denied({ action: "edit", path: "anything", reason })
  }

  const { attempt, planned } = yield* planOnSettledFiles(plan)
  // A miss or a preview shows what a file holds, so it takes leave to read.
  const mayShow = approve("read", [...attempt.pending.read.values()])
  const error = Option.getOrUndefined(Exit.findErrorOption(planned))
  if (error !== undefined && error._tag !== "Denied" && error._tag !== "NotApproved") yield* mayShow
  const first = yield* planned
  if (isEmpty(first)) return yield* Effect.as(mayShow, unchanged(first, dryRun))
  if (dryRun) {
    yield* Effect.andThen(mayShow, (yield* Transactions).rehearse(changesOf(first)))
    return preview({ ...first, summary: "Dry run: nothing was changed." }, settings)
  }

  const questions = yield* questionsOf(first, attempt)
  if (questions.length > 0) yield* approve("edit", questions, filesOf(first))
  yield* runBeforeHooks(first)
  // A move or a delete may be a rename, which leaves no record of what a tracked command had done to the file.
  if (changesOf(first).some(isRemoval)) yield* Tracking.snapshot
  const { result, secrets } = yield* land(plan, first, questions.length > 0)
  return yield* (yield* AfterCommit).feedback(result, secrets)
})

const needs = [
  Workspace,
  FileSystemService,
  Transactions,
  Recoverer,
  Outcomes,
  Guards,
  HookRunner,
  Conversation,
  Access,
  Seen,
  AfterCommit,
] as const

export const changesLayer = Layer.effect(
  Changes,
  Effect.gen(function* () {
    const services = Context.pick(...needs)(yield* Effect.context<Context.Service.Identifier<(typeof needs)[number]>>())
    return Changes.of({ apply: (plan) => Effect.provideContext(reportingProgress(apply(plan)), services) })
  }),
)

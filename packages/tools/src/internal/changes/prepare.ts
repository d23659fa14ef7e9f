/** The part of the pipeline that changes nothing and can be repeated: plan, format, guard. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { supports } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Planner } from "../../Planner.ts"
import type { Candidate } from "../../ports/Guard.ts"
import { Access } from "../access/access.ts"
import { Guards } from "../guards/guards.ts"
import { hookAliases } from "../hooks/aliases.ts"
import { Attempt, type PlanServices } from "../planner/attempt.ts"
import { plannedSteps } from "../planner/steps.ts"
import { makePlanner } from "../planner/verbs.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import { describe, type Described } from "./describe.ts"
import { formatAll } from "./format.ts"
import { checkNewText } from "./newText.ts"
import { otherNames } from "./otherNames.ts"
import type { Remarks, Step } from "./step.ts"
import type { Excerpt } from "./wording.ts"

export type Plan<E, R> = Effect.Effect<Remarks | void, E, R>

export interface Prepared extends Remarks {
  readonly steps: ReadonlyArray<Step>
  readonly described: ReadonlyArray<Described>
  readonly formatting: ReadonlyArray<Excerpt>
  readonly warnings: ReadonlyArray<string>
  /** Text that the result must not repeat. */
  readonly secrets: ReadonlyArray<string>
}

function candidatesOf({ step, file }: Described): ReadonlyArray<Candidate> {
  const after = step.appended ?? step.newText?.text ?? (step.whole === undefined ? undefined : file.newContent)
  if (after === undefined) return []
  const { absolutePath, oldContent: before, hunks } = file
  return [{ absolutePath, before, after, hunks, appending: step.appended !== undefined, appendedTo: step.appendedTo }]
}

const withAliases = (each: Described, attempt: Attempt["Service"], workspace: Workspace["Service"]): Described => {
  const { absolutePath, from } = each.file
  const names = [absolutePath, ...(from ? [from.absolutePath] : [])].flatMap((path) => attempt.aliases.get(path) ?? [])
  const aliases = names.length > 0 ? hookAliases(workspace, absolutePath, names) : undefined
  return aliases === undefined ? each : { ...each, file: { ...each.file, aliases } }
}

export const prepare = Effect.fnUntraced(function* <E, R>(plan: Plan<E, R>, attempt: Attempt["Service"]) {
  const session = yield* Effect.context<Workspace | Access | Seen | FileSystemService>()
  const planning = Context.add(Context.pick(Workspace, Access, Seen, FileSystemService)(session), Attempt, attempt)
  const services: Context.Context<PlanServices> = Context.add(planning, Planner, makePlanner(planning))
  const remarks = yield* Effect.provideContext(plan, services)
  const planned = yield* Effect.provideContext(plannedSteps, services)

  yield* checkNewText(planned)
  const changes = planned.map((step) => step.change)
  const unsupported = supports((yield* FileSystemService).capabilities, changes)
  if (unsupported !== undefined) return yield* unsupported

  const { steps, formatting, warnings } = yield* formatAll(planned)
  const workspace = yield* Workspace
  const described = describe(steps, workspace).map((each) => withAliases(each, attempt, workspace))
  const checked = yield* (yield* Guards).check(described.flatMap(candidatesOf))
  const prepared: Prepared = {
    ...(typeof remarks === "object" && remarks),
    ...(steps.length < planned.length && { idle: "the formatter takes this change back." }),
    steps,
    described,
    formatting,
    warnings: [...warnings, ...checked.warnings, ...(yield* otherNames(described))],
    secrets: checked.secrets,
  }
  return prepared
})

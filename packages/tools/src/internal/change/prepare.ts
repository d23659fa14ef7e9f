/** The part of the pipeline that changes nothing and can be repeated: plan, format, guard. */
import * as FileState from "@emend/fs-service/FileState"
import * as Diff from "@emend/text/Diff"
import * as TextFile from "@emend/text/TextFile"
import { supports } from "@emend/transaction/Transactions"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Candidate } from "../../ports/Guard.ts"
import { GuardRefused, type ToolError } from "../../ToolError.ts"
import { faultOf } from "../hooks.ts"
import { noFormatter } from "../unset.ts"
import type { Workspace } from "../workspace.ts"
import { describe, type Described } from "./describe.ts"
import { placeholders } from "./placeholders.ts"
import type { Remarks, Step } from "./plan.ts"
import type { Planner } from "./planner.ts"
import { stepsOf } from "./steps.ts"
import type { Excerpt } from "./wording.ts"

export type Plan = (planner: Planner) => Effect.Effect<Remarks | void, ToolError>

export interface Prepared extends Remarks {
  readonly steps: ReadonlyArray<Step>
  readonly described: ReadonlyArray<Described>
  readonly formatting: ReadonlyArray<Excerpt>
  readonly warnings: ReadonlyArray<string>
  /** Text that the result must not repeat. */
  readonly secrets: ReadonlyArray<string>
}

const FORMATTERS_AT_ONCE = 4

const format = Effect.fnUntraced(function* (
  step: Step,
  workspace: Workspace,
): Effect.fn.Return<{ step: Step; warnings: ReadonlyArray<string>; excerpt?: Excerpt }> {
  const { change, newText } = step
  // Bytes that do not fit their encoding would not survive a formatter.
  if (!newText?.fits || change.kind !== "replace" || change.after.kind !== "file") return { step, warnings: [] }
  const name = workspace.display(change.path)
  const failed = (problem: string) => [`${name} was not formatted: ${problem}`]
  const { text, warnings } = yield* Effect.suspend(() => workspace.format(change.path, newText.text)).pipe(
    Effect.catchDefect((defect) => Effect.succeed({ text: newText.text, warnings: failed(faultOf(defect)) })),
  )
  if (text === newText.text) return { step, warnings }
  const rewritten = TextFile.rewrite(newText, text)
  if (!rewritten.ok) return { step, warnings: [...warnings, ...failed(rewritten.error.message)] }
  const after = FileState.file(TextFile.encode(rewritten.value), change.after.mode)
  return {
    step: { ...step, change: { ...change, after }, newText: rewritten.value },
    warnings,
    excerpt: {
      title: `The formatter then changed ${name}:`,
      hunks: Diff.hunks(newText.text, rewritten.value.text, { context: 0 }),
    },
  }
})

/** A formatter can also take a change back, and then its step goes. */
const formatAll = Effect.fnUntraced(function* (planned: ReadonlyArray<Step>, workspace: Workspace) {
  const concurrency = Math.min(planned.length, FORMATTERS_AT_ONCE)
  const formatted = yield* Effect.forEach(planned, (step) => format(step, workspace), { concurrency })
  return {
    steps: formatted
      .map(({ step }) => step)
      .filter(({ change }) => change.kind !== "replace" || !FileState.equals(change.before, change.after)),
    formatting: formatted.flatMap(({ excerpt }) => excerpt ?? []),
    warnings: formatted.flatMap(({ warnings }) => warnings),
  }
})

const GUARDS = ["placeholders", "secrets", "syntax"] as const

const guard = Effect.fnUntraced(function* (described: ReadonlyArray<Described>, workspace: Workspace) {
  const refusals: Array<GuardRefused["findings"][number]> = []
  const warnings: Array<string> = []
  const secrets: Array<string> = []
  for (const { step, file } of described) {
    const after = step.appended ?? step.newText?.text ?? (step.whole ? file.newContent : undefined)
    if (after === undefined) continue
    const { path, absolutePath, oldContent: before, hunks } = file
    const candidate: Candidate = { absolutePath, before, after, hunks, appending: step.appended !== undefined }
    for (const name of GUARDS) {
      const check = name === "placeholders" ? placeholders : workspace.guards[name]
      const level = workspace.settings.guards[name]
      if (check === undefined || level === "off") continue
      const checked = yield* Effect.exit(Effect.suspend(() => check(candidate)))
      if (checked._tag === "Failure") {
        if (Cause.hasInterrupts(checked.cause)) return yield* Effect.interrupt
        const error = Option.getOrUndefined(Cause.findErrorOption(checked.cause))
        warnings.push(
          `The ${name} guard could not check ${path}: ${error?.message ?? faultOf(Cause.squash(checked.cause))}`,
        )
        continue
      }
      for (const { line, problem, conceal } of checked.value) {
        if (conceal) secrets.push(conceal)
        if (level === "refuse") refusals.push({ guard: name, path, line, problem })
        else warnings.push(`${path}:${line}: ${problem}`)
      }
    }
  }
  if (refusals.length === 0) return { warnings, secrets }
  const findings = refusals.map((finding) => ({ ...finding, problem: concealing(secrets, finding.problem) }))
  return yield* new GuardRefused({ findings })
})

/** Line by line, since a diff puts its own marks between the lines of a key. */
export const concealing = (secrets: ReadonlyArray<string>, text: string): string =>
  secrets
    .flatMap((secret) => secret.split("\n").map((line) => line.trim()))
    .reduce((rest, line) => (line.length < 8 ? rest : rest.replaceAll(line, "[secret]")), text)

export const prepare = Effect.fnUntraced(function* (
  plan: Plan,
  planner: Planner,
): Effect.fn.Return<Prepared, ToolError> {
  const { workspace } = planner.context
  const remarks = yield* plan(planner)
  const planned = yield* stepsOf(planner)
  const unsupported = supports(
    workspace.fs.capabilities,
    planned.map((step) => step.change),
  )
  if (unsupported !== undefined) return yield* unsupported

  const formatted = workspace.format === noFormatter ? undefined : yield* formatAll(planned, workspace)
  const steps = formatted?.steps ?? planned
  const described = describe(steps, workspace)
  const { warnings, secrets } = yield* guard(described, workspace)
  return {
    summary: remarks?.summary,
    idle: steps.length < planned.length ? "the formatter takes this change back." : remarks?.idle,
    effect: remarks?.effect,
    steps,
    described,
    formatting: formatted?.formatting ?? [],
    warnings: formatted?.warnings.concat(warnings) ?? warnings,
    secrets,
  }
})

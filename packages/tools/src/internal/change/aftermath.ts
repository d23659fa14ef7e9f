/** What follows a commit. Nothing here can fail the change. */
import * as Diff from "@emend/text/Diff"
import * as TextFile from "@emend/text/TextFile"
import type { Published } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import type { ChangeResult, Diagnostic } from "../../Result.ts"
import * as Access from "../access.ts"
import { afterChange, faultOf } from "../hooks.ts"
import { countLines } from "../seen/lineSet.ts"
import { rememberTail } from "../seen/tail.ts"
import type { ToolContext } from "../tool.ts"
import { noDiagnostics } from "../unset.ts"
import { quantity } from "../words.ts"
import { describe, type Described } from "./describe.ts"
import type { Step } from "./plan.ts"
import { concealing, type Prepared } from "./prepare.ts"
import { diagnosticLines, type Excerpt, excerpts, forgiveness, headlines } from "./wording.ts"

const WARNINGS_SHOWN = 10
const FILES_RECALLED = 20
/** In characters. Of a larger change, an excerpt would say nothing, and take longer to make than the edit. */
const MOST_SHOWN_GROWTH = 100_000

const warningLines = (warnings: ReadonlyArray<string>) => [
  ...warnings.slice(0, WARNINGS_SHOWN).map((warning) => `Warning: ${warning}`),
  ...(warnings.length > WARNINGS_SHOWN ? [`And ${warnings.length - WARNINGS_SHOWN} more warnings.`] : []),
]

/** The result of a change that is only shown: a dry run, a draft, or a checkpoint of the past. */
export const preview = (
  { summary, described, warnings = [], secrets = [] }: Partial<Prepared> & Pick<Prepared, "described">,
  { workspace }: ToolContext,
  planned = true,
): ChangeResult => {
  const files = described.map(({ file }) => file)
  const diffs = files.map((file) =>
    file.forgiven.length > 0 ? forgiveness(file) : { title: `${file.path}:`, hunks: file.hunks },
  )
  const lines = [summary ?? [], headlines(files, planned), excerpts(diffs, workspace.settings), warningLines(warnings)]
  return { text: concealing(secrets, lines.flat().join("\n")), files, dryRun: true, warnings }
}

/** Where an editor formatted what it saved, that is the result. */
const asSaved = (prepared: Prepared, published: Published, { workspace }: ToolContext): Prepared => {
  if (published.rewritten.size === 0) return prepared
  const steps = prepared.steps.map((step): Step => {
    const after = published.rewritten.get(step.change.path)
    if (after === undefined || step.change.kind !== "replace") return step
    const newText = TextFile.decode(after.bytes, workspace.encodingFor(step.change.path))
    return { ...step, change: { ...step.change, after }, newText: step.newText && newText }
  })
  const described = describe(steps, workspace)
  const byEditor = described.map(({ file }, index) => ({
    title: `The editor then formatted ${file.path}:`,
    hunks: Diff.hunks(prepared.described[index]?.file.newContent ?? "", file.newContent ?? "", { context: 0 }),
  }))
  return { ...prepared, steps, described, formatting: [...prepared.formatting, ...byEditor] }
}

/** What others did to an edited file since the session last read or wrote it. */
const othersWork = Effect.fnUntraced(function* ({ step, before, file }: Described, { seen }: ToolContext) {
  if (step.newText === undefined || step.whole || before?.kind !== "file" || file.oldContent === undefined) return []
  const path = file.from?.absolutePath ?? file.absolutePath
  const versions = yield* seen.versions(path)
  // A draft's text and the file's differ without anyone else having done anything.
  const last =
    versions.find(({ drafted, hash }) => drafted && hash === before.hash) ?? versions.find(({ drafted }) => !drafted)
  const text = last === undefined || last.hash === before.hash ? undefined : yield* seen.textOf(path, last.hash)
  if (text === undefined) return []
  const since = `Since you last saw ${file.path}, someone else`
  if (Math.abs(file.oldContent.length - text.length) > MOST_SHOWN_GROWTH) {
    const [then, now] = [countLines(text), countLines(file.oldContent)]
    return [{ title: `${since} took it from ${then} to ${quantity(now, "line")}, which was kept.` }]
  }
  const title = `${since} made these changes, which were kept:`
  return [{ title, hunks: Diff.hunks(text, file.oldContent, { context: 0 }) }]
})

const remember = ({ step, before, file }: Described, context: ToolContext) => {
  const { seen } = context
  if (step.change.kind !== "replace") return rememberTail(step.change, context)
  if (step.change.after.kind !== "file") return Effect.void
  const content = { hash: step.change.after.hash, text: file.newContent }
  if (step.whole) return seen.shown(file.absolutePath, content)
  if (before?.kind !== "file") return seen.changed(file.absolutePath, content)
  const regions = () => Diff.regions(file.oldContent ?? "", file.newContent ?? "")
  const from = { path: file.from?.absolutePath ?? file.absolutePath, hash: before.hash, regions }
  // A rewind brings back lines that the model did not write, and may never have seen.
  const ownWork = step.newText !== undefined || before.hash === content.hash
  return seen.changed(file.absolutePath, content, ownWork ? from : undefined)
}

const wayBack = (checkpoint: string | undefined, { effect }: Prepared) => {
  if (checkpoint === undefined) return []
  const saved = `The work that this replaced is saved. Rewind checkpoint ${checkpoint} to bring it back.`
  return effect?.forced ? saved : `Checkpoint ${checkpoint}.`
}

const hasFeedback = ({ files }: ChangeResult, { workspace: { drafting, hooks, diagnostics } }: ToolContext) =>
  !drafting && files.length > 0 && (hooks.length > 0 || diagnostics !== noDiagnostics)

/** Records the change in the session and announces it. This runs before the lock is released, and to its end. */
export const record = Effect.fnUntraced(function* (planned: Prepared, published: Published, context: ToolContext) {
  const { workspace, session } = context
  const { effect } = planned
  const checkpoint = effect === undefined || effect.forced ? published.checkpoint : undefined
  const others: Array<Excerpt> = []
  for (const each of planned.described) others.push(...(yield* othersWork(each, context)))
  const prepared = asSaved(planned, published, context)
  for (const each of prepared.described) yield* remember(each, context)

  const files = prepared.described.map(({ file }) => file)
  const warnings = [...prepared.warnings, ...published.warnings]
  const lines = [
    prepared.summary ?? [],
    headlines(files, false),
    excerpts([...files.map(forgiveness), ...prepared.formatting, ...others], workspace.settings),
    warningLines(warnings),
    workspace.drafting ? "This is in a draft: the files change when it is accepted." : wayBack(checkpoint, planned),
  ]
  const text = concealing(prepared.secrets, lines.flat().join("\n"))
  const result: ChangeResult = { text, files, dryRun: false, checkpoint, warnings }
  // A draft has yet to be saved, which can fail.
  context.call.onCommit?.(result, !workspace.drafting && !hasFeedback(result, context))
  if (!workspace.drafting) {
    yield* workspace.announce(
      files.map(({ kind, type, path, absolutePath, from }) => {
        return { _tag: "FileEvent", kind, type, path, absolutePath, from, session, checkpoint }
      }),
    )
  }
  return result
})

const diagnose = Effect.fnUntraced(function* (files: ChangeResult["files"], { workspace, seen }: ToolContext) {
  const { diagnostics } = workspace
  // The language servers of a new process have not heard of what its session read before.
  const earlier = diagnostics === noDiagnostics ? [] : yield* seen.recall
  for (const path of earlier.slice(0, FILES_RECALLED).toReversed()) yield* diagnostics.noticed(path)
  return yield* diagnostics.changed(files)
})

const addFeedback = Effect.fnUntraced(function* (
  result: ChangeResult,
  secrets: ReadonlyArray<string>,
  context: ToolContext,
): Effect.fn.Return<ChangeResult> {
  const { workspace, session, tool } = context
  const { files } = result
  const hooks = yield* afterChange(workspace.hooks, { tool, session, files })
  const checked = yield* diagnose(files, context).pipe(
    Effect.catchDefect((defect) =>
      Effect.succeed({
        report: { status: "unknown", introduced: [], older: [] } as const,
        warnings: [`Diagnostics failed: ${faultOf(defect)}`],
      }),
    ),
  )
  const changed = new Set(files.map((file) => file.absolutePath))
  const showable = ({ absolutePath }: Diagnostic) => changed.has(absolutePath) || Access.visible(context, absolutePath)
  const diagnostics = checked.report && {
    status: checked.report.status,
    introduced: checked.report.introduced.filter(showable),
    older: checked.report.older.filter(showable),
  }
  const warnings = [...hooks.warnings, ...checked.warnings]
  const lines = [
    result.text,
    ...hooks.texts,
    ...(diagnostics ? diagnosticLines(diagnostics, files, workspace.settings, workspace.display) : []),
    ...warningLines(warnings),
  ]
  const text = concealing(secrets, lines.join("\n"))
  return { ...result, text, warnings: [...result.warnings, ...warnings], diagnostics }
})

/** Adds what after-hooks and language servers have to say. A cancel skips this. */
export const feedback = (result: ChangeResult, secrets: ReadonlyArray<string>, context: ToolContext) =>
  hasFeedback(result, context) ? addFeedback(result, secrets, context) : Effect.succeed(result)

/** Records a committed change in the session. This runs before the lock is released, and cannot fail. */
import * as Diff from "@emend/text/Diff"
import * as TextFile from "@emend/text/TextFile"
import * as Versions from "@emend/text/Versions"
import type { Published } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { Call } from "../../Call.ts"
import { countLines } from "../seen/lineSet.ts"
import { Seen } from "../seen/seen.ts"
import { rememberTail } from "../seen/tail.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { AfterCommit } from "./afterCommit.ts"
import { describe, type Described } from "./describe.ts"
import type { Prepared } from "./prepare.ts"
import { committed } from "./report.ts"
import type { Step } from "./step.ts"
import type { Excerpt } from "./wording.ts"

/** In characters. Of a larger change, an excerpt would say nothing, and take longer to make than the edit. */
const MOST_SHOWN_GROWTH = 100_000

/** Where an editor formatted what it saved, that is the result. */
const asSaved = (prepared: Prepared, published: Published, workspace: Workspace["Service"]): Prepared => {
  if (published.rewritten.size === 0) return prepared
  const steps = prepared.steps.map((step): Step => {
    const after = published.rewritten.get(step.change.path)
    if (after === undefined || step.change.kind !== "replace") return step
    const newText = TextFile.decode(after.bytes, workspace.encodingFor(step.change.path))
    const unformatted = step.unformatted ?? step.newText?.text
    return { ...step, change: { ...step.change, after }, newText: step.newText && newText, unformatted }
  })
  const described = describe(steps, workspace)
  const byEditor = described.map(({ file }, index) => ({
    title: `The editor then formatted ${file.path}:`,
    hunks: Diff.hunks(prepared.described[index]?.file.newContent ?? "", file.newContent ?? "", { context: 0 }),
  }))
  return { ...prepared, steps, described, formatting: [...prepared.formatting, ...byEditor] }
}

/** What others did to an edited file since the session last read or wrote it. */
const externalChangesTo = Effect.fnUntraced(function* ({
  step,
  before,
  file,
}: Described): Effect.fn.Return<ReadonlyArray<Excerpt>, never, Seen> {
  if (step.newText === undefined || step.whole || before?.kind !== "file" || file.oldContent === undefined) return []
  const seen = yield* Seen
  const path = file.from?.absolutePath ?? file.absolutePath
  const last = yield* seen.last(path, before.hash)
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

/** How the model may picture a file that it has changed, if a formatter or someone else has changed it too. */
const picturesAfter = Effect.fnUntraced(function* ({ step, before, file }: Described) {
  if (step.newText === undefined || step.whole === false) return []
  const { text } = step.newText
  const [path, after] = [file.from?.absolutePath ?? file.absolutePath, step.unformatted ?? text]
  if (step.whole || before?.kind !== "file" || file.oldContent === undefined) return after === text ? [] : [after]
  const known = yield* (yield* Seen).texts(path, { hash: before.hash, text: file.oldContent }, { older: false })
  const versions = Versions.afterOwnChange([...known, file.oldContent], { path, before: file.oldContent, after })
  const end = versions.findIndex((version) => version === text || version === file.oldContent)
  return end < 0 ? versions : versions.slice(0, end)
})

/** A secret stays one under a name that does not say so. */
const leavesSecretName = ({ file }: Described, { mayHoldSecrets }: Workspace["Service"]) =>
  file.from !== undefined && mayHoldSecrets(file.from.absolutePath) && !mayHoldSecrets(file.absolutePath)

const remember = Effect.fnUntraced(function* ({ step, before, file }: Described) {
  const seen = yield* Seen
  if (step.change.kind !== "replace") return yield* rememberTail(step.change)
  if (step.change.after.kind !== "file" || step.change.modeOnly) return
  const content = { hash: step.change.after.hash, text: file.newContent }
  if (step.whole) return yield* seen.shown(file.absolutePath, content)
  if (before?.kind !== "file") return yield* seen.changed(file.absolutePath, content)
  const regions = () => Diff.regions(file.oldContent ?? "", file.newContent ?? "")
  const from = { path: file.from?.absolutePath ?? file.absolutePath, hash: before.hash, regions }
  // A rewind, or a host's tool that writes a file, brings lines that the model did not write and may never have seen.
  const ownWork = (step.newText !== undefined && step.whole === undefined) || before.hash === content.hash
  // What the model edits without a read, it has seen by other means. It may send the same change again.
  if (ownWork && step.newText !== undefined && (yield* seen.last(file.absolutePath, before.hash)) === undefined) {
    yield* seen.changed(file.absolutePath, { hash: before.hash, text: file.oldContent })
  }
  yield* seen.changed(file.absolutePath, content, ownWork ? from : undefined)
})

export const record = Effect.fnUntraced(function* (planned: Prepared, published: Published) {
  const [workspace, afterCommit, { onCommit }] = [yield* Workspace, yield* AfterCommit, yield* Call]
  const { effect } = planned
  const checkpoint = effect === undefined || effect.forced ? published.checkpoint : undefined
  const externalChanges = (yield* Effect.forEach(planned.described, externalChangesTo)).flat()
  const prepared = asSaved(planned, published, workspace)
  const remembered = prepared.described.filter((each) => !leavesSecretName(each, workspace))
  for (const each of remembered) {
    const pictures = yield* picturesAfter(each)
    yield* remember(each)
    if (pictures.length > 0) yield* (yield* Seen).picture(each.file.absolutePath, pictures)
  }
  const renamed = remembered.flatMap(({ before, file }) =>
    before?.kind === "unread" && file.from ? [[file.from.absolutePath, file.absolutePath] as const] : [],
  )
  if (renamed.length > 0) yield* (yield* Seen).moved(new Map(renamed))

  const closing = afterCommit.closing(checkpoint, effect?.forced ?? false)
  const commit = { checkpoint, warnings: published.warnings, externalChanges, closing }
  const result = committed(prepared, commit, workspace.settings)
  onCommit?.(result)
  yield* afterCommit.announce(result)
  return result
})

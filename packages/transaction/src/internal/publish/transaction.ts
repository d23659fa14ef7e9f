/** One attempt to publish a change set: its steps, its history entry and its journal line, then the strategy. */
import type * as FileState from "@emend/fs-service/FileState"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import type { About } from "../../Transactions.ts"
import { view } from "../bytes.ts"
import { together } from "../effects.ts"
import { type Begin, type Entry, isTail, type Recorded, type Retention, type Step } from "../formats.ts"
import { contentNamedBy, contentsOf, filesAmong, impliedFolder, replacementOf, withoutMode } from "../history/entry.ts"
import * as Content from "../state/content.ts"
import * as Folder from "../state/folder.ts"
import * as JournalFile from "../state/journal.ts"
import * as Compensated from "./compensated.ts"
import * as Journaled from "./journaled.ts"
import { keepingParents, plan } from "./plan.ts"
import { bytesOf } from "./steps.ts"
import { canStage } from "./support.ts"

export interface Setting {
  readonly fs: Folder.Files
  readonly workspace: Folder.Workspace
  readonly roots: readonly [string, ...ReadonlyArray<string>]
  readonly retention: Retention
}

export interface Attempt {
  readonly changes: ChangeSet
  readonly about: About
  readonly checkpointed: boolean
  /** Owners whose files must be written in place. */
  readonly keptInPlace: ReadonlySet<string>
}

/** Up to this much content travels in the journal's own line, and so costs no file and no sync of its own. */
const INLINE_BYTES = 128 * 1024

/** Changes with one message id get one checkpoint id, without a look at the history. */
const checkpointOf = (id: string, { session, message, effect }: About) =>
  (message === undefined || effect !== undefined ? id : Folder.keyOf(JSON.stringify([session, message]))).slice(0, 10)

/** What recovery needs for steps that leave no backup in the workspace. */
const neededToUndo = (step: Step) =>
  isTail(step) ? [step.content] : step.kind === "overwrite" ? filesAmong(step.before, step.after) : []

/** Divides the content to be put by between the journal and the content store. */
const keepsakeOf = (entry: Entry | undefined, steps: ReadonlyArray<Step>, contents: Content.Contents) => {
  const named = [...(entry ? contentNamedBy(entry) : []), ...steps.flatMap(neededToUndo)]
  const kept = new Map(named.map((content) => [content.hash, bytesOf(contents, content)]))
  const weight = [...kept.values()].reduce((sum, bytes) => sum + bytes.length, 0)
  if (weight > INLINE_BYTES) return { weight, inline: {}, stored: kept }
  const inline = Object.fromEntries([...kept].map(([hash, bytes]) => [hash, view(bytes).toString("base64")]))
  return { weight, inline, stored: new Map<string, Uint8Array>() }
}

export const attempt = Effect.fnUntraced(function* (setting: Setting, { changes, about, ...options }: Attempt) {
  const { fs, workspace, roots, retention } = setting
  const id = Folder.newId()
  const time = yield* Clock.currentTimeMillis
  const { session, message, tool, effect } = about
  const checkpoint = options.checkpointed ? checkpointOf(id, about) : undefined

  const entryOf = (recorded: ReadonlyArray<Recorded>): Entry | undefined => {
    if (checkpoint === undefined) return undefined
    const { kind = "change", reverses, forced } = effect ?? {}
    return { id, kind, checkpoint, time, session, message, tool, changes: recorded, reverses, forced }
  }

  const begin = Effect.fnUntraced(function* <S extends Step>(
    method: Begin["method"],
    steps: ReadonlyArray<S>,
    recorded: ReadonlyArray<Recorded>,
    contents: Content.Contents,
  ) {
    yield* Effect.annotateCurrentSpan({ method, steps: steps.length })
    const entry = entryOf(recorded)
    const { weight, inline, stored } = keepsakeOf(entry, steps, contents)
    const outside = steps.map(({ path }) => path).filter((path) => !roots.some((root) => isWithin(root, path)))
    const line = { begin: id, method, shared: fs.capabilities.shared, roots, outside, steps, weight, entry, inline }
    const journal = yield* JournalFile.begin(workspace, { root: roots[0], retention }, line)
    const secure = stored.size === 0 ? journal.sync : together([journal.sync, Content.put(workspace, stored)])
    return { fs, state: workspace.state, steps, contents, journal, secure, weight }
  })

  if (canStage(fs.capabilities)) {
    const { steps, implied, tails, replaced } = yield* plan(fs, id, keepingParents(changes), options.keptInPlace)
    const recorded = [...replaced, ...tails, ...implied.map(impliedFolder)]
    const run = yield* begin(Journaled.isLone(steps) ? "lone" : "staged", steps, recorded, contentsOf(changes))
    const rewritten: Compensated.Rewritten = new Map()
    return { checkpoint, weight: run.weight, warnings: yield* Journaled.publish(run), rewritten }
  }

  const whole = (yield* Compensated.wholeFiles(fs, changes)).map((change): Replace =>
    fs.capabilities.bytes
      ? change
      : { ...change, before: withoutMode(change.before), after: withoutMode(change.after) },
  )
  const run = yield* begin("compensated", Compensated.stepsOf(id, whole), whole.map(replacementOf), contentsOf(whole))
  const revise = (rewritten: ReadonlyMap<string, FileState.File>) => {
    const landed = whole.map((change) => ({ ...change, after: rewritten.get(change.path) ?? change.after }))
    const entry = entryOf(landed.map(replacementOf))
    const { inline, stored } = keepsakeOf(entry, [], contentsOf(landed))
    return Effect.as(Content.put(workspace, stored), { entry, inline })
  }
  return { checkpoint, weight: run.weight, ...(yield* Compensated.publish(run, revise)) }
})

/** One attempt to publish a change set: its steps, its history entry and its journal line, then the strategy. */
import type * as FileState from "@emend/fs-service/FileState"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import type { About, Published } from "../../Transactions.ts"
import { view } from "../bytes.ts"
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

const none: Content.Contents = new Map()

/** Divides the content to be put by between the journal and the content store. */
const keepsakeOf = (entry: Entry | undefined, steps: ReadonlyArray<Step>, contents: Content.Contents) => {
  const kept = new Map<string, Uint8Array>()
  let weight = 0
  for (const content of [...(entry ? contentNamedBy(entry) : []), ...steps.flatMap(neededToUndo)]) {
    if (!kept.has(content.hash)) weight += content.size
    kept.set(content.hash, bytesOf(contents, content))
  }
  return weight > INLINE_BYTES ? { weight, inline: none, stored: kept } : { weight, inline: kept, stored: none }
}

/** One transaction, from the moment that it has an id. */
interface Opening {
  readonly setting: Setting
  readonly about: About
  readonly id: string
  readonly time: number
  readonly checkpoint: string | undefined
  /** Where in the journal it starts. */
  readonly offset: number
}

const entryOf = ({ id, time, checkpoint, about }: Opening, changes: ReadonlyArray<Recorded>): Entry | undefined => {
  if (checkpoint === undefined) return undefined
  const { session, message, tool, effect } = about
  const kind = effect?.kind ?? "change"
  return {
    id,
    kind,
    checkpoint,
    time,
    session,
    message,
    tool,
    changes,
    reverses: effect?.reverses,
    forced: effect?.forced,
  }
}

const begin = Effect.fnUntraced(function* <S extends Step>(
  opening: Opening,
  method: Begin["method"],
  steps: ReadonlyArray<S>,
  recorded: ReadonlyArray<Recorded>,
  contents: Content.Contents,
) {
  const { fs, workspace, roots, retention } = opening.setting
  yield* Effect.annotateCurrentSpan({ method, steps: steps.length })
  const entry = entryOf(opening, recorded)
  const { weight, inline, stored } = keepsakeOf(entry, steps, contents)
  const outside = steps.map(({ path }) => path).filter((path) => !roots.some((root) => isWithin(root, path)))
  const line = { begin: opening.id, method, shared: fs.capabilities.shared, roots, outside, steps, weight, entry }
  const journal = yield* JournalFile.begin(workspace, { root: roots[0], retention }, line, inline, opening.offset)
  const storing = stored.size === 0 ? [] : [Content.put(workspace, stored)]
  return { fs, state: workspace.state, steps, contents, journal, storing, weight }
})

const byCompensation = Effect.fnUntraced(function* (opening: Opening, changes: ChangeSet) {
  const { fs, workspace } = opening.setting
  const whole = (yield* Compensated.wholeFiles(fs, changes)).map((change): Replace =>
    fs.capabilities.bytes
      ? change
      : { ...change, before: withoutMode(change.before), after: withoutMode(change.after) },
  )
  const steps = Compensated.stepsOf(opening.id, whole)
  const run = yield* begin(
    opening,
    "compensated",
    steps,
    whole.map((change) => replacementOf(change)),
    contentsOf(whole),
  )
  const revise = (rewritten: ReadonlyMap<string, FileState.File>) => {
    const landed = whole.map((change) => ({ ...change, after: rewritten.get(change.path) ?? change.after }))
    const entry = entryOf(
      opening,
      landed.map((change) => replacementOf(change)),
    )
    const { inline, stored } = keepsakeOf(entry, [], contentsOf(landed))
    const encoded = [...inline].map(([hash, bytes]) => [hash, view(bytes).toString("base64")] as const)
    return Effect.as(Content.put(workspace, stored), { entry, inline: Object.fromEntries(encoded) })
  }
  const published: Published = { checkpoint: opening.checkpoint, ...(yield* Compensated.publish(run, revise)) }
  return { published, weight: run.weight }
})

/** Appends to a settled journal of `offset` bytes. Gives the outcome, and how many bytes of content were put by. */
export const attempt = Effect.fnUntraced(function* (setting: Setting, wanted: Attempt, offset: number) {
  const { fs } = setting
  const { changes, about } = wanted
  const id = Folder.newId()
  const checkpoint = wanted.checkpointed ? checkpointOf(id, about) : undefined
  const opening: Opening = { setting, about, id, time: yield* Clock.currentTimeMillis, checkpoint, offset }
  if (!canStage(fs.capabilities)) return yield* byCompensation(opening, changes)

  const { steps, implied, tails, replaced } = yield* plan(fs, id, keepingParents(changes), wanted.keptInPlace)
  const recorded = [...replaced, ...tails, ...implied.map(impliedFolder)]
  const run = yield* begin(opening, Journaled.isLone(steps) ? "lone" : "staged", steps, recorded, contentsOf(changes))
  const published: Published = { checkpoint, warnings: yield* Journaled.publish(run), rewritten: new Map() }
  return { published, weight: run.weight }
})

/** Between change sets, which hold bytes, and history entries, which name them by hash. */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import type { Append, ChangeSet, Replace, Retract } from "../../ChangeSet.ts"
import { StateError } from "../../TransactionError.ts"
import { type Contents, view } from "../bytes.ts"
import {
  type Content,
  type Entry,
  isTail,
  type Recorded,
  type Replacement,
  type Reversal,
  type Step,
  summarise,
  type Summary,
  type Tail,
} from "../formats.ts"
import type { Lookup } from "../state/content.ts"
import { applyDeltas, deltaOf } from "../state/delta.ts"
import { keyOf } from "../state/folder.ts"

/** What a rewind or a redo does to the history. Pass it from the plan to `publish`. */
export interface HistoryEffect {
  readonly kind: "rewind" | "redo"
  readonly reverses: ReadonlyArray<Reversal>
  /** It replaces someone else's work, and so is a checkpoint itself. */
  readonly forced: boolean
  /** The newest entry when the plan was made. */
  readonly head: string | undefined
}

/** Who makes a change. Changes with one session and message share a checkpoint. */
export interface About {
  readonly session: string
  readonly message?: string | undefined
  readonly tool: string
  /** The command line that made the change, for the history to show. */
  readonly command?: string | undefined
  /** The host's id for the call. */
  readonly call?: string | undefined
  readonly effect?: HistoryEffect | undefined
  /** Set by tracking: the changes have been made already, before the entry `precedes`, and are only recorded. */
  readonly tracked?: { readonly checkpoint: string; readonly precedes: string | undefined } | undefined
}

/** Up to this much content travels in the journal's own line, and so costs no file and no sync of its own. */
const INLINE_BYTES = 128 * 1024

/** Changes with one message id get one checkpoint id, without a look at the history. */
export const checkpointOf = (id: string, { session, message, effect }: About): string =>
  (message === undefined || effect !== undefined ? id : keyOf(JSON.stringify([session, message]))).slice(0, 10)

export const entryOf = (id: string, time: number, about: About, changes: ReadonlyArray<Recorded>): Entry => {
  const { session, message, tool, command, call, effect, tracked } = about
  const { kind = "change", reverses, forced } = effect ?? {}
  const { checkpoint = checkpointOf(id, about), precedes } = tracked ?? {}
  const origin = { session, message, tool, command, call, tracked: tracked && true, precedes }
  return { id, kind, checkpoint, time, ...origin, changes, reverses, forced }
}

export const bytesOf = (contents: Contents, { hash }: Content): Uint8Array => {
  const bytes = contents.get(hash)
  if (bytes === undefined) throw new Error(`A step names content that its change set lacks: ${hash}`)
  return bytes
}

export const tailOf = (change: Append | Retract, fileSize: number): Tail => ({
  kind: change.kind,
  path: change.path,
  at: change.kind === "retract" ? change.at : fileSize,
  content: { hash: FileState.hashOf(change.bytes), size: change.bytes.length },
})

export const contentsOf = (changes: ChangeSet): Contents => {
  const contents = new Map<string, Uint8Array>()
  for (const change of changes) {
    const states = change.kind === "replace" ? [change.before, change.after] : [FileState.file(change.bytes)]
    for (const state of states) if (state.kind === "file") contents.set(state.hash, state.bytes)
  }
  return contents
}

const deltaFor = ({ before, after }: Replace) =>
  before.kind === "file" && after.kind === "file" && before.hash !== after.hash
    ? deltaOf(before.bytes, after.bytes)
    : undefined

export const replacementOf = (change: Replace, owner?: Replacement["owner"]): Replacement => ({
  kind: "replace",
  path: change.path,
  before: summarise(change.before),
  after: summarise(change.after),
  movedFrom: change.movedFrom,
  renewed: change.renewed || undefined,
  modeOnly: change.modeOnly || undefined,
  delta: deltaFor(change),
  owner,
})

export const impliedFolder = (path: string): Replacement => ({
  kind: "replace",
  path,
  before: { kind: "absent" },
  after: { kind: "folder" },
  implied: true,
})

const filesAmong = (...states: ReadonlyArray<Summary>): ReadonlyArray<Content> =>
  states.filter((state) => state.kind === "file")

/** The content that must be at hand for an entry to be shown and undone. */
export const contentNamedBy = (entry: Entry): ReadonlyArray<Content> =>
  entry.changes.flatMap((change) => {
    if (isTail(change)) return [change.content]
    if (change.modeOnly) return []
    return change.delta === undefined ? filesAmong(change.before, change.after) : filesAmong(change.before)
  })

/** The size of each thing that these entries keep whole in the state folder, by its id there. */
export const deletedBy = (entries: ReadonlyArray<Entry>): ReadonlyMap<string, number> =>
  new Map(
    entries
      .flatMap(({ changes }) => changes.flatMap((change) => (isTail(change) ? [] : (change.kept ?? []))))
      .map(({ id, size }) => [id, size]),
  )

/** What recovery needs for steps that leave no backup in the workspace. */
const neededToUndo = (step: Step) =>
  isTail(step) ? [step.content] : step.kind === "overwrite" ? filesAmong(step.before, step.after) : []

/** Divides the content that a transaction keeps between its journal line and the content store. */
export const storedContentOf = (entry: Entry | undefined, steps: ReadonlyArray<Step>, contents: Contents) => {
  const stored = new Map<string, Uint8Array>()
  let weight = 0
  for (const content of [...(entry ? contentNamedBy(entry) : []), ...steps.flatMap(neededToUndo)]) {
    if (!stored.has(content.hash)) weight += content.size
    stored.set(content.hash, bytesOf(contents, content))
  }
  const inline: Record<string, string> = {}
  const isLarge = weight > INLINE_BYTES
  for (const size of deletedBy(entry ? [entry] : []).values()) weight += size
  if (isLarge) return { weight, inline, stored }
  for (const [hash, bytes] of stored) inline[hash] = view(bytes).toString("base64")
  return { weight, inline, stored: new Map<string, Uint8Array>() }
}

/** Like `FileState.equals`. */
export const sameSummary = (a: Summary, b: Summary): boolean => {
  if (a.kind === "unread" || b.kind === "unread") return a.kind === b.kind
  if (a.kind === "symlink") return b.kind === "symlink" && a.target === b.target
  if (a.kind === "absent" || b.kind === "absent" || b.kind === "symlink") return a.kind === b.kind
  if (a.mode !== undefined && b.mode !== undefined && a.mode !== b.mode) return false
  return a.kind === "file" ? b.kind === "file" && a.hash === b.hash : b.kind === "folder"
}

export const sameContent = (a: Summary | FileState.FileState, b: Summary | FileState.FileState): boolean =>
  a.kind === "file" && b.kind === "file" && a.hash === b.hash

/** Whether the changes from `first` to `last` amount to one of mode, for which there may be no content to load. */
export const isModeOnly = (first: Replacement, last: Replacement): boolean =>
  first.modeOnly === true && sameContent(first.before, last.after)

/** For a layer without modes, whose made-up ones must be neither recorded nor compared. */
export const withoutMode = (state: FileState.FileState): FileState.FileState =>
  state.kind === "file" ? { ...state, mode: undefined } : state

export const loadBytes = Effect.fnUntraced(function* (lookup: Lookup, path: string, { hash }: Content) {
  const bytes = yield* lookup(hash)
  const detail = `The checkpointed content of ${path} is missing from the state folder, or was altered there.`
  return bytes ?? (yield* new StateError({ reason: "lost", path, detail }))
})

const load = (lookup: Lookup, path: string, state: Summary): Effect.Effect<FileState.FileState, StateError> =>
  state.kind === "file"
    ? Effect.map(loadBytes(lookup, path, state), (bytes) => ({
        kind: "file",
        bytes,
        hash: state.hash,
        mode: state.mode,
      }))
    : Effect.succeed(state)

export const loadBefore = (lookup: Lookup, { path, before }: Replacement) => load(lookup, path, before)

export const loadAfter = Effect.fnUntraced(function* (lookup: Lookup, { path, before, after, delta }: Replacement) {
  if (delta === undefined || before.kind !== "file" || after.kind !== "file") return yield* load(lookup, path, after)
  const bytes = applyDeltas(yield* loadBytes(lookup, path, before), [delta])
  return yield* load(() => Effect.succeed(FileState.hashOf(bytes) === after.hash ? bytes : undefined), path, after)
})

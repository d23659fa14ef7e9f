/** A transaction whose first line is in the journal, and how one begins. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { StateError } from "../../TransactionError.ts"
import type { Narrowed } from "../attributes.ts"
import type { Contents } from "../bytes.ts"
import type { Begin, Entry, Recorded, Step } from "../formats.ts"
import { type About, entryOf, storedContentOf } from "../history/entry.ts"
import * as Content from "../state/content.ts"
import type { Files, Workspace } from "../state/folder.ts"
import * as JournalFile from "../state/journal.ts"

/** What a strategy makes of a change set. */
export interface Plan {
  readonly method: Begin["method"]
  readonly steps: ReadonlyArray<Step>
  /** The changes as the history records them. */
  readonly recorded: ReadonlyArray<Recorded>
  /** All the content that the steps name. */
  readonly contents: Contents
  /** For the result to tell. Copies between disks are added as they are made. */
  readonly narrowed?: Array<Narrowed> | undefined
}

/** How far a step got. Only compensation has more to say than that it was reached. */
interface Progress {
  readonly readBack?: Uint8Array
  readonly failed?: boolean
  readonly unanswered?: boolean
}

/** One that this process is running, or one that recovery has found. */
export interface Transaction extends Omit<Plan, "recorded"> {
  readonly fs: Files
  readonly workspace: Workspace
  readonly journal: JournalFile.Writer
  readonly entry?: Entry | undefined
  /** Finds the steps' content, which after a crash is no longer in `contents`. */
  readonly content: Content.Lookup
  /** The run that applied the steps is the one taking them back, so they are known to have been reached. */
  readonly live: boolean
  /** The steps that a live run may have carried out, in order. */
  readonly reached: Map<Step, Progress>
  /** The folders that compensation may have made in a live run, parents first. */
  readonly madeFolders: Array<string>
  /** Durably stores the content that the journal's line does not hold itself, if there is any. */
  readonly storing: ReadonlyArray<Effect.Effect<void, StateError>>
}

/** Writes a plan to a settled journal, with a history entry if there is an `about`. */
export const begin = Effect.fnUntraced(function* (
  fs: Files,
  end: JournalFile.End,
  id: string,
  { method, steps, recorded, contents, narrowed }: Plan,
  about: About | undefined,
) {
  yield* Effect.annotateCurrentSpan({ method, steps: steps.length })
  const { workspace } = end
  const entry = about && entryOf(id, yield* Clock.currentTimeMillis, about, recorded)
  const { weight, inline, stored } = storedContentOf(entry, steps, contents)
  const line = { begin: id, method, shared: fs.capabilities.shared, steps, weight, entry, inline }
  const tx: Transaction = {
    fs,
    workspace,
    method,
    steps,
    contents,
    narrowed,
    entry,
    journal: yield* JournalFile.begin(end, line),
    content: (hash) => Effect.succeed(contents.get(hash)),
    live: true,
    reached: new Map(),
    madeFolders: [],
    storing: stored.size === 0 ? [] : [Content.put(workspace, stored)],
  }
  return { ...tx, weight }
})

/**
 * A workspace's history. Its newest entries are still in the journal, which is folded into the history file and the
 * content store from time to time. So a change only ever appends, and never reads what came before.
 */
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { StateError } from "../../TransactionError.ts"
import { view } from "../bytes.ts"
import { together } from "../effects.ts"
import { Entry, jsonLines, parse } from "../formats.ts"
import * as Content from "../state/content.ts"
import * as Folder from "../state/folder.ts"
import * as JournalFile from "../state/journal.ts"
import type { Journal } from "../state/journalText.ts"
import { wholeContentOf } from "./retention.ts"

export interface Log {
  /** Oldest first. */
  readonly entries: ReadonlyArray<Entry>
  readonly lookup: Content.Lookup
}

/** Tracking records a change when its command ends, which may be after others have built on it. */
const inOrderOfTime = (entries: Iterable<Entry>) => {
  const ordered: Array<Entry> = []
  for (const entry of entries) {
    const index = entry.precedes === undefined ? -1 : ordered.findLastIndex(({ id }) => id === entry.precedes)
    ordered.splice(index < 0 ? ordered.length : index, 0, entry)
  }
  return ordered
}

/** It needs no lock. The journal is read first, so an entry that is being folded is seen twice and never missed. */
export const read = Effect.fnUntraced(function* (workspace: Folder.Workspace) {
  yield* Folder.exists(workspace.state)
  const journal = yield* JournalFile.read(workspace)
  const bytes = view((yield* Folder.read(workspace.state.fs, workspace.history)) ?? new Uint8Array())
  const entries = new Map<string, Entry>()
  for (let offset = 0, line = 1; offset < bytes.length; line++) {
    const end = bytes.indexOf("\n", offset) + 1
    const entry = end === 0 ? undefined : parse(Entry, bytes.toString("utf8", offset, end))
    if (entry === undefined) {
      // A fold that was cut short, or is under way, leaves a ragged end. The journal still has those entries.
      if (offset >= (journal.header?.history ?? Infinity)) break
      return yield* new StateError({ reason: "damaged", path: workspace.history, detail: `Line ${line} is malformed.` })
    }
    entries.set(entry.id, entry)
    offset = end
  }
  const newest = Content.heldBy(journal)
  for (const entry of newest.entries) entries.set(entry.id, entry)
  const all = inOrderOfTime(entries.values())
  return { entries: all, lookup: Content.lookupIn(workspace, { ...newest, entries: all }) } satisfies Log
})

/** Moves a settled journal's entries and content to their lasting places, and removes it. It can be run again. */
export const fold = Effect.fnUntraced(function* (workspace: Folder.Workspace, journal: Journal) {
  const { fs } = workspace.state
  const { entries, inline } = Content.heldBy(journal)
  const contents = new Map<string, Uint8Array>()
  for (const { hash } of wholeContentOf(entries)) {
    const text = inline[hash]
    if (text !== undefined) contents.set(hash, Buffer.from(text, "base64"))
  }
  const append = Effect.gen(function* () {
    const start = journal.header?.history ?? Infinity
    if (((yield* fs.stat(workspace.history))?.size ?? 0) > start) yield* fs.truncate(workspace.history, start)
    yield* fs.writeFile(workspace.history, jsonLines(entries), { how: "append", mode: Folder.PRIVATE_FILE, sync: true })
    yield* fs.syncFolder(workspace.folder)
  })
  yield* Folder.inState(Folder.makeFolders(fs, workspace.folder))
  yield* together([Content.put(workspace, contents), Folder.inState(append)])
  yield* Folder.inState(Effect.andThen(fs.remove(workspace.journal), fs.syncFolder(dirname(workspace.journal))))
})

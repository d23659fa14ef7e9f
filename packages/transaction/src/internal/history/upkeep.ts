/** Keeps the state folder bounded. All of it runs under the workspace's lock, and can be cut short at any point. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { basename, join } from "node:path"
import { jsonLines, type Retention, Usage } from "../formats.ts"
import * as Folder from "../state/folder.ts"
import * as JournalFile from "../state/journal.ts"
import { lockOf } from "../state/records.ts"
import { usageOf } from "../tracking/baseline.ts"
import * as Log from "./log.ts"
import { DAY_MS, retained, weightOf } from "./retention.ts"
import { rewrite } from "./rewrite.ts"

/** Whether a journal with this many transactions and bytes of content is due to be folded. */
export const isFull = (load: { readonly count: number; readonly weight: number }, retention: Retention): boolean =>
  load.count >= 32 || load.weight >= Math.min(64 * 1024 * 1024, retention.bytes / 10)

/** When each session that has records last wrote one, by its key. */
const lastWrites = Effect.fnUntraced(function* ({ state: { fs }, sessions }: Folder.Workspace) {
  const times = new Map<string, number>()
  for (const name of yield* Folder.namesIn(fs, sessions)) {
    const key = basename(name, ".lock")
    const path = join(sessions, name)
    const records = Folder.isKey(name) ? (yield* Folder.namesIn(fs, path)).map((record) => join(path, record)) : []
    for (const file of records.length > 0 ? records : [path]) {
      times.set(key, Math.max(times.get(key) ?? 0, (yield* Folder.inState(fs.stat(file)))?.modified ?? 0))
    }
  }
  return times
})

/** Applies retention to a workspace that has no journal. */
const prune = Effect.fn("Transactions.prune")(function* (workspace: Folder.Workspace, retention: Retention) {
  const { fs } = workspace.state
  const now = yield* Clock.currentTimeMillis
  const log = yield* Log.read(workspace)
  const { entries } = log
  const active = yield* lastWrites(workspace)
  const withRecords = [...active.keys()]
  const lastChanges = new Map(entries.map(({ session, time }) => [session, time]))
  for (const [session, time] of lastChanges) {
    active.set(Folder.keyOf(session), Math.max(active.get(Folder.keyOf(session)) ?? 0, time))
  }
  const isIdle = (key: string) => now - (active.get(key) ?? 0) > retention.idleDays * DAY_MS
  const idle = new Set([...lastChanges.keys()].filter((session) => isIdle(Folder.keyOf(session))))

  const baseline = yield* usageOf(workspace)
  const isTracked = now - baseline.modified <= retention.idleDays * DAY_MS
  if (!isTracked) yield* Folder.removeTree(fs, workspace.baseline)
  const bytes = Math.max(0, retention.bytes - (isTracked ? baseline.bytes : 0))
  const kept = retained(entries, { ...retention, bytes }, { now, isIdle: (session) => idle.has(session) })
  yield* rewrite(workspace, log, kept)
  for (const key of withRecords.filter(isIdle)) {
    yield* Folder.removeTree(fs, join(workspace.sessions, key))
    yield* Folder.removeTree(fs, lockOf(join(workspace.sessions, key)))
  }
  for (const name of yield* Folder.namesIn(fs, workspace.folder)) {
    if (name.endsWith(".tmp")) yield* Folder.removeTree(fs, join(workspace.folder, name))
  }
  const inUse =
    kept.length > 0 ||
    isTracked ||
    !withRecords.every(isIdle) ||
    (yield* Folder.namesIn(fs, workspace.drafts)).length > 0
  if (inUse) return yield* Folder.replace(fs, workspace.usage, jsonLines([{ bytes: weightOf(kept), retention }]), false)
  for (const file of [workspace.history, workspace.usage]) yield* Folder.removeTree(fs, file)
  // Only what is empty goes, since records are written without the publishing lock.
  for (const folder of [workspace.content, workspace.sessions, workspace.drafts, workspace.folder]) {
    yield* Effect.ignore(fs.removeFolder(folder))
  }
})

/**
 * Folds a workspace's journal, and prunes if the cap may have been reached, or in any case if `thorough`. A workspace
 * goes by the limits that it last ran with, unless it is the caller's `own`.
 */
export const tidy = Effect.fnUntraced(function* (
  workspace: Folder.Workspace,
  options: { readonly retention: Retention; readonly own: boolean; readonly thorough: boolean },
) {
  const { fs } = workspace.state
  const journal = yield* JournalFile.read(workspace)
  if (journal.torn || (journal.transactions.at(-1)?.phase ?? "ended") !== "ended") return
  const usage = yield* Folder.readHint(fs, workspace.usage, Usage)
  const retention = options.own
    ? options.retention
    : (journal.header?.retention ?? usage?.retention ?? options.retention)
  const bytes = journal.transactions.reduce(
    (sum, { weight }) => sum + weight,
    (usage?.bytes ?? Infinity) + journal.size,
  )
  // It is raised first, so that it stays an upper bound whatever happens next.
  if (usage !== undefined) yield* Folder.replace(fs, workspace.usage, jsonLines([{ bytes, retention }]), false)
  if (journal.header !== undefined) yield* Log.fold(workspace, journal)
  else yield* Folder.removeTree(fs, workspace.journal)
  const stored = (yield* Folder.inState(fs.stat(workspace.folder))) !== undefined
  const isOverCap = bytes + (yield* usageOf(workspace)).bytes > retention.bytes
  if (stored && (options.thorough || isOverCap)) yield* prune(workspace, retention)
})

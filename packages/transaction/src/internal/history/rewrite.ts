/** Brings a workspace's history and content to what retention keeps. At every point, each entry has its content. */
import * as Effect from "effect/Effect"
import { isDeepStrictEqual } from "node:util"
import { type Entry, jsonLines } from "../formats.ts"
import * as Content from "../state/content.ts"
import { keepOnlyDeleted } from "../state/deleted.ts"
import * as Folder from "../state/folder.ts"
import { linksIn, rebuilding } from "../state/versions.ts"
import { contentNamedBy, deletedBy } from "./entry.ts"
import type { Log } from "./log.ts"
import { wholeContentOf } from "./retention.ts"

/** How much rebuilt content is held in memory before it is stored. */
const BATCH_BYTES = 32 * 1024 * 1024

const storeRebuilt = Effect.fnUntraced(function* (
  workspace: Folder.Workspace,
  log: Log,
  hashes: ReadonlyArray<string>,
) {
  const batch = new Map<string, Uint8Array>()
  let size = 0
  for (const hash of hashes) {
    const bytes = yield* log.lookup(hash)
    if (bytes !== undefined) batch.set(hash, bytes)
    if ((size += bytes?.length ?? 0) < BATCH_BYTES) continue
    yield* Content.put(workspace, batch)
    batch.clear()
    size = 0
  }
  yield* Content.put(workspace, batch)
})

/** The workspace must have no journal. */
export const rewrite = Effect.fnUntraced(function* (workspace: Folder.Workspace, log: Log, kept: ReadonlyArray<Entry>) {
  const { fs } = workspace.state
  const whole = new Set(wholeContentOf(kept).map(({ hash }) => hash))
  // A version that starts a chain is stored first, even if it is listed: a crash may have left it torn, or unsynced.
  const edited = new Set(linksIn(log.entries).map(({ to }) => to))
  const starts = [...whole].filter((hash) => edited.has(hash))
  yield* storeRebuilt(workspace, log, starts)

  if (!isDeepStrictEqual(kept, log.entries)) yield* Folder.replace(fs, workspace.history, jsonLines(kept), true)
  // An earlier rewrite may not be durable yet, and the history before it names content that is about to go.
  else yield* Folder.inState(fs.syncFolder(workspace.folder))

  // A whole copy goes only once it has been rebuilt without it, since what it would be rebuilt from may be damaged.
  const [listed, stored] = [yield* Content.listed(workspace), Content.lookupWhole(workspace, {})]
  const rebuild = rebuilding(kept, (hash) => (whole.has(hash) ? stored(hash) : Effect.undefined))
  const named = new Set(kept.flatMap(contentNamedBy).map(({ hash }) => hash))
  const spare = [...named].filter((hash) => listed.has(hash) && !whole.has(hash))
  const needed = yield* Effect.filter(spare, (hash) => Effect.map(rebuild(hash), (bytes) => bytes === undefined))
  yield* Content.keepOnly(workspace, new Set([...whole, ...needed]))
  yield* keepOnlyDeleted(workspace, deletedBy(kept))
})

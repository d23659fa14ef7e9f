/** Taking back deletes that kept their content by renaming, and doing them again. */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { Replace } from "../../ChangeSet.ts"
import { StateError } from "../../TransactionError.ts"
import { attributesOf, unknownAmong } from "../attributes.ts"
import { type Entry, isTail, type Recorded, type Replacement, summarise } from "../formats.ts"
import { look } from "../inspect.ts"
import { isArrival, nearest, translate } from "../renames.ts"
import { placeOfDeleted } from "../state/deleted.ts"
import { type Files, inState, type Workspace } from "../state/folder.ts"
import { digestOf, entriesOf, stampOf } from "../trees.ts"
import { FOREIGN_BYTES, trace, type Traced } from "./unmove.ts"

type Deletion = Replacement & { readonly kept: NonNullable<Replacement["kept"]> }

export const isKept = (change: Recorded): change is Deletion => !isTail(change) && change.kept !== undefined

const storeOf = Effect.fnUntraced(function* (workspace: Workspace, { path, kept }: Deletion) {
  const { fs, path: whole } = placeOfDeleted(workspace, kept.id)
  if ((yield* inState(fs.stat(whole))) !== undefined) return { fs, path: whole + (kept.part ?? "") }
  return yield* new StateError({ reason: "lost", path, detail: `What ${path} held is missing from the state folder.` })
})

/** Of the deletes among some changes, the paths of those that a hard link or an open file has let someone write to. */
export const writtenSince = Effect.fnUntraced(function* (
  workspace: Workspace,
  entries: ReadonlyArray<Entry>,
  changes: ReadonlyArray<Recorded>,
) {
  const deletions = new Map(changes.filter(isKept).map(({ kept, path }) => [kept.id, path]))
  const all = deletions.size === 0 ? [] : entries.flatMap((entry) => entry.changes.filter(isKept))
  // A redo stamps it anew, and what has been brought back has no stamp.
  const stamps = new Map(all.map(({ kept }) => [kept.id, kept.stamp]))
  const written: Array<string> = []
  for (const [id, path] of deletions) {
    const stamp = stamps.get(id)
    if (stamp !== undefined && stamp !== (yield* inState(stampOf(placeOfDeleted(workspace, id))))) written.push(path)
  }
  return written
})

/** The same delete as one of each file, with their content. Nothing, if that is too much to load. */
const asFiles = Effect.fnUntraced(function* (workspace: Workspace, whole: Deletion) {
  const [{ path }, { fs, path: stored }] = [whole, yield* storeOf(workspace, whole)]
  const entries = yield* entriesOf({ fs, path: stored })
  if (entries.reduce((sum, { info }) => sum + info.size, 0) > FOREIGN_BYTES) return undefined
  const named = entries.filter(({ info }) => info.kind !== "symlink").map(({ tail }) => stored + tail)
  const unknown = yield* unknownAmong(fs, named)
  return yield* Effect.forEach(
    entries.filter(({ info }) => ["file", "folder", "symlink"].includes(info.kind)),
    Effect.fnUntraced(function* ({ tail, info }) {
      const state = yield* FileState.load(fs, stored + tail)
      const found = info.kind === "symlink" ? undefined : yield* attributesOf(fs, stored + tail)
      const deletion: Replacement = {
        kind: "replace",
        path: path + tail,
        before: summarise(state),
        after: { kind: "absent" },
        owner: info.owner,
        modified: info.kind === "file" ? info.modified : undefined,
        attributes: found?.values ?? (found?.complete === false ? {} : undefined),
        unknownAcl: unknown.has(stored + tail),
      }
      return { deletion, state }
    }),
  )
})

/** The deletes whose paths no other change has to do with. */
const standingAlone = ({ changes, places }: Traced): ReadonlySet<Deletion> => {
  const deletions = changes.filter(isKept)
  const roots = new Set(deletions.map(({ path }) => path))
  const uses = new Map<string, number>()
  const aroundRenames = [...places].flatMap(([path, now]) => [dirname(now), translate(places, dirname(path))])
  for (const path of roots.size === 0 ? [] : [...changes.map(({ path }) => path), ...aroundRenames]) {
    for (let root = nearest(roots, path); root !== undefined; root = nearest(roots, dirname(root))) {
      uses.set(root, (uses.get(root) ?? 0) + 1)
    }
  }
  return new Set(deletions.filter(({ path, kept }) => uses.get(path) === 1 && kept.part === undefined))
}

/** Takes back a delete, or the rewind of one, by renaming. */
const wayOf = Effect.fnUntraced(function* (fs: Files, workspace: Workspace, deletion: Deletion) {
  const { path, kept, before, after } = deletion
  if (before.kind === "unread") {
    const store = yield* storeOf(workspace, deletion)
    const [digest, [, ...inside]] = yield* inState(Effect.all([digestOf(store), entriesOf(store)]))
    const entries = new Map(inside.map(({ tail, info }) => [tail, info.kind]))
    const change: Replace = {
      kind: "replace",
      path,
      before: FileState.absent,
      after: before,
      kept: { ...kept, digest, entries },
    }
    return { change }
  }
  if (after.kind !== "unread" || (yield* look(fs, { path })) === undefined) return {}
  const disputed = (yield* digestOf({ fs, path })) !== kept.digest
  const again = { id: disputed ? undefined : kept.id, size: kept.size }
  const change: Replace = { kind: "replace", path, before: after, after: FileState.absent, kept: again }
  return { change, disputed }
})

/**
 * Traces the changes, and settles the deletes among them. One that stands alone is undone by renaming. Where other
 * changes, or other people, have had to do with its paths, it is spelled out file by file, to be weighed with them.
 */
export const separate = Effect.fnUntraced(function* (fs: Files, workspace: Workspace, all: ReadonlyArray<Recorded>) {
  const contents = new Map<string, Uint8Array>()
  const tooLarge = new Set<Deletion["kept"]>()
  for (let recorded = all; ;) {
    const traced = trace(recorded)
    const alone = standingAlone(traced)
    const entangled = new Set<Deletion["kept"]>()
    for (const change of traced.changes.filter(isKept)) {
      if (isArrival(change) || tooLarge.has(change.kept)) continue
      if (!alone.has(change) || (yield* look(fs, change)) !== undefined) entangled.add(change.kept)
    }
    if (entangled.size === 0) {
      const ways = new Map<string, { change?: Replace; disputed?: boolean; blockedBy?: ReadonlyArray<string> }>()
      for (const change of traced.changes.filter(isKept)) {
        const isBlocked = !alone.has(change) || tooLarge.has(change.kept)
        ways.set(change.path, isBlocked ? { blockedBy: [change.path] } : yield* wayOf(fs, workspace, change))
      }
      return { traced, ways, contents }
    }
    const spelled: Array<Recorded> = []
    for (const change of recorded) {
      const isEntangled = isKept(change) && entangled.has(change.kept)
      const files = isEntangled ? yield* asFiles(workspace, change) : undefined
      if (files === undefined) spelled.push(change)
      if (files === undefined && isEntangled) tooLarge.add(change.kept)
      for (const { deletion, state } of files ?? []) {
        spelled.push(deletion)
        if (state.kind === "file") contents.set(state.hash, state.bytes)
      }
    }
    recorded = spelled
  }
})

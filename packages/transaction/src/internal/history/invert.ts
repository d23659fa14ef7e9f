/** Works out the change set that takes recorded changes back from the files as they are now. */
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import type { Change } from "../../ChangeSet.ts"
import { RewindConflict } from "../../TransactionError.ts"
import { isTail, type Recorded } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { spellingKey } from "../inspect.ts"
import { nearest, translate } from "../renames.ts"
import type { Lookup } from "../state/content.ts"
import type { Files, Workspace } from "../state/folder.ts"
import { isKept, separate } from "./deleted.ts"
import { sameSummary } from "./entry.ts"
import type { Merge } from "./merging.ts"
import { withMovesAsRenames } from "./rejoin.ts"
import type { Part } from "./selection.ts"
import { withRenames } from "./unmove.ts"
import { isInPlace, lookOn, type Way, wayAtEnd, wayOfWhole } from "./way.ts"

/** Where the file that goes back to each path is now, so that it can be moved and not copied. */
const whereabouts = (changes: ReadonlyArray<Recorded>): ReadonlyMap<string, string> => {
  const now = new Map<string, string>()
  for (const change of changes) {
    if (!isTail(change) && change.movedFrom !== undefined)
      now.set(change.movedFrom, now.get(change.path) ?? change.path)
  }
  return now
}

/** Hard links are one file, with one history. For each such name, the changes that were made through any of them. */
const sharedHistories = Effect.fnUntraced(function* (
  fs: Files,
  recorded: ReadonlyArray<Recorded>,
  byPath: ReadonlyMap<string, ReadonlyArray<Recorded>>,
) {
  const identities = new Map<string, string>()
  for (const [path, changes] of byPath) {
    const info = changes.every(isInPlace) ? yield* lookOn(fs, { path }) : undefined
    if (info?.identity !== undefined && info.links > 1) identities.set(path, info.identity)
  }
  const histories = new Map<string, ReadonlyArray<Recorded>>()
  const linked = recorded.filter(({ path }) => identities.has(path))
  for (const changes of groupBy(linked, ({ path }) => identities.get(path) ?? "").values()) {
    // One transaction may have made the same change under two names.
    const distinct = changes.filter((change, at) => {
      const newer = changes[at - 1]
      if (newer === undefined || isTail(newer) || isTail(change) || newer.path === change.path) return true
      return !sameSummary(newer.before, change.before) || !sameSummary(newer.after, change.after)
    })
    // Bytes come off an end only once, whichever name they are taken by.
    for (const { path } of changes) {
      histories.set(path, distinct.every(isTail) && path !== changes[0]?.path ? [] : distinct)
    }
  }
  return histories
})

const isRemoval = (change: Change | undefined) => change?.kind === "replace" && change.after.kind === "absent"

const isPrivate = (change: Change | undefined) =>
  change?.kind === "replace" && change.before.kind === "file" && ((change.before.mode ?? 0) & 0o077) === 0

/** The files and links that someone has put where a path that comes back needs a folder. */
const obstructingParents = Effect.fnUntraced(function* (fs: Files, ways: ReadonlyMap<string, Way>) {
  const found: Array<string> = []
  const visited = new Set<string>()
  for (const [path, { change }] of ways) {
    if (change?.kind !== "replace" || change.before.kind !== "absent") continue
    for (let up = dirname(path); !visited.has(up) && ways.get(up)?.change === undefined; up = dirname(up)) {
      visited.add(up)
      const kind = (yield* lookOn(fs, { path: up }))?.kind
      if (kind === undefined) continue
      if (kind !== "folder") found.push(up)
      break
    }
  }
  return found
})

/** What to do about other people's work. */
export interface Manner {
  /** Keeps it, where it is elsewhere in a file. */
  readonly merge?: Merge | undefined
  /** Replaces it, where it cannot be kept. */
  readonly force?: boolean | undefined
}

/** `all` is newest first. */
const wayBack = Effect.fnUntraced(function* (
  fs: Files,
  workspace: Workspace,
  stored: Lookup,
  all: ReadonlyArray<Recorded>,
  merge: Merge | undefined,
) {
  const { traced, ...deleted } = yield* separate(fs, workspace, all)
  const recorded = traced.changes.filter((change) => !isKept(change))
  const lookup: Lookup = (hash) =>
    deleted.contents.has(hash) ? Effect.succeed(deleted.contents.get(hash)) : stored(hash)
  const renamed = new Set([...traced.places].flatMap(([path, now]) => (path === now ? [] : now)))
  const byPath = groupBy(recorded, ({ path }) => path)
  const spellings = groupBy(byPath.keys(), spellingKey)
  const shared = yield* sharedHistories(fs, recorded, byPath)
  const ways = new Map<string, Way>(deleted.ways)
  // Deepest first, so that a folder knows which of its entries go.
  for (const [path, own] of [...byPath].sort(([a], [b]) => b.length - a.length)) {
    const changes = shared.get(path) ?? own
    if (changes.length === 0 || ways.has(path)) continue
    const exact = spellings.get(spellingKey(path))?.length !== 1
    const way = changes.every(isTail)
      ? yield* wayAtEnd(fs, lookup, path, changes)
      : yield* wayOfWhole(fs, lookup, { path, exact }, changes, merge)
    const { change } = way
    if (change?.kind === "replace" && change.before.kind === "folder" && change.after.kind !== "folder") {
      const entries = (yield* fs.list(path)).map(({ name }) => join(path, name))
      const staying = entries.filter((entry) => !isRemoval(ways.get(entry)?.change) && !renamed.has(entry))
      if (staying.length > 0) {
        ways.set(path, change.after.kind === "absent" ? { disputed: way.disputed === true } : { blockedBy: staying })
        continue
      }
    }
    ways.set(path, way)
  }

  const sources = whereabouts(recorded)
  const inverses = [...new Set([...byPath.keys(), ...ways.keys()])].flatMap((path): ReadonlyArray<Change> => {
    const change = ways.get(path)?.change
    const movedFrom = sources.get(path) ?? ""
    if (change?.kind !== "replace") return change ? [change] : []
    const source = ways.get(movedFrom)?.change
    if (change.before.kind !== "absent" || !isRemoval(source)) return [change]
    // What moves back has its own ACL, unless it is a copy that was made private for want of that.
    return [{ ...change, movedFrom, lostAcl: isPrivate(source) ? change.lostAcl : undefined }]
  })
  const renames = yield* withRenames(fs, traced, inverses)
  // A stand-in is nowhere, so nothing can be in its way.
  const placed = new Map([...ways].filter(([path]) => nearest(traced.voids, path) === undefined))
  const obstacles = [
    ...[...ways.values()].flatMap(({ blockedBy = [] }) => blockedBy),
    ...(fs.capabilities.rename ? yield* obstructingParents(fs, placed) : []),
    ...renames.blocked,
  ]
  const disputed = [...[...ways].filter(([, way]) => way.disputed).map(([path]) => path), ...renames.disputed]
  const named = (paths: ReadonlyArray<string>) => paths.map((path) => translate(traced.voids, path))
  return { changes: renames.changes, obstacles: named(obstacles), disputed: named(disputed) }
})

/** `parts` are newest first. The result is `forced` if it replaces someone else's work. */
export const invert = Effect.fnUntraced(function* (
  fs: Files,
  stored: Lookup,
  parts: ReadonlyArray<Part>,
  {
    action,
    force,
    merge,
    workspace,
  }: Manner & { readonly action: RewindConflict["action"]; readonly workspace: Workspace },
) {
  const attempt = (all: ReadonlyArray<Recorded>) => wayBack(fs, workspace, stored, all, merge)
  const first = yield* attempt(parts.flatMap(({ changes }) => changes))
  const canRename = fs.capabilities.rename && fs.capabilities.persistent
  const renames = canRename && first.disputed.length > 0 && (yield* withMovesAsRenames(fs, parts, first.disputed))
  const { changes, obstacles, disputed } = renames ? yield* attempt(renames) : first
  const paths = [...new Set([...obstacles, ...(force ? [] : disputed)])].sort()
  if (paths.length > 0) return yield* new RewindConflict({ action, paths, forcible: obstacles.length === 0 })
  return { changes, forced: disputed.length > 0 }
})

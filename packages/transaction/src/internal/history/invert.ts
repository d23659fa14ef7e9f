/** Works out the change set that takes recorded changes back from the files as they are now. */
import * as Effect from "effect/Effect"
import { join } from "node:path"
import type { Change } from "../../ChangeSet.ts"
import { RewindConflict } from "../../TransactionError.ts"
import { isTail, type Recorded } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { spellingKey } from "../inspect.ts"
import { translate } from "../renames.ts"
import type { Lookup } from "../state/content.ts"
import type { Files, Workspace } from "../state/folder.ts"
import { isKept, separate } from "./deleted.ts"
import { historiesOf, numbered } from "./hardLinks.ts"
import type { Merge } from "./merging.ts"
import { withWayCleared } from "./obstacles.ts"
import { withMovesAsRenames } from "./rejoin.ts"
import type { Part } from "./selection.ts"
import { withRenames } from "./unmove.ts"
import { type Way, wayAtEnd, wayOfWhole } from "./way.ts"

/** Where the file that goes back to each path is now, so that it can be moved and not copied. */
const whereabouts = (changes: ReadonlyArray<Recorded>): ReadonlyMap<string, string> => {
  const now = new Map<string, string>()
  for (const change of changes) {
    if (!isTail(change) && change.movedFrom !== undefined)
      now.set(change.movedFrom, now.get(change.path) ?? change.path)
  }
  return now
}

const isRemoval = (change: Change | undefined) => change?.kind === "replace" && change.after.kind === "absent"

const isPrivate = (change: Change | undefined) =>
  change?.kind === "replace" && change.before.kind === "file" && ((change.before.mode ?? 0) & 0o077) === 0

/** What to do about other people's work. */
export interface Manner {
  /** Keeps it, where it is elsewhere in a file. */
  readonly merge?: Merge | undefined
  /** Replaces it, where it cannot be kept. */
  readonly force?: boolean | undefined
}

interface Where {
  readonly workspace: Workspace
  readonly root: string
}

/** `all` is newest first. */
const wayBack = Effect.fnUntraced(function* (
  fs: Files,
  { workspace, root }: Where,
  stored: Lookup,
  all: ReadonlyArray<Recorded>,
  merge: Merge | undefined,
) {
  const { traced, ...deleted } = yield* separate(fs, workspace, all)
  const recorded = traced.changes.filter((change) => !isKept(change))
  const lookup: Lookup = (hash) =>
    deleted.contents.has(hash) ? Effect.succeed(deleted.contents.get(hash)) : stored(hash)
  const renamed = new Set([...traced.places].flatMap(([path, now]) => (path === now ? [] : now)))
  const byPath = yield* historiesOf(fs, root, recorded)
  const spellings = groupBy(byPath.keys(), spellingKey)
  const ways = new Map<string, Way>(deleted.ways)
  // Deepest first, so that a folder knows which of its entries go.
  for (const [path, changes] of [...byPath].sort(([a], [b]) => b.length - a.length)) {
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
  const cleared = yield* withWayCleared(fs, renames.changes)
  const obstacles = [...ways.values()]
    .flatMap(({ blockedBy = [] }) => blockedBy)
    .concat(renames.blocked, cleared.blocked)
  const disputed = [...ways]
    .flatMap(([path, way]) => (way.disputed ? path : []))
    .concat(renames.disputed, cleared.disputed)
  const named = (paths: ReadonlyArray<string>) => paths.map((path) => translate(traced.voids, path))
  return { changes: cleared.changes, obstacles: named(obstacles), disputed: named(disputed) }
})

/** `parts` are newest first. The result is `forced` if it replaces someone else's work. */
export const invert = Effect.fnUntraced(function* (
  fs: Files,
  stored: Lookup,
  parts: ReadonlyArray<Part>,
  { action, force, merge, ...where }: Manner & Where & { readonly action: RewindConflict["action"] },
) {
  const attempt = (all: ReadonlyArray<ReadonlyArray<Recorded>>) => wayBack(fs, where, stored, numbered(all), merge)
  const first = yield* attempt(parts.map(({ changes }) => changes))
  const canRename = fs.capabilities.rename && fs.capabilities.persistent
  const renames = canRename && first.disputed.length > 0 && (yield* withMovesAsRenames(fs, parts, first.disputed))
  const { changes, obstacles, disputed } = renames ? yield* attempt(renames) : first
  const paths = [...new Set([...obstacles, ...(force ? [] : disputed)])].sort()
  if (paths.length > 0) return yield* new RewindConflict({ action, paths, forcible: obstacles.length === 0 })
  return { changes, forced: disputed.length > 0 }
})

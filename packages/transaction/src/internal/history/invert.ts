/** Works out the change set that takes recorded changes back from the files as they are now. */
import * as FileState from "@emend/fs-service/FileState"
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import type { Change, Replace } from "../../ChangeSet.ts"
import { RewindConflict, type StateError } from "../../TransactionError.ts"
import { isNarrowedCopy } from "../attributes.ts"
import { startsWith } from "../bytes.ts"
import { isTail, LEAD_BYTES, type Recorded, type Replacement, summarise, type Tail } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { look, type Name, readRange, spellingKey } from "../inspect.ts"
import { nearest, translate } from "../renames.ts"
import type { Lookup } from "../state/content.ts"
import type { Files, Workspace } from "../state/folder.ts"
import { isKept, separate } from "./deleted.ts"
import { loadAfter, loadBefore, sameSummary, withoutMode } from "./entry.ts"
import { inRuns, type Merge, mergeStates } from "./merging.ts"
import { isFolderChange } from "./selection.ts"
import { invertTail } from "./tails.ts"
import { FOREIGN_BYTES, withRenames } from "./unmove.ts"

/** One path's way back. It is `disputed` if it would replace someone else's work. */
interface Way {
  readonly change?: Change | undefined
  readonly disputed?: boolean
  /** The paths that keep it from being had, even by force. */
  readonly blockedBy?: ReadonlyArray<string>
}

type Found = Effect.fn.Return<Way, Failure | StateError>

/** A layer that cannot rename has no spellings to tell apart, and may not know its folders. */
const lookOn = (fs: Files, name: Name) => (fs.capabilities.rename ? look(fs, name) : fs.stat(name.path))

/** Whether a change left the same file at its name. */
const isInPlace = (change: Recorded) =>
  isTail(change) || (change.before.kind === "file" && change.after.kind === "file" && !change.renewed)

/** A file that only grew and shrank at its end may be of any size, so only that end is read. */
const wayAtEnd = Effect.fnUntraced(function* (
  fs: Files,
  lookup: Lookup,
  path: string,
  tails: ReadonlyArray<Tail>,
): Found {
  const info = yield* lookOn(fs, { path })
  const first = tails.reduce((least, { at }) => Math.min(least, at), Infinity)
  if (info?.kind !== "file" || (info.size < first && tails[0]?.kind === "retract")) return { blockedBy: [path] }
  // Someone may have shortened the file further up.
  const size = tails.reduce((sum, { content }) => sum + content.size, 0)
  const offset = Math.max(0, Math.min(first, info.size - size) - LEAD_BYTES)
  if (info.size - offset > FOREIGN_BYTES) return { blockedBy: [path] }
  const now = yield* readRange(fs, path, offset, info.size)
  let part: Uint8Array = now
  let disputed = false
  for (const tail of tails) {
    const inverted = yield* invertTail(lookup, tail, part, offset)
    if (inverted === undefined) return { blockedBy: [path] }
    part = inverted.part
    disputed ||= inverted.disputed
  }
  if (startsWith(part, now)) {
    return part.length === now.length
      ? {}
      : { change: { kind: "append", path, bytes: part.subarray(now.length) }, disputed }
  }
  if (!startsWith(now, part)) return { blockedBy: [path] }
  return { change: { kind: "retract", path, at: offset + part.length, bytes: now.subarray(part.length) }, disputed }
})

/** What the oldest file or folder that went from a name had, which is the one that comes back. */
const traitsOf = (
  fs: Files,
  changes: ReadonlyArray<Recorded>,
  { before, after }: Pick<Replace, "before" | "after">,
) => {
  const replacements = changes.flatMap((each) => (isTail(each) ? [] : [each]))
  const owner = replacements.findLast((each) => each.owner !== undefined)?.owner
  const gone = replacements.findLast(
    ({ before, after, renewed, attributes, unknownAcl }) =>
      (attributes ?? unknownAcl) !== undefined || (before.kind !== "absent" && (before.kind !== after.kind || renewed)),
  )
  // Version 1 recorded owners, but no attributes.
  const isUnrecorded = gone?.owner !== undefined && gone.attributes === undefined && fs.attributes !== undefined
  const lostAcl = gone?.unknownAcl ? "unreadable" : isUnrecorded ? "unrecorded" : undefined
  const isAsDeleted = before.kind === "absent" && gone !== undefined && sameSummary(gone.before, summarise(after))
  return { owner, attributes: gone?.attributes, lostAcl, modified: isAsDeleted ? gone.modified : undefined } as const
}

const wayOfWhole = Effect.fnUntraced(function* (
  fs: Files,
  lookup: Lookup,
  name: Name,
  changes: ReadonlyArray<Recorded>,
  merge: Merge | undefined,
): Found {
  const { path } = name
  const info = yield* lookOn(fs, name)
  if (info !== undefined && info.size > FOREIGN_BYTES) return { blockedBy: [path] }
  const comparable = fs.capabilities.bytes ? (state: FileState.FileState) => state : withoutMode
  const before = comparable(info === undefined ? FileState.absent : yield* FileState.load(fs, path))
  let state = before
  // The versions in between are compared by hash, and loaded only to be merged or to have an append taken off.
  let reached: Replacement | undefined
  let disputed = false
  let lost = false
  for (const change of inRuns(changes)) {
    if (!isTail(change)) {
      const { newest, oldest } = change
      const found = reached?.before ?? summarise(state)
      const isAsLeft =
        sameSummary(found, newest.after) || (oldest.before.kind === "absent" && isNarrowedCopy(found, newest.after))
      const areFiles = newest.after.kind === "file" && oldest.before.kind === "file"
      // Once anyone's work is in dispute, the way leads to the old content as it was.
      const merged: FileState.FileState | undefined =
        merge === undefined || isAsLeft || disputed || !areFiles
          ? undefined
          : mergeStates(merge, path, {
              base: yield* loadAfter(lookup, newest),
              ours: yield* loadBefore(lookup, oldest),
              now: reached === undefined ? state : yield* loadBefore(lookup, reached),
            })
      lost = false
      disputed ||= !isAsLeft && merged === undefined
      state = merged ?? state
      reached = merged === undefined ? oldest : undefined
      continue
    }
    if (reached !== undefined) state = yield* loadBefore(lookup, reached)
    reached = undefined
    if (state.kind !== "file") {
      disputed = true
      continue
    }
    const inverted = yield* invertTail(lookup, change, state.bytes, 0)
    if (inverted === undefined) lost = true
    else state = FileState.file(inverted.part, state.mode)
    disputed ||= inverted?.disputed ?? true
  }
  if (lost) return { blockedBy: [path] }
  const after = comparable(reached === undefined ? state : yield* loadBefore(lookup, reached))
  if (FileState.equals(before, after)) return {}
  const change: Replace = {
    kind: "replace",
    path,
    before,
    after,
    ...traitsOf(fs, changes, { before, after }),
    renewed: !changes.every(isInPlace),
  }
  if (!changes.every(isFolderChange)) return { change, disputed }
  // A folder holds nothing to lose, and what someone has put in its place need not go unless the folder is wanted back.
  if (before.kind === "file" || before.kind === "symlink")
    return after.kind === "absent" ? {} : { change, disputed: true }
  return before.kind === after.kind && disputed ? {} : { change }
})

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

/** `all` is newest first. The result is `forced` if it replaces someone else's work. */
export const invert = Effect.fnUntraced(function* (
  fs: Files,
  stored: Lookup,
  all: ReadonlyArray<Recorded>,
  {
    action,
    force,
    merge,
    workspace,
  }: Manner & { readonly action: RewindConflict["action"]; readonly workspace: Workspace },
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
    const moves = change.before.kind === "absent" && isRemoval(ways.get(movedFrom)?.change)
    // What moves back has its own ACL.
    return [moves ? { ...change, movedFrom, lostAcl: undefined } : change]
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
  const paths = [
    ...new Set([...obstacles, ...(force ? [] : disputed)].map((path) => translate(traced.voids, path))),
  ].sort()
  if (paths.length > 0) return yield* new RewindConflict({ action, paths, forcible: obstacles.length === 0 })
  return { changes: renames.changes, forced: disputed.length > 0 }
})

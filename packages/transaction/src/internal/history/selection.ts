/** Chooses which recorded changes a rewind or a redo takes back. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { dirname } from "node:path"
import { NoCheckpoint } from "../../TransactionError.ts"
import { type Entry, isTail, type Recorded, type Reversal } from "../formats.ts"
import { inOrderOfUndoing } from "../renames.ts"
import { changedInside, withParts } from "./parts.ts"
import { find, inOrderOfEffect, isChange, isImplied, type Item, ownChanges, pruned } from "./timeline.ts"

/** Some of an entry's changes, in the order of undoing them. */
export interface Part {
  readonly entry: Entry
  readonly changes: ReadonlyArray<Recorded>
}

export interface Selection {
  /** Newest first. */
  readonly parts: ReadonlyArray<Part>
  readonly reverses: ReadonlyArray<Reversal>
}

/** Whether a change only makes, removes or alters a folder, and so holds no content that could be lost. */
export const isFolderChange = (change: Recorded): boolean =>
  !isTail(change) && [change.before, change.after].every(({ kind }) => kind === "folder" || kind === "absent")

/** The paths asked for, with the other end of every move among them: half a move would lose or double a file. */
const withBothEnds = (changes: ReadonlyArray<Recorded>, asked: (path: string) => boolean): ReadonlySet<string> => {
  const otherEnds = new Map<string, Array<string>>()
  const join = (from: string, to: string) => otherEnds.get(from)?.push(to) ?? otherEnds.set(from, [to])
  for (const change of changes) {
    if (isTail(change) || change.movedFrom === undefined) continue
    join(change.path, change.movedFrom)
    join(change.movedFrom, change.path)
  }
  for (const [folder, path] of changedInside(changes)) join(folder, path)
  const chosen = new Set(changes.map(({ path }) => path).filter(asked))
  for (const path of chosen) for (const other of otherEnds.get(path) ?? []) chosen.add(other)
  return chosen
}

const select = (items: ReadonlyArray<Item>, asked: (path: string) => boolean): Selection => {
  const chosen = withBothEnds(
    items.flatMap(({ live }) => live),
    asked,
  )
  const parents = new Set<string>()
  for (const path of chosen) for (let up = dirname(path); !parents.has(up); up = dirname(up)) parents.add(up)
  const parts = items.toReversed().flatMap(({ entry, live }) => {
    const taken = live.filter(({ path }) => chosen.has(path))
    if (taken.length === 0) return []
    // The folders around them come back as they were, and those made for them go if they end up empty.
    const around = entry.changes.filter(
      (change) => isFolderChange(change) && parents.has(change.path) && (isImplied(change) || !chosen.has(change.path)),
    )
    const own = new Set(ownChanges(entry))
    const whole = taken.filter((change) => own.has(change)).length === own.size
    const reversal = { entry: entry.id, paths: whole ? undefined : taken.map(({ path }) => path) }
    return [{ entry, changes: inOrderOfUndoing([...taken, ...around]), reversal }]
  })
  return { parts, reverses: parts.map(({ reversal }) => reversal) }
}

/**
 * The latest checkpoint's entries. Messages can interleave, so where its session has since built on an earlier one of
 * them, it ends there, and the rest waits for its turn.
 */
const latestOf = (items: ReadonlyArray<Item>, asked: (path: string) => boolean): ReadonlyArray<Item> => {
  const latest = items.findLast(({ live }) => live.some(({ path }) => asked(path)))?.entry
  const builtOn = new Set<string>()
  const span: Array<Item> = []
  for (const item of items.filter(({ entry }) => entry.session === latest?.session).reverse()) {
    const paths = item.live.map(({ path }) => path).filter(asked)
    if (item.entry.checkpoint !== latest?.checkpoint) for (const path of paths) builtOn.add(path)
    else if (paths.some((path) => builtOn.has(path))) break
    else span.push(item)
  }
  return span.reverse()
}

/** The entries among those `made`, and older ones that a redo has put on top of them. */
const since = (items: ReadonlyArray<Item>, made: ReadonlyArray<Item>): ReadonlyArray<Item> => {
  const entries = new Set(made.map(({ entry }) => entry))
  const touched = new Set<string>()
  return items.filter(({ entry, live }) => {
    if (!entries.has(entry) && !live.some(({ path }) => touched.has(path))) return false
    for (const { path } of live) touched.add(path)
    return true
  })
}

/** The latest change to a path may be a move, whose other end has changed again since. That must be undone first. */
const withSequels = (items: ReadonlyArray<Item>, span: ReadonlyArray<Item>): ReadonlyArray<Item> => [
  ...span,
  ...items.slice(items.findLastIndex((item) => item === span.at(-1)) + 1),
]

/** Limits a request to one session's checkpoints. Without `session` it covers the whole workspace. */
export interface Whose {
  readonly session?: string | undefined
}

/** Some checkpoints. Each can be named by its id, the start of that, or its message id. */
export interface Span extends Whose {
  /** All back to and including this one. */
  readonly to?: string | undefined
  /** This one alone, in place of `to`. */
  readonly only?: string | undefined
  /** Only their changes to these absolute paths, or within them. */
  readonly paths?: ReadonlyArray<string> | undefined
}

const askedBy =
  ({ paths = [] }: Span) =>
  (path: string) =>
    paths.length === 0 || paths.some((folder) => isWithin(folder, path))

/** What is in effect of the checkpoints that are named, in the order in which it took effect, or else what `otherwise` picks. */
const itemsIn = (
  items: ReadonlyArray<Item>,
  { session, to, only }: Span,
  action: NoCheckpoint["action"],
  otherwise: (all: ReadonlyArray<Item>) => ReadonlyArray<Item>,
): ReadonlyArray<Item> | NoCheckpoint => {
  const id = only ?? to
  const group = id === undefined ? undefined : find(items, { id, session }, action)
  if (group instanceof NoCheckpoint) return group
  // A forced rewind is undone only by name, so that rewinding again goes further back.
  const undoable = inOrderOfEffect(items, session).filter(
    ({ entry }) => isChange(entry) || entry.checkpoint === group?.id,
  )
  if (group === undefined) return otherwise(undoable)
  if (only !== undefined) return undoable.filter(({ entry }) => entry.checkpoint === group.id)
  return since(undoable, items.slice(items.findIndex((item) => item === group.items[0])))
}

export const forRewind = (items: ReadonlyArray<Item>, request: Span): Selection | NoCheckpoint => {
  const { session, to, only, paths = [] } = request
  const asked = askedBy(request)
  const found = itemsIn(items, request, "rewind", (all) => all)
  if (found instanceof NoCheckpoint) return found
  const all = withParts(found, paths)
  const span = (only ?? to) === undefined ? withSequels(all, latestOf(all, asked)) : all
  const selection = select(span, asked)
  const taken = new Set(selection.reverses.map(({ entry }) => entry))
  const gap = span.findLast(({ entry }) => entry.pruned !== undefined && taken.has(entry.id))
  if (gap !== undefined) return pruned(items, gap.entry, session)
  if (taken.size > 0) return selection
  const reason = paths.length > 0 ? "elsewhere" : "none"
  return new NoCheckpoint({ action: "rewind", reason, id: only ?? to, known: [] })
}

/** What is in effect, oldest first: by default all. */
export const forReview = (items: ReadonlyArray<Item>, request: Span) => itemsIn(items, request, "show", (all) => all)

/** The items with only their changes in the paths that were asked for. */
export const within = (items: ReadonlyArray<Item>, request: Span): ReadonlyArray<Item> => {
  const chosen = withBothEnds(
    items.flatMap(({ live }) => live),
    askedBy(request),
  )
  return items.map(({ entry, live }) => ({ entry, live: live.filter(({ path }) => chosen.has(path)) }))
}

export const forRedo = (items: ReadonlyArray<Item>, session: string | undefined): Selection | NoCheckpoint => {
  const redone = new Set(
    items.flatMap(({ entry }) => (entry.kind === "redo" ? (entry.reverses ?? []) : [])).map(({ entry }) => entry),
  )
  const rewind = items.findLast(
    ({ entry, live }) =>
      entry.kind === "rewind" &&
      !redone.has(entry.id) &&
      (!entry.forced || live.length > 0) &&
      (session === undefined || entry.session === session),
  )?.entry
  if (rewind === undefined) return new NoCheckpoint({ action: "redo", reason: "none", known: [] })
  return { parts: [{ entry: rewind, changes: rewind.changes }], reverses: [{ entry: rewind.id }] }
}

/** The checkpoints that a selection undoes or brings back, newest first, and whether it leaves part of them alone. */
export const scopeOf = (items: ReadonlyArray<Item>, kind: "rewind" | "redo", { reverses }: Selection) => {
  const byId = new Map(items.map(({ entry }) => [entry.id, entry]))
  const reversals = kind === "redo" ? reverses.flatMap(({ entry }) => byId.get(entry)?.reverses ?? []) : reverses
  const checkpoints = new Set(reversals.flatMap(({ entry }) => byId.get(entry)?.checkpoint ?? []))
  const sizeOf = (entry: Entry | undefined) => (entry === undefined ? 0 : ownChanges(entry).length)
  const isPart = ({ entry, paths = [] }: Reversal) => {
    const own = new Set(paths.length > 0 ? byId.get(entry)?.changes.map(({ path }) => path) : [])
    return paths.some((path) => !own.has(path))
  }
  const taken = reversals.reduce((sum, { entry, paths }) => sum + (paths?.length ?? sizeOf(byId.get(entry))), 0)
  const all = items.reduce((sum, { entry }) => sum + (checkpoints.has(entry.checkpoint) ? sizeOf(entry) : 0), 0)
  return { checkpoints: [...checkpoints], partial: taken < all || reversals.some(isPart) }
}

/** What a list of history entries amounts to: which changes are still in effect, and what each checkpoint did. */
import { dirname } from "node:path"
import type { Checkpoint } from "../../Transactions.ts"
import { NoCheckpoint } from "../../TransactionError.ts"
import { type Entry, isTail, type Recorded, type Replacement, type Tail } from "../formats.ts"
import { sameSummary } from "./entry.ts"

export interface Item {
  readonly entry: Entry
  /** Its changes that have not been taken back, apart from implied folders. */
  readonly live: ReadonlyArray<Recorded>
  /** Whether it was taken back as a whole. */
  readonly reversed: boolean
}

/** The entries that share a checkpoint id, oldest first. */
export interface Group {
  readonly id: string
  readonly items: ReadonlyArray<Item>
  readonly last: Entry
}

export const isImplied = (change: Recorded): boolean => change.kind === "replace" && change.implied === true

/** A rewind counts only while it has not been redone, so the newest entries decide about the older ones. */
export const replay = (entries: ReadonlyArray<Entry>): ReadonlyArray<Item> => {
  const wholly = new Set<string>()
  const partly = new Map<string, Set<string>>()
  const items = entries.toReversed().map((entry): Item => {
    const reversed = wholly.has(entry.id)
    for (const { entry: id, paths } of reversed ? [] : (entry.reverses ?? [])) {
      if (paths === undefined) wholly.add(id)
      else partly.set(id, new Set([...(partly.get(id) ?? []), ...paths]))
    }
    const undone = partly.get(entry.id)
    const live = reversed ? [] : entry.changes.filter((change) => !isImplied(change) && !undone?.has(change.path))
    return { entry, live, reversed }
  })
  return items.reverse()
}

/** The checkpoints of one session, or of all, newest first. */
export const groups = (items: ReadonlyArray<Item>, session: string | undefined): ReadonlyArray<Group> => {
  const byId = new Map<string, Group & { readonly items: Array<Item> }>()
  for (const item of items.toReversed()) {
    const { entry } = item
    if ((entry.kind !== "change" && !entry.forced) || (session !== undefined && entry.session !== session)) continue
    const group = byId.get(entry.checkpoint) ?? { id: entry.checkpoint, items: [], last: entry }
    byId.set(group.id, group)
    group.items.push(item)
  }
  for (const group of byId.values()) group.items.reverse()
  return [...byId.values()]
}

/** The checkpoint with this id, or else this message id, or else the only id that starts like this. */
export const find = (all: ReadonlyArray<Group>, id: string, action: NoCheckpoint["action"]): Group | NoCheckpoint => {
  const alike = id.length < 3 ? [] : all.filter((group) => group.id.startsWith(id))
  return (
    all.find((group) => group.id === id) ??
    all.find((group) => group.last.message === id) ??
    (alike.length === 1 ? alike[0] : undefined) ??
    new NoCheckpoint({ action, id, known: (alike.length > 0 ? alike : all).slice(0, 5).map((group) => group.id) })
  )
}

export const isUndone = ({ items }: Group): boolean => items.every(({ live }) => live.length === 0)

/** An unbroken run of replacements at one path. */
export interface Stretch {
  readonly kind: "stretch"
  readonly path: string
  readonly first: Replacement
  last: Replacement
  movedFrom: string | undefined
}

/** A checkpoint's net changes. A path comes twice if someone else changed it in between, whose part is left out. */
export const net = ({ items }: Group): ReadonlyArray<Stretch | Tail> => {
  const parts: Array<Stretch | Tail> = []
  const open = new Map<string, Stretch>()
  for (const change of items.flatMap(({ entry }) => entry.changes)) {
    if (isImplied(change)) continue
    const { path } = change
    if (isTail(change)) {
      open.delete(path)
      parts.push(change)
      continue
    }
    const origin = change.movedFrom && (open.get(change.movedFrom)?.movedFrom ?? change.movedFrom)
    const stretch = open.get(path)
    if (stretch !== undefined && sameSummary(stretch.last.after, change.before)) {
      stretch.last = change
      stretch.movedFrom = origin ?? stretch.movedFrom
    } else {
      const fresh: Stretch = { kind: "stretch", path, first: change, last: change, movedFrom: origin }
      open.set(path, fresh)
      parts.push(fresh)
    }
  }
  const isGone = ({ first, last }: Stretch) => first.before.kind !== "absent" && first.before.kind !== last.after.kind
  const gone = new Set(parts.flatMap((part) => (!isTail(part) && isGone(part) ? [part.path] : [])))
  return parts.flatMap((part): ReadonlyArray<Stretch | Tail> => {
    if (isTail(part)) return [part]
    if (sameSummary(part.first.before, part.last.after)) return []
    const moved = gone.has(part.movedFrom ?? "") && part.last.after.kind !== "absent"
    return [moved ? part : { ...part, movedFrom: undefined }]
  })
}

const kindOf = (part: Stretch | Tail): Checkpoint["files"][number]["kind"] => {
  if (isTail(part)) return "changed"
  if (part.movedFrom !== undefined) return "moved"
  return part.first.before.kind === "absent" ? "added" : part.last.after.kind === "absent" ? "removed" : "changed"
}

export const describe = (group: Group): Checkpoint => {
  const parts = net(group)
  // The source of a move, and a folder with its entries, would say the same thing twice.
  const told = new Set(parts.flatMap((part) => [dirname(part.path), isTail(part) ? undefined : part.movedFrom]))
  const files = new Map<string, Checkpoint["files"][number]>()
  for (const part of parts) {
    if (!told.has(part.path) && !files.has(part.path)) files.set(part.path, { path: part.path, kind: kindOf(part) })
  }
  const { session, message, time } = group.last
  const tools = [...new Set(group.items.map(({ entry }) => entry.tool))]
  return { id: group.id, session, message, time, tools, undone: isUndone(group), files: [...files.values()] }
}

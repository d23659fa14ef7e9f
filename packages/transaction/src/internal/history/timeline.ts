/** What a list of history entries amounts to: which changes are still in effect, and what each checkpoint did. */
import { dirname } from "node:path"
import { NoCheckpoint } from "../../TransactionError.ts"
import { type Entry, isTail, type Recorded, type Replacement, type Reversal, type Tail } from "../formats.ts"
import { sameSummary } from "./entry.ts"

export interface Lines {
  readonly added: number
  readonly removed: number
}

/** The changes of one message, or of one call without a message id. */
export interface Checkpoint {
  readonly id: string
  readonly session: string
  readonly message?: string | undefined
  /** Of its last change, in milliseconds since 1970. */
  readonly time: number
  readonly tools: ReadonlyArray<string>
  /** The command line that made its changes, or the last of several. */
  readonly command?: string | undefined
  /** How many lines it added and removed, if that was asked for and it is not too large to count. */
  readonly lines?: Lines | undefined
  /** Whether all of it has been rewound. */
  readonly undone: boolean
  /** Whether some of it has, but not all. */
  readonly partlyUndone: boolean
  /** A folder that was moved or removed stands for all that went with it. */
  readonly files: ReadonlyArray<{
    readonly path: string
    readonly kind: "added" | "changed" | "removed" | "moved"
    /** Where a moved file was. */
    readonly from?: string | undefined
  }>
}

export interface Item {
  readonly entry: Entry
  /** Its changes that have not been taken back, apart from implied folders. */
  readonly live: ReadonlyArray<Recorded>
}

/** The entries that share a checkpoint id, oldest first. */
export interface Group {
  readonly id: string
  readonly items: ReadonlyArray<Item>
  readonly last: Entry
}

export const isImplied = (change: Recorded): boolean => change.kind === "replace" && change.implied === true

/** A forced redo lands on other content than the changes that it repeats, so it counts as a change of its own. */
export const isChange = ({ kind, forced }: Entry): boolean => kind === "change" || (kind === "redo" && forced === true)

const absent = { kind: "absent" } as const

/** A gap takes its turn like any change, with one that is blank for each of its paths. */
export const ownChanges = ({ changes, pruned }: Entry): ReadonlyArray<Recorded> =>
  pruned?.paths.map((path) => ({ kind: "replace", path, before: absent, after: absent })) ??
  changes.filter((change) => !isImplied(change))

/** A rewind counts only while it has not been redone, so the newest entries decide about the older ones. */
export const replay = (entries: ReadonlyArray<Entry>): ReadonlyArray<Item> => {
  const wholly = new Set<string>()
  const partly = new Map<string, Set<string>>()
  const items = entries.toReversed().map((entry): Item => {
    const reversed = wholly.has(entry.id)
    for (const { entry: id, paths } of reversed || isChange(entry) ? [] : (entry.reverses ?? [])) {
      if (paths === undefined) wholly.add(id)
      else partly.set(id, new Set([...(partly.get(id) ?? []), ...paths]))
    }
    const undone = partly.get(entry.id)
    return { entry, live: reversed ? [] : ownChanges(entry).filter((change) => !undone?.has(change.path)) }
  })
  return items.reverse()
}

/**
 * The checkpoints' entries in the order in which they last took effect: what a redo brought back stands where the redo
 * does. An entry of which only some paths were redone comes in parts.
 */
export const inOrderOfEffect = (items: ReadonlyArray<Item>, session: string | undefined): ReadonlyArray<Item> => {
  const byId = new Map(items.map((item) => [item.entry.id, item]))
  const unplaced = new Map(items.map(({ entry }) => [entry.id, new Set(ownChanges(entry).map(({ path }) => path))]))
  const place = ({ entry: id, paths }: Reversal): ReadonlyArray<Item> => {
    const [item, rest] = [byId.get(id), unplaced.get(id)]
    if (item === undefined || rest === undefined || !(isChange(item.entry) || item.entry.forced)) return []
    const placed = new Set((paths ?? [...rest]).filter((path) => rest.delete(path)))
    return placed.size === 0 ? [] : [{ entry: item.entry, live: item.live.filter(({ path }) => placed.has(path)) }]
  }
  const landedBy = (entry: Entry): ReadonlyArray<Reversal> =>
    entry.kind === "redo" && !isChange(entry)
      ? (entry.reverses ?? []).flatMap((rewind) => byId.get(rewind.entry)?.entry.reverses ?? [])
      : [{ entry: entry.id }]
  return items
    .toReversed()
    .flatMap(({ entry }) => landedBy(entry).flatMap(place))
    .filter(({ entry }) => session === undefined || entry.session === session)
    .reverse()
}

/** The checkpoints of one session, or of all, newest first. */
export const groups = (items: ReadonlyArray<Item>, session: string | undefined): ReadonlyArray<Group> => {
  const byId = new Map<string, Group & { readonly items: Array<Item> }>()
  for (const item of items.toReversed()) {
    const { entry } = item
    if ((entry.kind !== "change" && !entry.forced) || (session !== undefined && entry.session !== session)) continue
    if (entry.pruned !== undefined) continue
    const group = byId.get(entry.checkpoint) ?? { id: entry.checkpoint, items: [], last: entry }
    byId.set(group.id, group)
    group.items.push(item)
  }
  for (const group of byId.values()) group.items.reverse()
  return [...byId.values()]
}

const toolsOf = ({ items }: Group) => [...new Set(items.map(({ entry }) => entry.tool))]

const namesOf = (all: ReadonlyArray<Group>) => all.slice(0, 5).map((group) => ({ id: group.id, tools: toolsOf(group) }))

/** The refusal to pass a gap, which names the checkpoints before it that are still in effect. */
export const pruned = (items: ReadonlyArray<Item>, gap: Entry, session: string | undefined): NoCheckpoint => {
  const earlier = items.slice(
    0,
    items.findIndex(({ entry }) => entry === gap),
  )
  const known = namesOf(groups(earlier, session).filter((group) => !isUndone(group)))
  return new NoCheckpoint({ action: "rewind", reason: "pruned", id: gap.checkpoint, known })
}

/** The checkpoint with this id, or else this message id, or else the only id that starts like this. */
export const find = (
  items: ReadonlyArray<Item>,
  { id, session }: { readonly id: string; readonly session?: string | undefined },
  action: NoCheckpoint["action"],
): Group | NoCheckpoint => {
  const all = groups(items, session)
  const isLike = (other: string) => id.length >= 3 && other.startsWith(id)
  const alike = all.filter((group) => isLike(group.id))
  const found =
    all.find((group) => group.id === id) ??
    all.find((group) => group.last.message === id) ??
    (alike.length === 1 ? alike[0] : undefined)
  const gaps = items.filter(({ entry }) => session === undefined || entry.session === session)
  // A message that went on after its first changes were pruned is not whole.
  const lost = gaps
    .flatMap(({ entry }) => entry.pruned?.checkpoints ?? [])
    .find((other) => (found ? other === found.id : isLike(other)))
  if (found !== undefined && (lost === undefined || action === "show")) return found
  if (lost !== undefined) return new NoCheckpoint({ action, reason: "pruned", id: lost, known: [] })
  const meant = alike.length > 0 ? alike : all.filter((group) => action === "show" || !isUndone(group))
  return new NoCheckpoint({ action, reason: alike.length > 0 ? "ambiguous" : "unknown", id, known: namesOf(meant) })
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

export const changesIn = ({ items }: Group): ReadonlyArray<Recorded> => items.flatMap(({ entry }) => ownChanges(entry))

/** What changes amount to. A path comes twice if someone else changed it in between, whose part is left out. */
export const net = (changes: ReadonlyArray<Recorded>): ReadonlyArray<Stretch | Tail> => {
  const parts: Array<Stretch | Tail> = []
  const open = new Map<string, Stretch>()
  for (const change of changes) {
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
      stretch.movedFrom = origin ?? (change.before.kind === "absent" ? undefined : stretch.movedFrom)
    } else {
      const fresh: Stretch = { kind: "stretch", path, first: change, last: change, movedFrom: origin }
      open.set(path, fresh)
      parts.push(fresh)
    }
  }
  const isGone = ({ first, last }: Stretch) => first.before.kind !== "absent" && first.before.kind !== last.after.kind
  const gone = new Map(
    parts.flatMap((part) => (!isTail(part) && isGone(part) ? [[part.path, part.first.before.kind]] : [])),
  )
  return parts.flatMap((part): ReadonlyArray<Stretch | Tail> => {
    if (isTail(part)) return [part]
    if (sameSummary(part.first.before, part.last.after)) return []
    // A name may have been used again, but what first had it moved to one place only.
    const from = part.movedFrom ?? ""
    const moved = gone.get(from) === part.last.after.kind && gone.delete(from)
    return [moved ? part : { ...part, movedFrom: undefined }]
  })
}

type File = Checkpoint["files"][number]

const fileOf = (part: Stretch | Tail): File => {
  const { path } = part
  if (isTail(part)) return { path, kind: "changed" }
  if (part.movedFrom !== undefined) return { path, kind: "moved", from: part.movedFrom }
  if (part.first.before.kind === "absent") return { path, kind: "added" }
  return { path, kind: part.last.after.kind === "absent" ? "removed" : "changed" }
}

/** A folder that was moved or removed stands for what went with it. Any other is told by its entries, if it has any. */
const filesOf = (group: Group): ReadonlyArray<File> => {
  const files = new Map<string, File>()
  for (const part of net(changesIn(group))) if (!files.has(part.path)) files.set(part.path, fileOf(part))
  const sources = new Set([...files.values()].map(({ from }) => from))
  const parents = new Set([...files.keys()].map((path) => dirname(path)))
  const goesWithFolder = ({ path, kind, from }: File) => {
    const folder = files.get(dirname(path))
    if (from !== undefined) return folder?.from === dirname(from)
    return kind === "removed" && folder?.kind === "removed" && !sources.has(folder.path)
  }
  const isToldByEntries = ({ path, kind }: File) => kind === "added" && parents.has(path)
  return [...files.values()].filter(
    (file) => !(file.kind === "removed" && sources.has(file.path)) && !goesWithFolder(file) && !isToldByEntries(file),
  )
}

export const describe = (group: Group): Checkpoint => {
  const { session, message, time } = group.last
  const undone = isUndone(group)
  const partlyUndone = !undone && group.items.some(({ entry, live }) => live.length < ownChanges(entry).length)
  const command = group.items.findLast(({ entry }) => entry.command !== undefined)?.entry.command
  return {
    id: group.id,
    session,
    message,
    time,
    tools: toolsOf(group),
    command,
    undone,
    partlyUndone,
    files: filesOf(group),
  }
}

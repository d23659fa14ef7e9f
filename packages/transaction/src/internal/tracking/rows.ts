/** A tree as tracking knows it. Pure. */
import type { Info, Owner } from "@emend/fs-service/FileSystemService"
import { SET_GID, SET_UID } from "../attributes.ts"
import type { Summary } from "../formats.ts"
import { sameSummary } from "../history/entry.ts"
import { nearest, translate } from "../renames.ts"
import type * as Formats from "./formats.ts"

export interface Row {
  readonly kind: (typeof Formats.Row.Type)[1]
  readonly mode: number | undefined
  readonly size: number
  /** A file's hash, a link's target or, for a file that is not read, its size and time. */
  readonly content: string
  /** As `stat` gives them, or empty and 0. */
  readonly identity: string
  readonly created: number
  /** While `stat` gives the same, the content is the same. 0 if it must be read again. */
  readonly stamp: number
  /** Where the pack has the content. */
  readonly offset: number | undefined
  /** Its content is kept out of the pack. */
  readonly secret?: boolean
  readonly owner?: Owner | undefined
  /** Absent if it has none. */
  readonly attributes?: (typeof Formats.Row.Type)[11]
}

/** By absolute path. */
export type Rows = ReadonlyMap<string, Row>

/** Nothing is known of this name, or of what it holds. */
export const unknown: Row = {
  kind: "ignored",
  mode: undefined,
  size: 0,
  content: "",
  identity: "",
  created: 0,
  stamp: 0,
  offset: undefined,
}

export const absent: Summary = { kind: "absent" }

/**
 * Stays the same through a rename, and is empty if it is not known. Disks reuse an inode's number at once, so it takes
 * the time of birth to tell one file from the next.
 */
export const inodeOf = ({ identity, created }: Pick<Info, "identity" | "created">): string =>
  identity && created ? `${identity}@${created}` : ""

/** How long a disk's clock may stand still: a tick of the kernel's, or two seconds if it shows no fractions. */
export const tickOf = (time: number): number => (time % 1000 === 0 ? 2000 : 50)

export const sameOwner = (a: Row | undefined, b: Row | undefined): boolean =>
  a?.owner?.uid === b?.owner?.uid && a?.owner?.gid === b?.owner?.gid

export const isOpaque = (row: Row | undefined): boolean => row?.kind === "ignored" || row?.kind === "hidden"

/** Why a file in plain sight has no hash. */
export const whyUnread = (row: Row | undefined) =>
  row?.kind === "large" || row?.kind === "unreadable" ? row.kind : undefined

/** Whether the rows tell what is at a path, be that nothing. */
export const covers = (rows: Rows, path: string): boolean => {
  const known = nearest(rows, path)
  return known !== undefined && !isOpaque(rows.get(known))
}

/** A FIFO, a socket or a device counts as absent, so what it replaced is recorded as deleted. */
export const summaryOf = (row: Row | undefined): Summary => {
  if (row?.kind === "file") return { kind: "file", hash: row.content, size: row.size, mode: row.mode }
  if (row?.kind === "symlink") return { kind: "symlink", target: row.content }
  return row?.kind === "folder" ? { kind: "folder", mode: row.mode } : absent
}

/** What a file or folder that has gone must come back with. */
export const traitsOf = (row: Row | undefined): Pick<Formats.Difference, "owner" | "attributes"> =>
  row?.kind === "file" || row?.kind === "folder" ? { owner: row.owner, attributes: row.attributes ?? {} } : {}

/** What there is to record of a name that had one row and has another: one difference, or none. */
export const differenceAt = (
  path: string,
  was: Row | undefined,
  now: Row | undefined,
): ReadonlyArray<Formats.Difference> => {
  const [before, after] = [summaryOf(was), summaryOf(now)]
  const uncovered = whyUnread(was) ?? whyUnread(now)
  if (uncovered !== undefined) {
    const isSame = was?.content === now?.content && was?.mode === now?.mode
    return isSame ? [] : [{ path, before: absent, after: absent, uncovered }]
  }
  // Written back in place, the old content would go to every other name of the new file too.
  const renewed = was?.kind === "file" && now?.kind === "file" && was.identity !== "" && was.identity !== now.identity
  if (sameSummary(before, after)) return []
  // An ACL that cannot be read is best kept by writing into the file that is there, if that is as open as the old one.
  const isRenewed = renewed && (was.attributes !== "unknown" || was.mode !== now.mode || !sameOwner(was, now))
  // A mode, and above all a set-id bit, must not come back under another owner.
  const isAtStake = !sameOwner(was, now) || ((was?.mode ?? 0) & (SET_UID | SET_GID)) !== 0
  const owner = before.kind === "file" && !renewed && isAtStake ? was?.owner : undefined
  const traits = before.kind !== after.kind || isRenewed ? traitsOf(was) : { owner }
  return [{ path, before, after, renewed: renewed || undefined, ...traits }]
}

/** The rows after some renames, from the keys of `moves` to its values. What moves to "" is gone. */
export const renamed = (rows: Rows, moves: ReadonlyMap<string, string>): Map<string, Row> => {
  const [staying, moved] = [new Map(rows), new Map<string, Row>()]
  for (const [path, row] of moves.size === 0 ? [] : rows) {
    const from = nearest(moves, path)
    if (from === undefined) continue
    staying.delete(path)
    if (moves.get(from) !== "") moved.set(translate(moves, path), row)
  }
  for (const [path, row] of moved) staying.set(path, row)
  return staying
}

/**
 * Finds the renames of all whose content is not known in full: a folder may hold ignored files or a repository, which
 * must go back with it. They are told as one set that happens at once, so they may swap names or nest. Pure.
 */
import { dirname } from "node:path"
import { nearest, translate } from "../renames.ts"
import type { Difference } from "./formats.ts"
import { absent, covers, differenceAt, inodeOf, isOpaque, type Row, type Rows, summaryOf, unknown } from "./rows.ts"

/** Stored content and links are told file by file. A secret is not stored. */
const needsRename = ({ kind, offset }: Row) => kind !== "symlink" && kind !== "special" && offset === undefined

/** Folders first, and parents before what they hold. */
const inOrder = (rows: Rows) =>
  [...rows]
    .filter(([, row]) => needsRename(row) && inodeOf(row) !== "")
    .sort(([a, x], [b, y]) => Number(y.kind === "folder") - Number(x.kind === "folder") || a.length - b.length)

/** What went where, by inode, apart from what a folder took along. `unveiled` are the new names of what was hidden. */
const follow = (before: Rows, after: Rows) => {
  const [moves, sources, unveiled] = [new Map<string, string>(), new Map<string, string>(), new Array<string>()]
  const isAt = (rows: Rows, path: string, inode: string) => inodeOf(rows.get(path) ?? unknown) === inode
  const arrivals = new Map<string, string>()
  after.forEach((row, path) => {
    if (before.get(path) !== row && !isAt(before, path, inodeOf(row))) arrivals.set(inodeOf(row), path)
  })
  for (const [from, row] of arrivals.size === 0 ? [] : inOrder(before)) {
    const [inode, carried] = [inodeOf(row), translate(moves, from)]
    if (isAt(after, carried, inode)) continue
    const to = isAt(after, from, inode) ? from : arrivals.get(inode)
    const now = to === undefined ? undefined : after.get(to)
    if (to === undefined || now === undefined || now.kind === "hidden" || sources.has(to)) continue
    // It is another hard link that is there, or this one has only gone out of sight.
    const origin = translate(sources, to)
    if (origin !== from && isAt(before, origin, inode)) continue
    if (row.kind !== "folder" && !covers(after, dirname(carried))) continue
    if (row.kind === "file" && row.content !== now.content) continue
    // What stays ignored is no concern of a rewind, unless that would bring its folder back without it.
    if (isOpaque(row) && isOpaque(now) && after.get(dirname(carried))?.kind === "folder") continue
    if (row.kind === "hidden") unveiled.push(to)
    else {
      moves.set(from, to)
      sources.set(to, from)
    }
  }
  return { moves, sources, unveiled }
}

/** Gives the renames, with what they replaced and the folders that they needed, and the rows right after them. */
export const findRenames = (before: Rows, after: Rows): { rows: Rows; differences: ReadonlyArray<Difference> } => {
  const { moves, sources, unveiled } = follow(before, after)
  if (moves.size + unveiled.length === 0) return { rows: before, differences: [] }
  const rows = new Map<string, Row>()
  const differences: Array<Difference> = []
  const replace = (path: string, row: Row) => isOpaque(row) || differences.push(...differenceAt(path, row, undefined))
  for (const [path, row] of before) {
    const carried = translate(moves, path)
    if (translate(sources, carried) === path) rows.set(carried, row)
    else replace(path, row)
  }
  for (const [to, from] of [...sources].sort(([a], [b]) => a.length - b.length)) {
    const base = nearest(rows, dirname(to)) ?? to
    const row = rows.get(base) ?? unknown
    const isInTheWay = row.kind !== "folder" && !isOpaque(row)
    if (isInTheWay) replace(translate(sources, base), row)
    for (let up = dirname(to); !isOpaque(row) && up !== (isInTheWay ? dirname(base) : base); up = dirname(up)) {
      rows.set(up, after.get(up) ?? unknown)
      differences.push({ path: up, before: absent, after: summaryOf(after.get(up)) })
    }
    const isFolder = before.get(from)?.kind === "folder" || after.get(to)?.kind === "folder"
    const unread = { kind: "unread", type: isFolder ? "folder" : "file" } as const
    differences.push({ path: from, before: unread, after: absent })
    differences.push({ path: to, before: absent, after: unread, movedFrom: from })
  }
  for (const path of unveiled) rows.set(path, unknown)
  return { rows, differences }
}

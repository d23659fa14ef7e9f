/** What happened between two states of a tree. What only came into sight, or went out of it, did not happen. Pure. */
import { dirname } from "node:path"
import { sameSummary } from "../history/entry.ts"
import { nearest } from "../renames.ts"
import type { Difference } from "./formats.ts"
import {
  absent,
  covers,
  inodeOf,
  isOpaque,
  nearestParent,
  renamed,
  type Row,
  type Rows,
  summaryOf,
  unknown,
  whyUnread,
} from "./rows.ts"

/** Parents come first. */
const onlyIn = (rows: Rows, others: Rows) => {
  const found: Array<readonly [string, Row]> = []
  rows.forEach((row, path) => !others.has(path) && covers(others, path) && found.push([path, row]))
  return found.sort(([a], [b]) => a.length - b.length)
}

/**
 * Finds the renames of all whose content is not known in full: a folder may hold ignored files or a repository, which
 * must go back with it. Gives the rows as they were right after those.
 */
const findRenames = (before: Rows, after: Rows) => {
  const arrivals = new Map(onlyIn(after, before).map(([path, row]) => [inodeOf(row), path]))
  const [moves, taken] = [new Map<string, string>(), new Set<string>()]
  const made = new Map<string, Row>()
  const differences: Array<Difference> = []
  for (const [from, row] of arrivals.size === 0 ? [] : onlyIn(before, after)) {
    const to = inodeOf(row) === "" || row.kind === "symlink" ? undefined : arrivals.get(inodeOf(row))
    const [now, parent = ""] = to === undefined ? [] : [after.get(to), nearestParent(before, to)]
    if (to === undefined || now?.kind === "hidden" || (isOpaque(row) && isOpaque(now))) continue
    // A secret that was only moved is not to be stored.
    if (row.kind === "file" && (row.offset !== undefined || row.content !== now?.content)) continue
    if (row.kind === "hidden") {
      made.set(to, unknown)
      continue
    }
    // What is tangled up with another rename is left to be told file by file.
    if ((nearest(moves, from) ?? nearest(taken, to)) !== undefined || made.has(to)) continue
    if (before.get(parent)?.kind !== "folder" || nearest(moves, parent) !== undefined) continue
    moves.set(from, to)
    taken.add(to)
    for (let up = dirname(to); up !== parent && !made.has(up); up = dirname(up)) {
      made.set(up, after.get(up) ?? unknown)
      differences.push({ path: up, before: absent, after: summaryOf(after.get(up)) })
    }
    const unread = {
      kind: "unread",
      type: row.kind === "folder" || now?.kind === "folder" ? "folder" : "file",
    } as const
    differences.push({ path: from, before: unread, after: absent })
    differences.push({ path: to, before: absent, after: unread, movedFrom: from })
  }
  if (moves.size + made.size === 0) return { rows: before, differences }
  return { rows: new Map([...renamed(before, moves), ...made]), differences }
}

const differenceAt = (path: string, was: Row | undefined, now: Row | undefined): ReadonlyArray<Difference> => {
  const [before, after] = [summaryOf(was), summaryOf(now)]
  const uncovered = whyUnread(was) ?? whyUnread(now)
  if (uncovered !== undefined) {
    const isSame = was?.content === now?.content && was?.mode === now?.mode
    return isSame ? [] : [{ path, before: absent, after: absent, uncovered }]
  }
  // Written back in place, the old content would go to every other name of the new file too.
  const renewed = was?.kind === "file" && now?.kind === "file" && was.identity !== "" && was.identity !== now.identity
  return sameSummary(before, after) ? [] : [{ path, before, after, renewed: renewed || undefined }]
}

/** Tells each new file where it came from: a file that went had its identity, or else its content. */
const withMoves = (differences: ReadonlyArray<Difference>, before: Rows, after: Rows): ReadonlyArray<Difference> => {
  const sources = new Map<string, string>()
  const keysOf = (row: Row | undefined) =>
    row?.kind === "file" ? [inodeOf(row), row.size > 0 ? row.content : ""].filter(Boolean) : []
  for (const { path } of differences) {
    if (!after.has(path)) for (const key of keysOf(before.get(path))) sources.set(key, path)
  }
  const used = new Set<string | undefined>([undefined])
  return differences.map((difference) => {
    const keys = before.has(difference.path) ? [] : keysOf(after.get(difference.path))
    const movedFrom = keys.map((key) => sources.get(key)).find((source) => !used.has(source))
    used.add(movedFrom)
    return movedFrom === undefined ? difference : { ...difference, movedFrom }
  })
}

/** A new folder that holds only ignored files, as a cache does, is not worth a checkpoint. */
const withoutCaches = (differences: ReadonlyArray<Difference>, after: Rows): ReadonlyArray<Difference> => {
  const isNewFolder = ({ before, after }: Difference) => before.kind === "absent" && after.kind === "folder"
  const made = new Set(differences.filter(isNewFolder).map(({ path }) => path))
  if (made.size === 0) return differences
  const parents = new Set([...after.keys()].map((path) => dirname(path)))
  const needed = new Set<string>()
  for (const { path } of differences.filter((each) => !made.has(each.path) || !parents.has(each.path))) {
    for (let up = path; !needed.has(up); up = dirname(up)) needed.add(up)
  }
  return differences.filter(({ path }) => needed.has(path))
}

/** The renames, and then all else. */
export const compare = (earlier: Rows, after: Rows): ReadonlyArray<ReadonlyArray<Difference>> => {
  const { rows: before, differences: renames } = findRenames(earlier, after)
  const differences: Array<Difference> = []
  after.forEach((now, path) => {
    const was = before.get(path)
    if (was !== now && !isOpaque(now) && covers(before, path)) differences.push(...differenceAt(path, was, now))
  })
  for (const [path, was] of onlyIn(before, after)) {
    if (!isOpaque(was)) differences.push(...differenceAt(path, was, undefined))
  }
  return [renames, withoutCaches(withMoves(differences, before, after), after)].filter(({ length }) => length > 0)
}

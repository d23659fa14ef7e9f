/** What happened between two states of a tree. What only came into sight, or went out of it, did not happen. Pure. */
import { dirname } from "node:path"
import { isInstalled } from "../../ChangeSet.ts"
import type { Difference } from "./formats.ts"
import { findRenames } from "./moves.ts"
import { covers, differenceAt, inodeOf, isOpaque, type Row, type Rows } from "./rows.ts"

/** Parents come first. */
const onlyIn = (rows: Rows, others: Rows) => {
  const found: Array<readonly [string, Row]> = []
  rows.forEach((row, path) => !others.has(path) && covers(others, path) && found.push([path, row]))
  return found.sort(([a], [b]) => a.length - b.length)
}

/** Tells each new file where it came from: a file that went had its identity, or else its content and access. */
const withMoves = (differences: ReadonlyArray<Difference>, before: Rows, after: Rows): ReadonlyArray<Difference> => {
  const sources = new Map<string, string>()
  const keysOf = (row: Row | undefined) =>
    row?.kind === "file"
      ? [inodeOf(row), row.size > 0 ? JSON.stringify([row.content, row.owner, row.attributes]) : ""].filter(Boolean)
      : []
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

/** Gives each file that went its inode, if it had another name. That is among the rows, since losing a link changes it. */
const withInodes = (differences: ReadonlyArray<Difference>, before: Rows): ReadonlyArray<Difference> => {
  const went = differences.filter((each) => each.before.kind === "file" && (each.after.kind !== "file" || each.renewed))
  if (went.length === 0) return differences
  const [seen, shared] = [new Set<string>(), new Set<string>()]
  for (const { identity } of before.values()) (seen.has(identity) ? shared : seen).add(identity)
  const gone = new Set(went)
  return differences.map((difference) => {
    const row = gone.has(difference) && !isInstalled(difference.path) ? before.get(difference.path) : undefined
    return row && shared.has(row.identity) ? { ...difference, inode: inodeOf(row) || undefined } : difference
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
  return [renames, withoutCaches(withMoves(withInodes(differences, before), before, after), after)].filter(
    ({ length }) => length > 0,
  )
}

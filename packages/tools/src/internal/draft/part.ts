/** Which of a draft's changes go with some paths. Pure. */
import * as Path from "node:path"
import type { Drafted, DraftedChange } from "./format.ts"

const isUnder = (folders: ReadonlySet<string>, path: string): boolean =>
  folders.has(path) || (Path.dirname(path) !== path && isUnder(folders, Path.dirname(path)))

const namesOf = (change: DraftedChange) =>
  [change.path, change.kind === "replace" ? (change.movedFrom ?? change.origin) : undefined].filter(
    (name) => name !== undefined,
  )

/** Those at or under `paths`, with both ends of each move, and the new folders that lead to them. */
export function partOf(changes: Drafted, paths: ReadonlyArray<string>): Drafted {
  const wanted = new Set(paths)
  const chosen = () => changes.filter((change) => namesOf(change).some((name) => isUnder(wanted, name)))
  for (let size = 0; size < wanted.size;) {
    size = wanted.size
    for (const name of chosen().flatMap(namesOf)) wanted.add(name)
  }
  const parents = new Set<string>()
  for (const { path } of chosen()) {
    for (let parent = Path.dirname(path); !parents.has(parent); parent = Path.dirname(parent)) parents.add(parent)
  }
  return changes.flatMap((change): Drafted => {
    if (isUnder(wanted, change.path)) return [change]
    const leadsThere = change.kind === "replace" && change.after.kind === "folder" && parents.has(change.path)
    // The rest of a folder that moves here is still where it was.
    return leadsThere ? [{ ...change, movedFrom: undefined }] : []
  })
}

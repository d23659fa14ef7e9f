/** Which of a draft's changes go with some paths. Pure. */
import * as Path from "node:path"
import type { Drafted, DraftedChange } from "./format.ts"

const isUnder = (folders: ReadonlySet<string>, path: string): boolean =>
  folders.has(path) || (Path.dirname(path) !== path && isUnder(folders, Path.dirname(path)))

/** Where the file that a change puts at its path stands on the disk, if the draft moves it. */
export const sourceOf = (change: DraftedChange): string | undefined =>
  change.kind === "replace" ? (change.movedFrom ?? change.origin) : undefined

const namesOf = (change: DraftedChange) => [change.path, sourceOf(change)].filter((name) => name !== undefined)

/** These paths, and all that moves tie to them. */
export const tiedTo = (changes: Drafted, paths: Iterable<string>): ReadonlySet<string> => {
  const [targets, sources] = [new Map<string, string>(), new Map<string, string>()]
  for (const change of changes) {
    const source = sourceOf(change)
    if (source === undefined) continue
    targets.set(source, change.path)
    sources.set(change.path, source)
  }
  const tied = new Set(paths)
  for (const path of tied) tied.add(targets.get(path) ?? path).add(sources.get(path) ?? path)
  return tied
}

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

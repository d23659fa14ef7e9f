/** From differences, which name content by hash, to a change set that holds it. */
import type { FileState } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import type { Replace } from "../../ChangeSet.ts"
import type { Reason, Tree } from "../../Tracking.ts"
import type { Summary } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { sameContent } from "../history/entry.ts"
import type { Lookup } from "../state/content.ts"
import type { Difference } from "./formats.ts"

/** Where content is, and whether it was ever stored. */
export interface Source {
  readonly lookup: Lookup
  readonly wasStored: (hash: string) => boolean
}

const load = Effect.fnUntraced(function* ({ lookup, wasStored }: Source, state: Summary) {
  if (state.kind !== "file") return state
  const { hash, mode } = state
  const bytes = yield* lookup(hash)
  if (bytes === undefined) return wasStored(hash) ? "lost" : "secret"
  return { kind: "file", bytes, hash, mode } satisfies FileState
})

/** Leaves out what could not be taken back. Half a move would lose or double a file, so its ends go together. */
export const changesOf = Effect.fnUntraced(function* (
  differences: ReadonlyArray<Difference>,
  tree: Tree,
  source: Source,
) {
  const loaded: Array<Replace> = []
  const onlyCopies = new Map<string, Uint8Array>()
  const uncovered = new Map<string, Reason>()
  for (const { uncovered: known, onlyCopy, attributes, ...difference } of differences) {
    const { path } = difference
    const reason = known ?? (tree.mayRestore(path) ? undefined : "protected")
    const before = reason ?? (yield* load(source, difference.before))
    const after = reason ?? (yield* load(source, difference.after))
    if (typeof before === "string") uncovered.set(path, before)
    else if (typeof after === "string") uncovered.set(path, after)
    else {
      const modeOnly = after.kind === "file" && sameContent(before, after) && !source.wasStored(after.hash)
      const traits = attributes === "unknown" ? ({ lostAcl: "unreadable" } as const) : { attributes }
      loaded.push({ ...difference, ...traits, kind: "replace", before, after, modeOnly })
      if (onlyCopy && after.kind === "file") onlyCopies.set(path, after.bytes)
    }
  }
  // Moves may form a chain, in which each takes the name that the last has left.
  const moves = differences.flatMap(({ path, movedFrom }) => (movedFrom === undefined ? [] : { path, movedFrom }))
  const ends = groupBy(
    moves.flatMap(({ path, movedFrom }) => [[path, movedFrom] as const, [movedFrom, path] as const]),
    ([end]) => end,
  )
  for (const [path, reason] of uncovered) {
    for (const [, other] of ends.get(path) ?? []) if (!uncovered.has(other)) uncovered.set(other, reason)
  }
  return { changes: loaded.filter(({ path }) => !uncovered.has(path)), uncovered, onlyCopies }
})

/**
 * Successive versions of a file. An entry records a small edit as a delta, so the entries themselves lead from one
 * version that is stored whole to those after it, which need not be.
 */
import { hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { sameBytes } from "../bytes.ts"
import type { Delta, Entry } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { applyDeltas } from "./delta.ts"

/** The most deltas that lie between a version and one that is stored whole. */
export const LONGEST_CHAIN = 100

interface Link {
  readonly from: string
  readonly to: string
  readonly delta: Delta
}

export const linksIn = (entries: ReadonlyArray<Entry>): ReadonlyArray<Link> =>
  entries.flatMap(({ changes }) =>
    changes.flatMap((change) =>
      change.kind === "replace" && change.delta && change.before.kind === "file" && change.after.kind === "file"
        ? [{ from: change.before.hash, to: change.after.hash, delta: change.delta }]
        : [],
    ),
  )

/** The hashes that these entries can rebuild, provided that all other content that they name is stored whole. */
export const derivedIn = (entries: ReadonlyArray<Entry>): ReadonlySet<string> => {
  const depths = new Map<string, number>()
  for (const { from, to } of linksIn(entries)) {
    const depth = depths.get(from) ?? 0
    depths.set(from, depth)
    if (depth < LONGEST_CHAIN && !depths.has(to)) depths.set(to, depth + 1)
  }
  return new Set([...depths].flatMap(([hash, depth]) => (depth > 0 ? [hash] : [])))
}

/**
 * Finds content among what is `stored`, or rebuilds it from the nearest earlier version that is. Given the `expected`
 * bytes, it compares the result with those, which is quicker than hashing it.
 */
export const rebuilding = <E>(
  entries: ReadonlyArray<Entry>,
  stored: (hash: string) => Effect.Effect<Uint8Array | undefined, E>,
) => {
  let linksTo: ReadonlyMap<string, ReadonlyArray<Link>> | undefined
  return Effect.fnUntraced(function* (wanted: string, expected?: Uint8Array) {
    const chains = new Map<string, ReadonlyArray<Delta>>([[wanted, []]])
    for (const [hash, chain] of chains) {
      const base = yield* stored(hash)
      if (base !== undefined && chain.length === 0) return base
      const bytes = base && applyDeltas(base, chain)
      if (bytes !== undefined && (expected ? sameBytes(bytes, expected) : hashOf(bytes) === wanted)) return bytes
      linksTo ??= groupBy(linksIn(entries), ({ to }) => to)
      for (const { from, delta } of linksTo.get(hash) ?? []) if (!chains.has(from)) chains.set(from, [delta, ...chain])
    }
    return undefined
  })
}

/** One content as its differences from another. Pure. */
import { sharedEnds, view } from "../bytes.ts"
import type { Delta } from "../formats.ts"

/** Deltas are read with the history, so they stay small: this many new bytes, in this many places. */
const MOST_NEW_BYTES = 16 * 1024
const MOST_PIECES = 400

/** After a difference, the two are in step again where this many bytes agree, within `REACH` of the old content. */
const PROBE_BYTES = 32
const REACH = 64 * 1024

const BLOCK = 256

const sharedStart = (a: Buffer, b: Buffer) => {
  const limit = Math.min(a.length, b.length)
  let at = 0
  while (at + BLOCK <= limit && a.compare(b, at, at + BLOCK, at, at + BLOCK) === 0) at += BLOCK
  while (at < limit && a[at] === b[at]) at++
  return at
}

/** How much to pass over in each until they agree again. If they never do, that is all of both. */
const backInStep = (old: Buffer, fresh: Buffer, budget: number) => {
  const near = old.subarray(0, REACH)
  for (let added = 0; added <= budget && added + PROBE_BYTES <= fresh.length; added += 8 + (added >> 1)) {
    const removed = near.indexOf(fresh.subarray(added, added + PROBE_BYTES))
    if (removed >= 0) return { added, removed }
  }
  return { added: fresh.length, removed: old.length }
}

/** Gives `undefined` if the two differ too much for a delta to pay. */
export const deltaOf = (before: Uint8Array, after: Uint8Array): Delta | undefined => {
  const { head, tail } = sharedEnds(before, after)
  const [old, fresh] = [view(before).subarray(0, before.length - tail), view(after).subarray(0, after.length - tail)]
  const pieces: Array<string | readonly [number, number]> = head > 0 ? [[0, head]] : []
  let budget = Math.min(MOST_NEW_BYTES, Math.max(2048, after.length / 4))
  for (let from = head, at = head; at < fresh.length;) {
    const { added, removed } = backInStep(old.subarray(from), fresh.subarray(at), budget)
    if ((budget -= added) < 0 || pieces.length > MOST_PIECES) return undefined
    if (added > 0) pieces.push(fresh.toString("base64", at, at + added))
    const shared = sharedStart(old.subarray(from + removed), fresh.subarray(at + added))
    if (shared > 0) pieces.push([from + removed, shared])
    from += removed + shared
    at += added + shared
  }
  return tail > 0 ? [...pieces, [old.length, tail]] : pieces
}

const slice = (parts: ReadonlyArray<Uint8Array>, start: number, length: number) => {
  const found: Array<Uint8Array> = []
  for (const part of parts) {
    if (start < part.length && start + length > 0) found.push(part.subarray(Math.max(0, start), start + length))
    start -= part.length
  }
  return found
}

/** Past this many, slicing the parts of a content costs more than joining them. */
const MOST_PARTS = 256

/** Applies deltas one after another, as a rule without copying the versions in between. */
export const applyDeltas = (base: Uint8Array, deltas: ReadonlyArray<Delta>): Uint8Array => {
  let parts: ReadonlyArray<Uint8Array> = [base]
  for (const delta of deltas) {
    const old = parts.length > MOST_PARTS ? [Buffer.concat(parts)] : parts
    const size = old.reduce((sum, { length }) => sum + length, 0)
    const pieces = "head" in delta ? ([[0, delta.head], delta.middle, [size - delta.tail, delta.tail]] as const) : delta
    parts = pieces.flatMap((piece): ReadonlyArray<Uint8Array> =>
      typeof piece === "string" ? [Buffer.from(piece, "base64")] : slice(old, piece[0], piece[1]),
    )
  }
  return Buffer.concat(parts)
}

/** Byte arrays: comparing them at the speed of `memcmp`, and changing their ends. */
import type { Append, Retract } from "../ChangeSet.ts"

/** Bytes by their hash. */
export type Contents = ReadonlyMap<string, Uint8Array>

/** The same memory as a `Buffer`. */
export const view = (bytes: Uint8Array): Buffer =>
  bytes instanceof Buffer ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && Buffer.compare(a, b) === 0

export const startsWith = (bytes: Uint8Array, start: Uint8Array): boolean =>
  sameBytes(bytes.subarray(0, start.length), start)

/** Whether writes of these `wholes` that were cut short could have left `found`, with unwritten blocks as zeros. */
export const isPartOf = (found: Uint8Array, ...wholes: ReadonlyArray<Uint8Array>): boolean =>
  wholes.some(({ length }) => found.length <= length) &&
  found.every((byte, index) => byte === 0 || wholes.some((whole) => byte === whole[index]))

/** A file's content after a change at its end. */
export const withEndChanged = (old: Uint8Array, change: Append | Retract): Uint8Array =>
  change.kind === "append" ? Buffer.concat([old, change.bytes]) : old.subarray(0, change.at)

/** Finding the very byte would take as many comparisons again. */
const SLACK = 128

/** Nearly the greatest length up to `limit` that is all `same`, by halving. */
const longest = (limit: number, same: (from: number, to: number) => boolean) => {
  let length = 0
  while (length + SLACK < limit) {
    const half = Math.ceil((length + limit) / 2)
    if (same(length, half)) length = half
    else limit = half - 1
  }
  return length
}

/** How many bytes two arrays share at their start, and how many more at their end. Each may fall a little short. */
export const sharedEnds = (a: Uint8Array, b: Uint8Array): { readonly head: number; readonly tail: number } => {
  const [first, ofA, ofB] = [view(a), a.length, b.length]
  const shorter = Math.min(ofA, ofB)
  const head = longest(shorter, (from, to) => first.compare(b, from, to, from, to) === 0)
  const tail = longest(shorter - head, (from, to) => first.compare(b, ofB - to, ofB - from, ofA - to, ofA - from) === 0)
  return { head, tail }
}

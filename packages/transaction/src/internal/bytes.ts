/** Comparisons of byte arrays, at the speed of `memcmp`. */

/** The same memory as a `Buffer`. */
export const view = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && Buffer.compare(a, b) === 0

export const startsWith = (bytes: Uint8Array, start: Uint8Array): boolean =>
  sameBytes(bytes.subarray(0, start.length), start)

/** Whether a write of `whole` that was cut short could have left `found`: a prefix, with unwritten blocks as zeros. */
export const isPartOf = (found: Uint8Array, whole: Uint8Array): boolean =>
  found.length <= whole.length && found.every((byte, index) => byte === 0 || byte === whole[index])

/** The greatest length up to `limit` for which every piece is `equal`, found in ever smaller strides. */
const longestRun = (limit: number, equal: (from: number, to: number) => boolean) => {
  let length = 0
  for (let stride = 65_536; stride >= 1; stride /= 16) {
    while (length + stride <= limit && equal(length, length + stride)) length += stride
  }
  return length
}

/** How many bytes two arrays share at their start, and how many more at their end. */
export const sharedEnds = (a: Uint8Array, b: Uint8Array): { readonly head: number; readonly tail: number } => {
  const shorter = Math.min(a.length, b.length)
  const head = longestRun(shorter, (from, to) => sameBytes(a.subarray(from, to), b.subarray(from, to)))
  const tail = longestRun(shorter - head, (from, to) =>
    sameBytes(a.subarray(a.length - to, a.length - from), b.subarray(b.length - to, b.length - from)),
  )
  return { head, tail }
}

import { splitsPair } from "../lines.ts"

/** The greatest length up to `limit` that is all `same`, by halving. Comparing slices is native, and far quicker than a loop. */
function longest(limit: number, same: (from: number, to: number) => boolean): number {
  let length = 0
  while (length < limit) {
    const half = Math.ceil((length + limit) / 2)
    if (same(length, half)) length = half
    else limit = half - 1
  }
  return length
}

/** The lengths of what two texts share at the start and at the end. They do not overlap or split a character. */
export function commonEnds(a: string, b: string): { head: number; tail: number } {
  const limit = Math.min(a.length, b.length)
  let head = longest(limit, (from, to) => a.slice(from, to) === b.slice(from, to))
  if (splitsPair(a, head) || splitsPair(b, head)) head--
  let tail = longest(
    limit - head,
    (from, to) => a.slice(a.length - to, a.length - from) === b.slice(b.length - to, b.length - from),
  )
  if (splitsPair(a, a.length - tail) || splitsPair(b, b.length - tail)) tail--
  return { head, tail }
}

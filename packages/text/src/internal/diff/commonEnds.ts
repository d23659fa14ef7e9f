import { splitsPair } from "../lines.ts"

/** The greatest length up to `limit` that is all `same`. Comparing slices is native, and far quicker than a loop. */
function longest(limit: number, same: (from: number, to: number) => boolean): number {
  let length = 0
  let step = 1
  for (; length + step <= limit && same(length, length + step); step *= 2) length += step
  for (step >>= 1; step > 0; step >>= 1) if (length + step <= limit && same(length, length + step)) length += step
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

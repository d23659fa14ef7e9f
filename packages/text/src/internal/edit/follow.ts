/** Follows a place from a version that was seen to the current text, by the words, which formatters leave alone. */
import { align } from "./align.ts"
import { sharedEnd, sharedStart, type Span } from "./text.ts"

const word = /\w+|[^\0-\x7F]/g

/** What lies, in `current`, between the nearest surviving words on either side of `span`. */
export function follow(seen: string, current: string, span: Span): Span {
  const head = sharedStart(seen, current)
  if (span.end <= head) return span
  const tail = sharedEnd(seen, current, head)
  const growth = current.length - seen.length
  if (span.start >= seen.length - tail) return { start: span.start + growth, end: span.end + growth }

  const from = Math.min(head, span.start)
  const to = Math.max(seen.length - tail, span.end)
  const before = [...seen.slice(from, to).matchAll(word)]
  const after = [...current.slice(from, to + growth).matchAll(word)]
  const origins = align(
    before.map((match) => match[0]),
    after.map((match) => match[0]),
  )
  let start = from
  for (const [index, match] of after.entries()) {
    const origin = before[origins[index] ?? -1]
    if (!origin) continue
    if (from + origin.index >= span.end) return { start, end: from + match.index }
    if (from + origin.index + origin[0].length <= span.start) start = from + match.index + match[0].length
  }
  return { start, end: to + growth }
}

/** Changes of whole lines are worked out as if the last line had a line break, and then fitted to the real text. */
import { withoutBreak } from "../lines.ts"
import type { Splice } from "./narrow.ts"

const isClosed = (text: string): boolean => text === "" || text.endsWith("\n")

export const closed = (text: string): string => (isClosed(text) ? text : `${text}\n`)

/** Turns splices into `closed(text)` into splices into `text` whose result ends in a line break, or does not. */
export function fitEnd(text: string, splices: ReadonlyArray<Splice>, finalNewline = isClosed(text)): Splice[] {
  const rest = [...splices]
  if (isClosed(text) && finalNewline) return rest
  const whole = closed(text)
  let start = whole.length
  let tail = ""
  while (tail === "" || start > text.length) {
    const last = rest.at(-1)
    if (last?.end === start) {
      tail = last.text + tail
      start = last.start
      rest.pop()
    } else if (start > 0) tail = whole.charAt(--start) + tail
    else break
  }
  const ending = finalNewline ? tail : withoutBreak(tail)
  return ending === text.slice(start) ? rest : [...rest, { start, end: text.length, text: ending }]
}

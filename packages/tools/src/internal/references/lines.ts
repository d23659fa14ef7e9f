/** Offsets into a text as numbered lines. */
import { splitsCharacter } from "../read/budget.ts"

const COLUMNS = 160

export const linesOf = (text: string) => {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  const startOf = (line: number) => starts[line - 1] ?? text.length + 1

  /** From 1. */
  const numberAt = (offset: number) => {
    let [low, high] = [1, starts.length]
    while (low < high) {
      const middle = (low + high + 1) >>> 1
      if (startOf(middle) <= offset) low = middle
      else high = middle - 1
    }
    return low
  }

  /** The line around an offset, without its indentation, and cut if it is long. */
  const excerptAt = (offset: number) => {
    const line = numberAt(offset)
    const [first, last] = [startOf(line), startOf(line + 1) - 1]
    const whole = (index: number) => (splitsCharacter(text, index) ? index - 1 : index)
    const start = whole(Math.max(first, Math.min(offset - COLUMNS / 2, last - COLUMNS)))
    const end = whole(Math.min(last, start + COLUMNS))
    return `${start > first ? "…" : ""}${text.slice(start, end).trim()}${end < last ? "…" : ""}`
  }

  return { startOf, numberAt, excerptAt }
}

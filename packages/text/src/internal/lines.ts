/** The lines of a text, each with its line feed if it has one. */
export function splitLines(text: string): string[] {
  const lines: string[] = []
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start) + 1 || text.length
    lines.push(text.slice(start, end))
    start = end
  }
  return lines
}

export const withoutBreak = (line: string): string => (line.endsWith("\n") ? line.slice(0, -1) : line)

/** Where each line starts, and last where the text ends. */
export function lineStarts(text: string): number[] {
  const starts = [0]
  for (let start = 0; start < text.length; starts.push(start)) start = text.indexOf("\n", start) + 1 || text.length
  return starts
}

/** The start of the line that holds `offset`. */
export const startOfLine = (text: string, offset: number): number =>
  offset <= 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1

/** The start of the line after the one that holds `offset`, or the end of the text. */
export const endOfLine = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length

export function countBreaks(text: string): number {
  let count = 0
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++
  return count
}

/** Whether `offset` lies between the two halves of a surrogate pair. */
export const splitsPair = (text: string, offset: number): boolean => (text.codePointAt(offset - 1) ?? 0) > 0xffff

/** The lines, from 0 and in order, that have each key. */
export function indexLines(text: string, keyOf: (line: string) => string): ReadonlyMap<string, ReadonlyArray<number>> {
  const index = new Map<string, Array<number>>()
  for (const [at, line] of text.split("\n").entries()) {
    const key = keyOf(line)
    if (!index.get(key)?.push(at)) index.set(key, [at])
  }
  return index
}

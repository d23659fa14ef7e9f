/** A line's ending is its line feed with all carriage returns before it, so LF text never holds "\r\n". */
export function toLf(text: string): string {
  if (!text.includes("\r")) return text
  // The look-behind keeps a long run of bare carriage returns from being scanned once for each of them.
  return text.includes("\r\r") ? text.replace(/(?<!\r)\r+\n/g, "\n") : text.replaceAll("\r\n", "\n")
}

/** A carriage return ends a line only in a file that has no line feed at all. Elsewhere it is ordinary text. */
export const hasOnlyCr = (raw: string): boolean => !raw.includes("\n") && raw.includes("\r")

/** The LF text of a whole file. */
export const fileToLf = (raw: string): string => (hasOnlyCr(raw) ? raw.replaceAll("\r", "\n") : toLf(raw))

export const withEnding = (text: string, ending: string): string =>
  ending === "\n" ? text : text.replaceAll("\n", ending)

/** The ending that most lines have, if there is any line break. */
export function prevailingEnding(raw: string): "\n" | "\r\n" | "\r" | undefined {
  if (!raw.includes("\n")) return raw.includes("\r") ? "\r" : undefined
  if (!raw.includes("\r")) return "\n"
  let lead = 0
  for (let at = raw.indexOf("\n"); at !== -1; at = raw.indexOf("\n", at + 1)) lead += raw[at - 1] === "\r" ? 1 : -1
  return lead > 0 ? "\r\n" : "\n"
}

export interface Position {
  /** The same place in the raw text. */
  readonly offset: number
  /** The ending of the line that the place is on, and of the line above; each stands in where the other is missing. */
  readonly ending: string
  readonly endingAbove: string
}

/** Finds places of the LF `text` in the `raw` text that it came from. Offsets must be asked for in rising order. */
export function walk(text: string, raw: string): (offset: number) => Position {
  if (text.length === raw.length) {
    const only = hasOnlyCr(raw) ? "\r" : "\n"
    return (offset) => ({ offset, ending: only, endingAbove: only })
  }
  let lineEnd = text.indexOf("\n")
  let shift = 0
  const endingHere = () => raw.slice(lineEnd + shift, raw.indexOf("\n", lineEnd + shift) + 1)
  let ending = endingHere()
  let endingAbove = ending
  return (offset) => {
    while (lineEnd !== -1 && lineEnd < offset) {
      shift += ending.length - 1
      endingAbove = ending
      lineEnd = text.indexOf("\n", lineEnd + 1)
      if (lineEnd !== -1) ending = endingHere()
    }
    return { offset: offset + shift, ending, endingAbove }
  }
}

/** Cuts long lines. */

/** The most characters of a line that a result shows. */
export const width = 500
/** How many of them come before the match. */
const lead = 150

/**
 * The part of a line to show, given where its first match starts. `text` may be only a piece of the line: one that
 * lacks the start must have more than `width` characters before the match.
 */
export function excerpt(text: string, matchAt: number): string {
  if (text.length <= width) return detached(text)
  const start = matchAt <= width - lead ? 0 : whole(text, Math.min(matchAt - lead, text.length - width))
  const end = whole(text, start + width)
  return detached(`${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`)
}

/** Steps past the second half of a surrogate pair. */
const whole = (text: string, index: number) => ((text.charCodeAt(index) & 0xfc00) === 0xdc00 ? index + 1 : index)

/** A slice keeps the whole string that it came from alive; a copy does not. */
const detached = (text: string) => Buffer.from(text).toString()

/** Notices lines that stand under another heading, as a copy does, while the one they were seen under remains. */
import type { Source } from "../source/source.ts"
import type { View } from "./stale.ts"
import { indentOf, type Span } from "../source/text.ts"

const linesSearched = 2000

/** The line of a span's first visible character. */
const firstLineOf = (source: Source, span: Span): number =>
  source.lineAt(span.end - source.slice(span).trimStart().length)

/** The lines that open the blocks around a span, innermost first and without their indentation. */
function headingsOf(source: Source, span: Span): Array<string> {
  const headings: Array<string> = []
  const first = firstLineOf(source, span)
  let depth = indentOf(source.line(first)).length
  for (let line = first - 1; depth > 0 && line >= Math.max(0, first - linesSearched); line--) {
    const text = source.line(line)
    // Formatters move the brace of the block before on and off the line of an `else`.
    const heading = text.trim().replace(/^\}\s*/, "")
    if (indentOf(text).length >= depth || !/^\w/.test(heading) || source.literalAt(source.span(line).start)) continue
    depth = indentOf(text).length
    headings.push(heading)
  }
  return headings
}

const standsOnce = ({ text }: Source, heading: string): boolean => {
  const at = text.indexOf(heading)
  return at >= 0 && !text.includes(heading, at + 1)
}

export function hasLeftItsHeading({ version: { source, current }, span }: View, place: Span): boolean {
  const now = headingsOf(current, place)
  // Without a heading there is nothing to contradict, as when a formatter has joined lines.
  if (now.length === 0) return false
  const line = current.line(firstLineOf(current, place))
  return headingsOf(source, span).some(
    (heading) =>
      !line.includes(heading) &&
      !now.some((other) => other.includes(heading)) &&
      standsOnce(source, heading) &&
      standsOnce(current, heading),
  )
}

/** Whether a place is under the very headings that it was seen under, one of which tells it from its twins. */
export function keepsItsHeadings({ version: { source, current }, span }: View, place: Span): boolean {
  const [then, now] = [headingsOf(source, span), headingsOf(current, place)]
  return (
    then.join("\n") === now.join("\n") &&
    then.some((heading) => standsOnce(source, heading) && standsOnce(current, heading))
  )
}

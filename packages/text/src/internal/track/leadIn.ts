/**
 * Tells twins apart by what leads up to them. Following the words of a file cannot: once blocks with equal bodies have
 * been moved or replaced, the longest alignment pairs a body with its twin under another heading.
 */
import { indexLines } from "../lines.ts"
import { word } from "./follow.ts"
import type { Source } from "../source/source.ts"
import type { View } from "./stale.ts"
import type { Span } from "../source/text.ts"

const linesSearched = 200

const wordsOf = (text: string): ReadonlyArray<string> => text.match(word) ?? []

const indexes = new WeakMap<Source, ReturnType<typeof indexLines>>()

function isLandmark(source: Source, line: number): boolean {
  const index = indexes.get(source) ?? indexLines(source.text, (each) => each.trim())
  indexes.set(source, index)
  const text = source.line(line).trim()
  return index.get(text)?.length === 1 && wordsOf(text).length > 0
}

/** Whether the words from the nearest line above that the seen version has only once also stand before `place`. */
export function hasLeadIn({ version: { source, current }, span }: View, place: Span): boolean {
  const top = Math.max(0, source.lineAt(span.start) - linesSearched)
  let line = source.lineAt(span.end)
  while (line > top && !isLandmark(source, line)) line--
  const leadIn = source.text.slice(source.span(line).start, span.start)
  const words = wordsOf(leadIn)
  // A formatter may have spread them out.
  const before = wordsOf(current.text.slice(Math.max(0, place.start - 8 * leadIn.length), place.start))
  return words.every((each, at) => each === before[before.length - words.length + at])
}

/** Whether the lines that were seen stand elsewhere in that version too. */
export function hasTwin({ version: { source }, span }: View): boolean {
  const quote = source.slice(span).trim()
  return source.text.indexOf(quote) !== source.text.lastIndexOf(quote)
}

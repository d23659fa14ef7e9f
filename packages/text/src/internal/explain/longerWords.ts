/** Finds the words and numbers of which a replacement took only a part. */
import type { Source } from "../source/source.ts"
import { cutsNumber, isWordCharacter, type Span } from "../source/text.ts"

/** A word or number that holds the old text, as it was before the edit, and the first line, from 1, that had it. */
export interface LongerWord {
  readonly word: string
  readonly line: number
}

const reach = 64

/** Each such word once, in the order of the text. */
export function longerWordsAt(source: Source, places: ReadonlyArray<Span>): Array<LongerWord> {
  const { text } = source
  const isInside = (at: number) => (isWordCharacter(text[at - 1]) && isWordCharacter(text[at])) || cutsNumber(text, at)
  const words = new Map<string, number>()
  for (const cut of places.flatMap(({ start, end }) => [start, end]).filter(isInside)) {
    let [start, end] = [cut, cut]
    while (cut - start < reach && isInside(start)) start--
    while (end - cut < reach && isInside(end)) end++
    const word = text.slice(start, end)
    if (!words.has(word)) words.set(word, source.lineAt(cut) + 1)
  }
  return [...words].map(([word, line]) => ({ word, line }))
}

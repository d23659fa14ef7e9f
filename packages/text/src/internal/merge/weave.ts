/** Merges inside one altered line: what the edit left alone keeps the file's spacing and typography. */
import { align } from "../source/align.ts"
import type { Language } from "../lexical/languages.ts"
import { stringsOf } from "../lexical/literals.ts"
import { spaced } from "../locate/matchers.ts"
import { plain, wordCharacter } from "../source/text.ts"

interface Piece {
  /** The whitespace before it. */
  readonly gap: string
  readonly text: string
  readonly start: number
}

const piece = new RegExp(`(\\s*)(${wordCharacter}+|\\S|$)`, "gu")

/** Words and single signs, then an empty piece that carries the trailing whitespace. */
export function piecesOf(line: string): Array<Piece> {
  const pieces: Array<Piece> = []
  for (const { 1: gap = "", 2: text = "", index } of line.matchAll(piece)) {
    pieces.push({ gap, text, start: index + gap.length })
    if (text === "") break
  }
  return pieces
}

/** Carries `quoted → altered` over to `actual`, taking new pieces from `restyled`. None of them has indentation. */
export function weave(actual: string, quoted: string, altered: string, restyled: string, language: Language): string {
  // A line break that was kept could end up outside the brackets that allowed it.
  if (actual === quoted || `${actual}${quoted}`.includes("\n")) return restyled
  const [ours, before, after] = [piecesOf(actual), piecesOf(quoted), piecesOf(altered)]
  if (ours.length !== before.length) return restyled
  const texts = (pieces: ReadonlyArray<Piece>) => pieces.map(({ text }) => text)
  const origins = align(texts(before), texts(after))

  let previous = ""
  const woven = after.map(({ gap, text, start }, index) => {
    const [origin, above] = [origins[index], origins[index - 1]]
    const own = ours[origin ?? -1]?.text ?? restyled.slice(start, start + text.length)
    // A gap is the file's if the edit left it as it was, before this piece or after the one before.
    const isSame = (at: number) => before[at]?.gap === gap && (before[at]?.text === "") === (text === "")
    const same = index === 0 ? undefined : [origin ?? -1, (above ?? -2) + 1].find(isSame)
    const kept = ours[same ?? -1]?.gap ?? gap
    const readsAlike = spaced(plain(previous + kept + own), language) === spaced(plain(previous + gap + own), language)
    previous = own
    return (readsAlike ? kept : gap) + own
  })

  // A kept piece may have moved into a new string, or become its delimiter.
  const strings = (line: string) => plain(stringsOf(line, language).join("\n"))
  const result = woven.join("")
  return result !== restyled && strings(actual) === strings(quoted) && strings(result) !== strings(restyled)
    ? restyled
    : result
}

/** Translates ripgrep's dialect for `grep -P` and `git grep -P`. */
import type { Query } from "../backend.ts"
import { isWildcard, opensClass, type Token, tokenize } from "./tokenize.ts"

/**
 * The result may match more lines than the pattern does, but never fewer: it only picks the files to be read.
 * Where the dialects would read a part differently, every file is picked.
 */
export function toPcre({ regex }: Query): string {
  const tokens = tokenize(regex)
  // In these programs a wildcard stops at a byte that is not UTF-8.
  if (tokens.some(differs) || tokens.some(isWildcard)) return "^"
  return tokens.map(({ text, inClass }) => (inClass ? text : widened(text))).join("")
}

function differs({ text, inClass }: Token, index: number, tokens: ReadonlyArray<Token>): boolean {
  if (!inClass) return /^\\[uUv]|^\(\?[=!<]|^\(\?[a-zA-Z-]*[xR]/.test(text)
  const nested = opensClass(text) && tokens[index - 1]?.inClass === true && tokens[index - 1]?.text !== "]"
  return nested || /^(?:&&|--|~~|\[:|\\[uUvwWdDsS])/.test(text)
}

/** These programs differ in whether classes and boundaries know Unicode, and none takes CR for a line ending. */
function widened(text: string): string {
  if (text === "^" || text === "\\A") return String.raw`(?:^|(?<=\r))`
  if (text === "$" || text === "\\z") return String.raw`(?=\r|$)`
  if (/^\\[wWdDsS]$/.test(text)) return String.raw`(?:${text}|[^\x00-\x7f])`
  return /^\\[bB<>]/.test(text) ? "(?:)" : text
}

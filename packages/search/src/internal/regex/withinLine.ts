/** ripgrep's PCRE2 sees a line's own LF, so `a(?!\s)` would miss an `a` that ends a line, and `(?<!x)a\s` find one. */
import { opensClass, tokenize } from "./tokenize.ts"

const needsPcre = /^(?:\(\?(?:<?[=!]|>|P=)|\\[1-9k])/

/** The same pattern, but unable to match the break or look at it. */
export function withinLine(regex: string): string {
  const tokens = tokenize(regex)
  if (!tokens.some(({ text, inClass }) => !inClass && needsPcre.test(text))) return regex
  const groups: Array<string> = []
  let classes = 0
  const guarded = tokens.map(({ text, inClass }) => {
    if (!inClass && /^\((?!.*\)$)/.test(text)) groups.push(text)
    else if (!inClass && text === ")") groups.pop()
    const isEscape = !inClass && /^\\[sWDpP]/.test(text)
    const starts = isEscape || (opensClass(text) && classes++ === 0)
    const ends = isEscape || (inClass && text === "]" && --classes === 0)
    const looksAhead = groups.includes("(?=") || groups.includes("(?!")
    return looksAhead ? `${starts ? "(?:(?!$)" : ""}${text}${ends ? ")" : ""}` : text
  })
  return String.raw`(?:${guarded.join("")})(?<!\n)`
}

/** Splits a pattern in ripgrep's dialect into its smallest meaningful parts. It accepts any text. */

export interface Token {
  readonly text: string
  /** It is inside a character class, or is one of its brackets. */
  readonly inClass: boolean
}

const escape = String.raw`\\(?:[pPxuU]\{[^}]*\}|[pP][A-Za-z]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|b\{[a-z-]+\}|k<\w+>|.)`
const groupOpening = String.raw`\(\?(?:[:=!>]|<[=!]|P?<\w+>|P=\w+\)|[a-zA-Z]*(?:-[a-zA-Z]+)?[:)])`
const outsideClass = new RegExp(String.raw`${escape}|${groupOpening}|\{\d+(?:,\d*)?\}|\[\^?|.`, "suy")
const insideClass = new RegExp(String.raw`${escape}|\[:\^?[a-z]+:\]|\[\^?|&&|--|~~|.`, "suy")

export const opensClass = (text: string | undefined): boolean => text === "[" || text === "[^"

export function tokenize(pattern: string): Array<Token> {
  const tokens: Array<Token> = []
  let depth = 0
  for (let at = 0; at < pattern.length;) {
    const next = depth > 0 ? insideClass : outsideClass
    next.lastIndex = at
    const text = next.exec(pattern)?.[0] ?? pattern.slice(at)
    at += text.length
    // First in a class, a closing bracket is a member.
    if (text === "]" && depth > 0 && opensClass(tokens.at(-1)?.text)) {
      tokens.push({ text: "\\]", inClass: true })
      continue
    }
    if (opensClass(text)) depth++
    tokens.push({ text, inClass: depth > 0 })
    if (text === "]" && depth > 0) depth--
  }
  return tokens
}

/** Whether a token is the dot of `.*` or `.+`. */
export const isWildcard = ({ text, inClass }: Token, index: number, tokens: ReadonlyArray<Token>): boolean =>
  text === "." && !inClass && /^[*+]$/.test(tokens[index + 1]?.text ?? "")

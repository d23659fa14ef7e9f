/** Characters and classes of ripgrep's dialect, as source for a JavaScript pattern with the `v` flag. */
import { opensClass } from "./tokenize.ts"

/** Valid for ripgrep, but without an equivalent here. The message is a noun phrase. */
export class Untranslatable extends Error {}

export const word = String.raw`[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]`

const shorthands: Record<string, string> = {
  w: word,
  W: `[^${word}]`,
  d: String.raw`\p{Nd}`,
  D: String.raw`\P{Nd}`,
  s: String.raw`\p{White_Space}`,
  S: String.raw`\P{White_Space}`,
  h: String.raw`[\t\p{Zs}]`,
  a: String.raw`\x07`,
  e: String.raw`\x1b`,
}

const posixClasses: Record<string, string> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: String.raw`\x00-\x7f`,
  blank: String.raw`\t `,
  cntrl: String.raw`\x00-\x1f\x7f`,
  digit: "0-9",
  graph: String.raw`\x21-\x7e`,
  lower: "a-z",
  print: String.raw`\x20-\x7e`,
  punct: String.raw`\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e`,
  space: String.raw`\t-\r `,
  upper: "A-Z",
  word: "0-9A-Za-z_",
  xdigit: "0-9A-Fa-f",
}

/** A token that stands for one character, or for one of a set. */
export function character(text: string): string {
  const [, negated, posix = ""] = /^\[:(\^?)([a-z]+):\]$/.exec(text) ?? []
  if (Object.hasOwn(posixClasses, posix)) return `[${negated}${posixClasses[posix]}]`
  if (posix !== "") throw new SyntaxError(`unknown class ${text}`)
  if (!text.startsWith("\\")) return literal(text)

  const letter = text.charAt(1)
  const argument = text.slice(2).replace(/^\{|\}$/g, "")
  if (letter === "") throw new SyntaxError("it ends in a backslash")
  if (!/[a-zA-Z\d]/.test(letter)) return literal(text.slice(1))
  if ("fnrtv".includes(letter)) return text
  if ("xuU".includes(letter)) return `\\u{${argument}}`
  if ("pP".includes(letter)) return `\\${letter}{${property(argument)}}`
  const shorthand = shorthands[letter]
  if (shorthand) return shorthand
  if (/[GHKNQRVX]/.test(letter)) throw new Untranslatable(`the escape ${text}`)
  throw new SyntaxError(`unknown escape ${text}`)
}

/** A whole class. `take` gives its tokens after `opening`, one by one. */
export function characterClass(opening: string, take: () => string | undefined): string {
  let left: string | undefined
  let operator = ""
  let members = ""
  /** The last member is one character, so a dash may start a range from it. */
  let canStartRange = false
  let dash = false
  for (;;) {
    const text = take()
    if (text === undefined) throw new SyntaxError("unclosed character class")
    if (/^(?:\]|&&|--|~~)$/.test(text)) {
      const right = `[${members}${dash ? literal("-") : ""}]`
      left = left === undefined ? right : combine(left, operator, right)
      if (text === "]") return `${opening}${left}]`
      operator = text
      members = ""
      canStartRange = dash = false
    } else if (text === "-" && canStartRange && !dash) {
      dash = true
    } else {
      const member = opensClass(text) ? characterClass(text, take) : character(text)
      members += dash ? `-${member}` : member
      canStartRange = !dash && !/^(?:\[|\\[pP])/.test(member)
      dash = false
    }
  }
}

const combine = (left: string, operator: string, right: string) =>
  operator === "~~" ? `[[${left}--${right}][${right}--${left}]]` : `[${left}${operator}${right}]`

const literal = (text: string) => (/^[a-zA-Z_]$/.test(text) ? text : `\\u{${text.codePointAt(0)?.toString(16)}}`)

/** ripgrep takes a script's name alone, and is lax about case. */
function property(name: string): string {
  const capitalised = name.charAt(0).toUpperCase() + name.slice(1)
  const known = [name, capitalised, `Script=${capitalised}`].find((candidate) => {
    try {
      return Boolean(new RegExp(`\\p{${candidate}}`, "u"))
    } catch {
      return false
    }
  })
  if (known === undefined) throw new Untranslatable(`the Unicode property ${name}`)
  return known
}

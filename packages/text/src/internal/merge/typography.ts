/** The typography of new text, where a quote matched in spite of its own. */
import { inString } from "../lexical/context.ts"
import { literalsOf } from "../lexical/literals.ts"
import type { Counterpart } from "./site.ts"
import type { Source } from "../source/source.ts"
import { plain } from "../source/text.ts"

const families = [
  { straight: '"', open: "“", close: "”", curly: /[\u201C-\u201F]/ },
  { straight: "'", open: "‘", close: "’", curly: /[\u2018-\u201B]/ },
]

/** Tags, link targets and the expressions of a template are not prose. */
const quoteInProse = /<[^<>]*>|\]\([^()]*\)|\{[^{}]*\}|["']/g
/** Nor is an indented block of code, a link's definition, or an import of MDX. */
const codeLine = /^(?: {4}|\t)(?!\s*(?:[-*+]|\d+[.)]) )|^\s*\[[^\]]+\]: |^(?:import|export) /

/** Rewrites a new line character for character, but for its strings. `code` is the line with those masked. */
export function restyler(source: Source, lines: ReadonlyArray<Counterpart>): (line: string, code: string) => string {
  const quoted = lines.map((line) => line.quoted).join("\n")
  const actual = lines.map((line) => line.actual).join("\n")
  // The model curled what the file has straight, so the same signs in its new text are slips too.
  const isSlip = (sign: string) => quoted.includes(sign) && !actual.includes(sign) && actual.includes(plain(sign))
  const slipped = families.filter(({ curly }) => curly.test(quoted) && !curly.test(actual))
  const straighten = (line: string) =>
    line.replace(/[^\0-\x7F]/g, (sign) =>
      isSlip(sign) || slipped.some(({ curly }) => curly.test(sign)) ? plain(sign) : sign,
    )

  const curled = families.filter(({ curly }) => curly.test(actual) && !curly.test(quoted))
  const curl = (line: string) =>
    line.replace(quoteInProse, (sign, at: number) => {
      const family = curled.find(({ straight }) => straight === sign)
      if (!family) return sign
      return /^$|[\s([{—–"“]/.test(line.charAt(at - 1)) && /\S/.test(line.charAt(at + 1)) ? family.open : family.close
    })

  return (line, code) => {
    const styled = source.language.prose && !codeLine.test(line) ? curl(straighten(line)) : straighten(line)
    if (styled === line) return line
    const signs = styled.split("").map((sign, at) => (code[at] === inString ? line.charAt(at) : sign))
    // Straightening its quotes makes a string of what lies between them.
    for (const { kind, start, end } of literalsOf(signs.join(""), source.language)) {
      if (kind === "string") for (let at = start + 1; at < end - 1; at++) signs[at] = line.charAt(at)
    }
    return signs.join("")
  }
}

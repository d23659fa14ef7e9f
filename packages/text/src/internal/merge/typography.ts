/** The typography of new text, where a quote matched in spite of its own. */
import type { Counterpart } from "./site.ts"
import type { Source } from "../source/source.ts"
import { plain } from "../source/text.ts"

const families = [
  { straight: '"', open: "“", close: "”", curly: /[\u201C-\u201F]/ },
  { straight: "'", open: "‘", close: "’", curly: /[\u2018-\u201B]/ },
]

/** Rewrites a new line, character for character. */
export function restyler(source: Source, lines: ReadonlyArray<Counterpart>): (line: string) => string {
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
  if (!source.language.prose || curled.length === 0 || source.literalAt(lines[0]?.start ?? 0)) return straighten

  let fenced = false
  return (line) => {
    if (line.trimStart().startsWith("```")) fenced = !fenced
    if (fenced) return line
    // Code spans, tags and link targets are not prose.
    return straighten(line).replace(/`[^`]*`|<[^<>]*>|\]\([^()]*\)|["']/g, (sign, at: number) => {
      const family = curled.find(({ straight }) => straight === sign)
      if (!family) return sign
      return /^$|[\s([{—–"“]/.test(line.charAt(at - 1)) && /\S/.test(line.charAt(at + 1)) ? family.open : family.close
    })
  }
}

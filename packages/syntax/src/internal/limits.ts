/** How much is parsed, and for how long. */
import { NotParsed } from "../ParserError.ts"

export const LONGEST = 1024 * 1024

/** Brackets in strings count too, so this is far more than real code reaches. */
const DEEPEST = 20_000

/** Throws for a text that would cost a parser too much time or memory. */
export function checkLimits(text: string): void {
  if (text.length > LONGEST) throw new NotParsed({ reason: "it is over 1 MiB" })
  if (text.length <= DEEPEST) return
  let depth = 0
  for (const char of text) {
    if (char === "(" || char === "[" || char === "{") depth++
    else if (char === ")" || char === "]" || char === "}") depth = Math.max(0, depth - 1)
    if (depth > DEEPEST) throw tooDeep()
  }
}

/** Many times what a valid text needs. Recovering from errors can take far longer than parsing. */
export const patienceMs = (text: string): number => 3000 + Math.ceil(text.length / 100)

export const tooSlow = () => new NotParsed({ reason: "parsing it took too long" })

export const tooDeep = () => new NotParsed({ reason: "it is nested too deeply" })

/** How much is parsed, and for how long. */
import { NotParsed } from "../ParserError.ts"

const LONGEST = 1024 * 1024

export function refuseLong(text: string): void {
  if (text.length > LONGEST) throw new NotParsed({ reason: "it is over 1 MiB" })
}

/** Many times what a valid text needs. Recovering from errors can take far longer than parsing. */
export const patienceMs = (text: string): number => 3000 + Math.ceil(text.length / 100)

export const tooSlow = () => new NotParsed({ reason: "parsing it took too long" })

export const tooDeep = () => new NotParsed({ reason: "it is nested too deeply" })

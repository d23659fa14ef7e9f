/** How much text one read may give, in bytes or in estimated tokens. */
import type { Limits } from "./reading.ts"

export interface Budget {
  readonly total: number
  readonly costOf: (text: string) => number
  /** The cost of one ASCII character. */
  readonly unit: number
}

/** Four ASCII characters make a token, and a character of three bytes, as in Chinese, makes one alone. */
const tokensIn = (text: string) => text.length / 4 + ((Buffer.byteLength(text) - text.length) * 3) / 8

export const budgetOf = (limits: Limits): Budget =>
  limits.read_tokens === undefined
    ? { total: limits.read_bytes, costOf: (text) => Buffer.byteLength(text), unit: 1 }
    : { total: limits.read_tokens, costOf: tokensIn, unit: 1 / 4 }

/** Whether a cut at `index` would part the two halves of one character. */
export const splitsCharacter = (text: string, index: number): boolean => (text.codePointAt(index - 1) ?? 0) > 0xffff

/** A start of `text` that costs at most `allowance`. */
export const clip = (text: string, allowance: number, { costOf }: Budget): string => {
  let kept = text
  for (let cost = costOf(kept); cost > allowance && kept !== ""; cost = costOf(kept)) {
    kept = kept.slice(0, Math.max(0, Math.floor((kept.length * allowance) / cost)))
  }
  return splitsCharacter(text, kept.length) ? kept.slice(0, -1) : kept
}

/** The most that any of `texts` may cost if all are to fit. What the short ones leave goes to the long ones. */
export const fairShare = (texts: ReadonlyArray<string>, { total, costOf }: Budget): number => {
  const costs = texts.map(costOf).sort((a, b) => a - b)
  let left = total
  for (const [index, cost] of costs.entries()) {
    const share = left / (costs.length - index)
    if (cost > share) return share
    left -= cost
  }
  return Infinity
}

/**
 * The size of any answer. Clients cut longer ones without telling the tool, which would then count as seen what the
 * model never saw. Claude Code, Codex and Gemini CLI all pass this much whole. Pure.
 */
import { quantity } from "../words.ts"
import { type Budget, budgetOf, fairShare, splitsCharacter } from "./budget.ts"
import type { Limits } from "./reading.ts"

const LONGEST_ANSWER = 36_000
/** What an answer may hold besides its page. */
export const REMARKS = 4000

/** In characters. It grows with a page or a line that the settings allow more. */
export const answerLimit = (limits: Limits): number => {
  const { total, unit } = budgetOf(limits)
  return Math.max(LONGEST_ANSWER, total / unit + REMARKS, limits.line_length + REMARKS)
}

/** Enough for the remark that stands for what was left out. */
const GAP = 60

/** Leaves out the middle of a text that is too long: the start says what happened, and the end what to do next. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text
  const half = Math.max(0, Math.floor((limit - GAP) / 2))
  const whole = (index: number) => (splitsCharacter(text, index) ? index - 1 : index)
  // Cuts fall between lines, unless that would waste half of the room.
  const [lastBreak, nextBreak] = [text.lastIndexOf("\n", half), text.indexOf("\n", text.length - half)]
  const end = lastBreak > half / 2 ? lastBreak : whole(half)
  const start = nextBreak >= 0 && nextBreak < text.length - half / 2 ? nextBreak + 1 : whole(text.length - half)
  return `${text.slice(0, end)}\n[${quantity(start - end, "character")} left out]\n${text.slice(start)}`
}

/** Joins texts within a limit, so that a long one does not crowd out the others. */
export function shortenAll(parts: ReadonlyArray<string>, separator: string, limit: number): string {
  const texts = parts.filter((part) => part !== "")
  const room: Budget = { total: limit - separator.length * texts.length, costOf: ({ length }) => length, unit: 1 }
  const share = fairShare(texts, room)
  return shorten(texts.map((text) => shorten(text, share)).join(separator), limit)
}

/** The limits under which `page` would be shorter by so many characters. */
export const withLessRoom = (limits: Limits, page: string, characters: number): Limits => {
  const { total, costOf } = budgetOf(limits)
  const less = Math.max(1, Math.floor(Math.min(total, costOf(page)) * (1 - characters / (page.length + 1))))
  return limits.read_tokens === undefined ? { ...limits, read_bytes: less } : { ...limits, read_tokens: less }
}

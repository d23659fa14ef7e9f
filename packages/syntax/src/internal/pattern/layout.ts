/** Decides what takes one match's place: which of its own text stays, and where the replacement's text goes. Pure. */
import { UnsafeRewrite } from "../../ParserError.ts"
import type { Capture, Match } from "./match.ts"
import type { Span } from "./nodes.ts"
import type { Parts } from "./variables.ts"

/** New text, with the number of the replacement's text that it comes from; a capture; or other text of the match. */
export type Piece =
  | { readonly text: string; readonly part: number }
  | { readonly capture: Capture; readonly slot: number; readonly isGlued: boolean }
  | { readonly kept: Span }

export interface Rule {
  readonly pattern: Parts
  readonly replacement: Parts
}

export interface Code {
  readonly text: string
  /** The comments that start in a span. */
  readonly commentsIn: (span: Span) => ReadonlyArray<Span>
}

const isEmpty = ({ start, end }: Span) => start === end
const bare = (text: string) => text.replace(/\s+/g, "")

/** These fill an unknown number of places, or must follow the rest, so they cannot change places with another. */
export const isPositional = (type: string | undefined): boolean =>
  /splat|spread|variadic|keyword_argument|heredoc_beginning/.test(type ?? "")

/** The replacement's texts, without the comma, or the line, that an empty list would leave over. */
function closeUp(texts: ReadonlyArray<string>, captures: ReadonlyArray<Span>): Array<string> {
  const result = [...texts]
  for (const [index, capture] of captures.entries()) {
    if (!isEmpty(capture)) continue
    const previous = result.findLastIndex(
      (text, at) => at <= index && (text !== "" || !isEmpty(captures[at - 1] ?? capture)),
    )
    const [before = "", after = ""] = [result[previous], result[index + 1]]
    if (/^\s*,/.test(after)) result[index + 1] = after.replace(/^\s*,\s*/, "")
    else if (/,\s*$/.test(before)) result[previous] = before.replace(/,\s*$/, "")
    else if (after.startsWith("\n")) result[index] = (result[index] ?? "").replace(/\n[ \t]*$/, "")
  }
  return result
}

/** A comment that touches a capture on its line goes where the capture goes. */
function withComments(capture: Capture, before: Span, after: Span, { text, commentsIn }: Code): Span {
  const isBeside = (start: number, end: number) => /^[ \t]*$/.test(text.slice(start, end))
  const [lead, trail] = [commentsIn(before).at(-1), commentsIn(after)[0]]
  return {
    start: lead && isBeside(lead.end, capture.start) ? lead.start : capture.start,
    end: trail && text.startsWith("/*", trail.start) && isBeside(capture.end, trail.start) ? trail.end : capture.end,
  }
}

const gapsBetween = (match: Span, spans: ReadonlyArray<Span>): Array<Span> =>
  [match.start, ...spans.map(({ end }) => end)].map((start, at) => ({ start, end: spans[at]?.start ?? match.end }))

/** Where the text between two captures, or inside the brackets around them, can stay as the file has it. */
function keptOf(wanted: string, sought: string, gap: Span, side: "first" | "middle" | "last", code: Code) {
  if (bare(wanted) === bare(sought)) return { before: "", kept: gap, after: "" }
  const blanked = code
    .commentsIn(gap)
    .reduce(
      (text, { start, end }) =>
        text.slice(0, start - gap.start) + " ".repeat(end - start) + text.slice(end - gap.start),
      code.text.slice(gap.start, gap.end),
    )
  if (side === "first" && /[([{]\s*$/.test(wanted) && /[([{]\s*$/.test(blanked)) {
    return { before: wanted.trimEnd(), kept: { ...gap, start: gap.start + blanked.trimEnd().length }, after: "" }
  }
  // A trailing comma suits a list, but would turn `(a)` into a tuple, so it stays only before the same bracket.
  const closing = /^[\s,]*(?=[)\]}])/.exec(blanked)?.[0]
  if (side !== "last" || closing === undefined || blanked[closing.length] !== wanted.trimStart()[0]) return undefined
  return { before: "", kept: { ...gap, end: gap.start + closing.length }, after: wanted.trimStart() }
}

/** A match that is spread over lines stays so wherever the replacement has the pattern's form. */
export function piecesOf(match: Match, { pattern, replacement }: Rule, code: Code): Array<Piece> {
  const order = replacement.variables.map(({ name }) => match.captures.findIndex((each) => each.name === name))
  const tight = gapsBetween(match, match.captures)
  const spans = match.captures.map((capture, at) =>
    isEmpty(capture) ? capture : withComments(capture, tight[at] ?? capture, tight[at + 1] ?? capture, code),
  )
  const gaps = gapsBetween(match, spans)
  const used = order.flatMap((at) => match.captures[at] ?? [])
  const texts = closeUp(replacement.texts, used)
  const refuse = (problem: string) => new UnsafeRewrite({ offset: match.start, problem })

  const filled = used.filter((capture) => !isEmpty(capture))
  const crosses = (capture: Capture, at: number) =>
    filled.some((other, index) => (index - at) * (other.start - capture.start) < 0)
  const moved = filled.find((capture, at) => isPositional(capture.type) && crosses(capture, at))
  if (moved) throw refuse(`\`${code.text.slice(moved.start, moved.end)}\` would mean something else in another place`)

  const comments = gaps.flatMap(code.commentsIn)
  const isSpread = gaps.some(({ start, end }) => code.text.slice(start, end).includes("\n"))
  const isFlat = !replacement.texts.some((text) => text.includes("\n"))
  const keeps = comments.length > 0 || (isSpread && isFlat)
  const isInOrder = !filled.some(crosses)
  const sought = closeUp(pattern.texts, match.captures)
  const carried = new Set<Span>()

  const between = (part: number): Array<Piece> => {
    const text = texts[part] ?? ""
    const side = part === 0 ? "first" : part === order.length ? "last" : "middle"
    // A new argument is laid out like the last one that there was.
    const at = { first: 0, middle: Math.min(part, spans.length - 1), last: spans.length }[side]
    const gap = gaps[at]
    const isOwn = side !== "middle" || at > 0
    const fit = keeps && gap && isOwn ? keptOf(text, sought[at] ?? "", gap, side, code) : undefined
    if (!fit) return [{ text, part }]
    const inside = code.commentsIn(fit.kept)
    if (inside.length > 0 && (!isInOrder || inside.some((comment) => carried.has(comment)))) return [{ text, part }]
    for (const comment of inside) carried.add(comment)
    return [{ text: fit.before, part }, { kept: fit.kept }, { text: fit.after, part }]
  }

  const pieces = between(0)
  for (const [slot, capture] of used.entries()) {
    const { start, end } = spans[order[slot] ?? 0] ?? capture
    const isGlued = /\w$/.test(texts[slot] ?? "") || /^\w/.test(texts[slot + 1] ?? "")
    pieces.push({ kept: { start, end: capture.start } }, { capture, slot, isGlued })
    pieces.push({ kept: { start: capture.end, end } }, ...between(slot + 1))
  }
  if (carried.size < comments.length) throw refuse("a comment inside the match has no sure place in the replacement")
  return pieces
}

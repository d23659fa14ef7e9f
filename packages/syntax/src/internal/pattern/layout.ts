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

/** A list takes in the comments on the lines above it, and those after it if a line ends there in the replacement. */
function widened(capture: Capture, before: Span, after: Span, endsLine: boolean, { text, commentsIn }: Code): Capture {
  const isSpace = (start: number, end: number) => text.slice(start, end).trim() === ""
  let { start, end } = capture
  for (const comment of commentsIn(before).toReversed()) {
    if (isSpace(comment.end, start) && /\n[ \t]*$/.test(text.slice(before.start, comment.start))) start = comment.start
  }
  for (const comment of endsLine ? commentsIn(after) : []) if (isSpace(end, comment.start)) end = comment.end
  return { ...capture, start, end }
}

/** A comment that touches a capture on its line goes where the capture goes. */
function withComments(capture: Span, before: Span, after: Span, { text, commentsIn }: Code): Span {
  const isBeside = (start: number, end: number) => /^[ \t]*$/.test(text.slice(start, end))
  const [lead, trail] = [commentsIn(before).at(-1), commentsIn(after)[0]]
  return {
    start: lead && isBeside(lead.end, capture.start) ? lead.start : capture.start,
    end: trail && text.startsWith("/*", trail.start) && isBeside(capture.end, trail.start) ? trail.end : capture.end,
  }
}

/** The rest of the line after an item and its comma, if that is at most a comment. */
function lineEndIn(gap: Span | undefined, { text }: Code): Span | undefined {
  const [, comma, rest] = (gap && /^(,?)([ \t]*(?:(?:\/\/|#).*)?)\n/.exec(text.slice(gap.start, gap.end))) ?? []
  if (!gap || comma === undefined || rest === undefined) return undefined
  return { start: gap.start + comma.length, end: gap.start + comma.length + rest.length }
}

const gapsBetween = (match: Span, spans: ReadonlyArray<Span>): Array<Span> =>
  [match.start, ...spans.map(({ end }) => end)].map((start, at) => ({ start, end: spans[at]?.start ?? match.end }))

/** The last opening bracket, and whether it follows a name: a trailing comma suits `f(a)`, but makes `(a)` a tuple. */
const bracketOf = ({ texts }: Parts) =>
  /[\w)\]>!]?[([{](?=[^([{]*$)/.exec(texts.slice(0, -1).join("a"))?.[0].replace(/^.(?=.)/, "a")

/** The part of a gap that lies inside the brackets around the captures, and the replacement's text on each side of it. */
function insideBrackets(wanted: string, gap: Span, isFirst: boolean, { text, commentsIn }: Code) {
  const blanked = commentsIn(gap).reduce(
    (rest, { start, end }) => rest.slice(0, start - gap.start) + " ".repeat(end - start) + rest.slice(end - gap.start),
    text.slice(gap.start, gap.end),
  )
  if (isFirst) {
    const kept = { ...gap, start: gap.start + blanked.trimEnd().length }
    const opens = [wanted, blanked].every((each) => /[([{]\s*$/.test(each))
    return opens ? { before: wanted.trimEnd(), kept, after: "" } : undefined
  }
  const closing = /^[\s,]*(?=[)\]}])/.exec(blanked)?.[0]
  const [, before = "", after] = /^(,[^()[\]{}]*?)?\s*([)\]}][^]*)/.exec(wanted) ?? []
  if (closing === undefined || after === undefined || after[0] !== blanked[closing.length]) return undefined
  return { before, kept: { ...gap, end: gap.start + closing.length }, after }
}

/** A match that is spread over lines stays so wherever the replacement has the pattern's form. */
export function piecesOf(match: Match, { pattern, replacement }: Rule, code: Code): Array<Piece> {
  const refuse = (problem: string) => new UnsafeRewrite({ offset: match.start, problem })
  const order = replacement.variables.map(({ name }) => match.captures.findIndex((each) => each.name === name))
  const loose = gapsBetween(match, match.captures)
  const captures = match.captures.map((capture, at) => {
    if (isEmpty(capture) || !pattern.variables[at]?.many) return capture
    const endsLine = order.every((each, slot) => each !== at || replacement.texts[slot + 1]?.startsWith("\n"))
    return widened(capture, loose[at] ?? capture, loose[at + 1] ?? capture, endsLine, code)
  })
  const tight = gapsBetween(match, captures)
  const spans = captures.map((capture, at) =>
    isEmpty(capture) ? capture : withComments(capture, tight[at] ?? capture, tight[at + 1] ?? capture, code),
  )
  const gaps = gapsBetween(match, spans)
  const used = order.flatMap((at) => captures[at] ?? [])
  const [texts, sought] = [closeUp(replacement.texts, used), closeUp(pattern.texts, captures)]

  const filled = used.filter((capture) => !isEmpty(capture))
  const crosses = (capture: Capture, at: number) =>
    filled.some((other, index) => (index - at) * (other.start - capture.start) < 0)
  const moved = filled.find((capture, at) => isPositional(capture.type) && crosses(capture, at))
  if (moved) throw refuse(`\`${code.text.slice(moved.start, moved.end)}\` would mean something else in another place`)

  const comments = gaps.flatMap(code.commentsIn)
  const isSpread = gaps.some(({ start, end }) => code.text.slice(start, end).includes("\n"))
  const keepsLayout = comments.length > 0 || (isSpread && !replacement.texts.some((text) => text.includes("\n")))
  const hasSameBracket = bracketOf(pattern) === bracketOf(replacement)
  const isInOrder = !filled.some(crosses)
  const carried = new Set<Span>()

  /** The match's own text for the place between two of the replacement's variables, if it can stay. */
  function ownText(part: number): Array<Piece> | undefined {
    const wanted = texts[part] ?? ""
    const isOuter = part === 0 || part === order.length
    // A further argument is laid out like the last one that there was.
    const at = part > 0 && isOuter ? spans.length : Math.min(part, Math.max(0, spans.length - 1))
    const gap = gaps[at]
    if (!gap || (at === 0 && part > 0) || (order.length === 0 && spans.length > 0)) return undefined
    const fit =
      bare(wanted) === bare(sought[at] ?? "") && (hasSameBracket || !isOuter)
        ? { before: "", kept: gap, after: "" }
        : isOuter && hasSameBracket && spans.length > 0 && insideBrackets(wanted, gap, part === 0, code)
    if (!fit) return undefined
    // A comment at the end of a line is about the item on that line.
    const [own, its] = [lineEndIn(fit.kept, code), lineEndIn(gaps[(order[part - 1] ?? NaN) + 1], code)]
    const staying =
      own && part > 0
        ? [
            { ...fit.kept, end: own.start },
            { ...fit.kept, start: own.end },
          ]
        : [fit.kept]
    const isOnOwnLine = ({ start }: Span) => code.text.slice(fit.kept.start, start).includes("\n")
    if (!isInOrder && staying.flatMap(code.commentsIn).some((each) => part > 0 || isOnOwnLine(each))) return undefined
    const kept = own && its ? staying.toSpliced(1, 0, its) : staying
    for (const comment of kept.flatMap(code.commentsIn)) carried.add(comment)
    return [{ text: fit.before, part }, ...kept.map((span) => ({ kept: span })), { text: fit.after, part }]
  }
  const between = (part: number) => (keepsLayout && ownText(part)) || [{ text: texts[part] ?? "", part }]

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

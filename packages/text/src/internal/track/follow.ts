/** The one answer to "where are the lines that the model saw?". Edits, hunks, line edits and merges all ask it. */
import type { Source } from "../source/source.ts"
import { type Span, take } from "../source/text.ts"
import { mayBeCopy } from "./copies.ts"
import { hasLeftItsHeading, keepsItsHeadings } from "./heading.ts"
import { byLandmark, byLandmarkBelow, hasLeadIn, headsAnother, isInChangedRun, twinsOf } from "./landmarks.ts"
import { type LineRange, linesOf, movedBy, shift, spanOf, withNeighbours } from "./lineRange.ts"
import { type Passages, passagesAround } from "./passage.ts"
import { type Version, wording } from "./version.ts"

/** What has become of some lines. `place` is in the current text. */
export type Followed =
  /** They are there character for character, `by` characters further on. */
  | { readonly kind: "Same"; readonly place: Span; readonly by: number }
  /** Their tokens are there, in another layout. */
  | { readonly kind: "Relaid"; readonly place: Span; readonly passages: Passages }
  /** Other text stands in their place, or none. */
  | { readonly kind: "Changed"; readonly place: Span; readonly passages?: Passages | undefined }
  /** They cannot be told from a twin or a copy, so `place` is a guess. */
  | { readonly kind: "Doubtful"; readonly place: Span }

/** Follows the whole lines that `span` touches in a seen version. */
export function follow(version: Version, span: Span): Followed {
  const lines = linesOf(version.source, span)
  const found = find(version, lines)
  const now = linesOf(version.current, found.place)
  const mayBeTwin =
    found.kind === "Same" && [isInChangedRun, headsAnother, mayBeCopy].some((doubt) => doubt(version, lines, now))
  return mayBeTwin ? { kind: "Doubtful", place: found.place } : found
}

/** Follows lines by the alignment alone, which may take them for a twin. That will do where all twins change alike. */
export function followAny(version: Version, span: Span): Followed {
  const lines = linesOf(version.source, span)
  return compare(version, lines, version.forward(spanOf(version.source, lines)))
}

function find(version: Version, lines: LineRange): Followed {
  const { source, current } = version
  const at = (now: LineRange) => compare(version, lines, spanOf(current, now))
  const isAtHome = (now: LineRange | undefined): now is LineRange =>
    now !== undefined && !hasLeftItsHeading(version, lines, now)

  // Aligning two texts is most of the work, and lines in untouched surroundings need none.
  const marked = byLandmark(version, lines, lines.last)
  if (isAtHome(marked) && isUndisturbed(version, lines, marked)) return at(marked)

  const above = byLandmarkBelow(version, lines)
  if (isAtHome(above)) return at(above)

  // Where there are twins, the alignment is believed only if what led up to the lines still does.
  const aligned = compare(version, lines, version.forward(spanOf(source, lines)))
  const now = linesOf(current, aligned.place)
  const isGone = aligned.kind === "Changed"
  const hasTwins = twinsOf(source, lines).length > 0 || (!isGone && twinsOf(current, now).length > 0)
  const isKnown = isAtHome(now) && (!hasTwins || hasLeadIn(version, lines, aligned.place.start))
  if (isKnown && !isGone) return aligned

  // Lines that were moved have taken a landmark along, or have left nothing behind.
  const led = byLandmark(version, lines, Math.min(lines.first, lines.last - 1))
  if (isAtHome(led)) return at(led)
  if (isGone && wording(current.slice(aligned.place)) === "" && isAtHome(marked)) return at(marked)
  return isKnown || keepsItsHeadings(version, lines, now) ? aligned : { kind: "Doubtful", place: aligned.place }
}

const distinctiveReach = 300

function isUndisturbed({ source, current }: Version, then: LineRange, now: LineRange): boolean {
  const around = ({ text }: Source, { start, end }: Span) =>
    text.slice(Math.max(0, start - distinctiveReach), end + distinctiveReach)
  return around(source, spanOf(source, then)) === around(current, spanOf(current, now))
}

/** Looks for the seen lines in a stretch of the current text, first as they were and then by their tokens. */
function compare(version: Version, lines: LineRange, stretch: Span): Followed {
  const { source, current } = version
  const span = spanOf(source, lines)
  const text = source.slice(span)
  if (!version.affords(Math.max(0, stretch.end - stretch.start - text.length)))
    return { kind: "Doubtful", place: stretch }

  function copiesIn(where: Source, { start, end }: Span): Array<Span> {
    const copies: Array<Span> = []
    for (let line = where.lineAt(start); line < where.starts.length; line++) {
      const copy = spanOf(where, movedBy(lines, line - lines.first))
      if (copy.end > end) break
      if (copy.start >= start && copy.end - copy.start === text.length && where.slice(copy) === text) copies.push(copy)
    }
    return copies
  }
  // Lines without words, such as closing brackets, may stand several times between the same two words.
  const copies = copiesIn(current, stretch)
  const originals = wording(text) === "" ? copiesIn(source, version.backward(stretch)) : [span]
  const rank = originals.findIndex(({ start }) => start === span.start)
  const isAll = stretch.end - stretch.start === text.length
  const same = isAll ? copies[0] : copies.length === originals.length ? copies[rank] : undefined
  if (same) return { kind: "Same", place: same, by: same.start - span.start }

  const passages = passagesAround(version, span, stretch)
  if (passages && originals.length <= 1) {
    const keys = passages.seen.keys.slice(passages.lines.start, passages.lines.end)
    const [at, twin] = take(passages.current.find(keys, passages.near), 2)
    if (at !== undefined && twin === undefined && keys.length > 0) {
      const tokens = { start: passages.current.gapSpan(at).end, end: passages.current.gapSpan(at + keys.length).start }
      return { kind: "Relaid", place: shift(tokens, passages.now.start), passages }
    }
  }
  return { kind: "Changed", place: withoutEdges(current, stretch), passages }
}

/** A stretch between two words, without what is left of their lines. */
function withoutEdges(source: Source, stretch: Span): Span {
  const [first, last] = [source.lineAt(stretch.start), source.lineAt(stretch.end)]
  const isRest = (start: number, end: number) => first < last && wording(source.slice({ start, end })) === ""
  const [top, bottom] = [source.span(first), source.span(last)]
  const start = stretch.start > top.start && isRest(stretch.start, top.end) ? top.end + 1 : stretch.start
  const end = stretch.end < bottom.end && isRest(bottom.start, stretch.end) ? bottom.start - 1 : stretch.end
  return { start, end: Math.max(start, end) }
}

/**
 * Follows whole lines, or the gap between two, together with the line on either side. An end of the text is a
 * neighbour too. Both texts end in a line break.
 */
export function followWithNeighbours(version: Version, span: Span): Followed {
  const { source, current } = version
  const followed = follow(version, withNeighbours(source, span))
  const { place } = followed
  const keepsStart = span.start > 0 || current.lineAt(place.start) === 0
  const keepsEnd = span.end < source.text.length || current.lineAt(place.end) === current.starts.length - 2
  return keepsStart && keepsEnd && source.text !== "" ? followed : { kind: "Changed", place }
}

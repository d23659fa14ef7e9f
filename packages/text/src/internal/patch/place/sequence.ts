/** Finds the hunks of a file in one text, from their anchors, their line numbers and the hunk before. */
import { fail, succeed } from "../../../Outcome.ts"
import type { Attempt, Matcher } from "../../locate/attempt.ts"
import { alreadyApplied, ambiguous } from "../../explain/report.ts"
import type { Source } from "../../source/source.ts"
import { indentOf, isBlank, type Span } from "../../source/text.ts"
import { anchorFinder } from "./anchors.ts"
import { locate, type Where } from "./locate.ts"
import { excerpt, joinLines, type Line, newSide, oldSide, type PatchHunk } from "../model.ts"

/** The lines that a hunk quotes, from 0. */
export interface Extent {
  readonly line: number
  readonly lineCount: number
}

export const onlyAdds = ({ lines }: PatchHunk): boolean => lines.every(({ kind }) => kind === "add")

export function extentOf(source: Source, hunk: PatchHunk, [place]: ReadonlyArray<Span>): Extent {
  const [line, last] = [source.lineAt(place?.start ?? 0), source.lineAt(place?.end ?? 0)]
  return { line, lineCount: onlyAdds(hunk) ? 0 : last - line + 1 }
}

const linesSearched = 2000

/** What headings of one kind start with: `[` or `## `, or else a first word such as `"id` or `def`. */
const stemOf = (line: string) => /^\s*(?:[^\w\s"']+\s?|["']?\w*)/.exec(line)?.[0]

/** Hunks are to be given in the patch's order. The text ends in a line break. */
export function sequenceIn(source: Source, hosts: ReadonlyArray<Matcher>) {
  const findAnchors = anchorFinder(source.text)
  const blockEnds = new Map<number, number>()
  let anchors: number[] = []
  /** The line after the previous hunk, its anchors' lines, its hint, and how far it was from that hint. */
  let previous: { end: number; anchors: number[]; hint: number; drift: number } | undefined

  function insert(lines: ReadonlyArray<Line>, line = source.starts.length - 1): Attempt {
    const start = source.starts[line]
    if (start === undefined) {
      const message = `It adds lines after line ${line}, but the file has ${source.starts.length - 1}. Give it context lines.`
      return fail({ reason: "unsafe", message })
    }
    const place = { start, end: start }
    return succeed({
      places: [place],
      splices: [{ ...place, text: joinLines(newSide(lines)) }],
      matcher: "exact",
      forgiven: [],
    })
  }

  /** Looks where the hunk should be, then where else it could be. An exact fit there beats a loose one here. */
  function either(lines: ReadonlyArray<Line>, where: Where, otherwise?: Where): Attempt {
    const first = locate(source, lines, where, hosts)
    if (!otherwise || (first && (first.ok ? first.value.forgiven.length === 0 : first.error.reason !== "no-match"))) {
      return first
    }
    const second = locate(source, lines, otherwise, hosts)
    return second?.ok && (!first?.ok || second.value.forgiven.length === 0) ? second : first
  }

  /** The line after the block that an anchor opens. A bracket at the anchor's depth may belong to its heading. */
  function blockEnd(anchor: number): number {
    let end = blockEnds.get(anchor) ?? anchor + 1
    const depth = indentOf(source.line(anchor)).length
    const isInside = (text: string) => isBlank(text) || indentOf(text).length > depth || /^\s*[){]/.test(text)
    while (end < source.starts.length && isInside(source.line(end))) end++
    blockEnds.set(anchor, end)
    return end
  }

  function below(anchor: number | undefined, hunk: PatchHunk): Attempt {
    const { lines, atEnd } = hunk
    const cursor = previous?.end ?? 0
    const nearest = hunk.hint === undefined ? undefined : Math.max(0, hunk.hint + (previous?.drift ?? 0))
    if (onlyAdds(hunk)) return insert(lines, atEnd ? undefined : anchor === undefined ? nearest : anchor + 1)
    if (hunk.standalone) return either(lines, { choose: "only" })
    if (anchor !== undefined) {
      const from = previous?.anchors.includes(anchor) ? Math.max(cursor, anchor + 1) : anchor + 1
      const expected = { start: from, end: blockEnd(anchor) }
      // The hunk may quote the anchor again as its first line.
      const found = either(
        lines,
        { from, choose: "first", atEnd, expected },
        { from: anchor, choose: "first", atEnd, expected: { ...expected, start: anchor } },
      )
      return (found?.ok ? madeAlready(lines, anchor, found.value.places[0]) : undefined) ?? found
    }
    // Hunks that are out of order, or share a context line, are taken if they fit in one place only.
    const anywhere = cursor > 0 ? { choose: "only" as const, atEnd } : undefined
    if (nearest === undefined)
      return either(lines, { from: cursor, choose: previous ? "first" : "only", atEnd }, anywhere)
    const from = (hunk.hint ?? 0) < (previous?.hint ?? 0) ? 0 : cursor
    const expected = { start: nearest, end: nearest + oldSide(lines).findIndex((text) => !isBlank(text)) + 1 }
    const found = either(lines, { from, choose: { nearest }, atEnd, expected }, anywhere && { ...anywhere, expected })
    return (found?.ok ? contradicted(hunk, found.value.places[0]) : undefined) ?? found
  }

  /** The first place from line `from` on where the lines fit, if it starts above line `end`. */
  function fitBetween(lines: ReadonlyArray<Line>, from: number, end: number): Span | undefined {
    const found = locate(source, lines, { from, choose: "first" }, [])
    const [place] = found?.ok ? found.value.places : []
    return place && source.lineAt(place.start) < end ? place : undefined
  }

  /** Where an anchor's section ends, if above `line`: with its block or, if it indents nothing, at the next of its kind. */
  function sectionEnd(anchor: number, line: number): number | undefined {
    const end = blockEnd(anchor)
    const stem = stemOf(source.line(anchor))
    if (source.rankOf(end) > source.rankOf(anchor) + 1) return end <= line ? end : undefined
    for (let next = end; next <= Math.min(line, anchor + linesSearched); next++) {
      if (stemOf(source.line(next)) === stem) return next
    }
    return undefined
  }

  /** A refusal, if a hunk fits only past its anchor's section and that holds its result, as when it is sent twice. */
  function madeAlready(lines: ReadonlyArray<Line>, anchor: number, place: Span | undefined): Attempt {
    const end = place && sectionEnd(anchor, source.lineAt(place.start))
    if (end === undefined || newSide(lines).every(isBlank)) return undefined
    const result = newSide(lines).map((text): Line => ({ kind: "keep", text }))
    const made = fitBetween(result, anchor, end)
    return made && fail(alreadyApplied(source, made))
  }

  /** A refusal, if line numbers lead to one place and the function that the hunk names holds another that fits. */
  function contradicted({ heading, lines }: PatchHunk, place: Span | undefined): Attempt {
    const named = heading === undefined ? undefined : findAnchors([heading], Infinity, [])
    const [top] = named?.ok ? named.value : []
    if (top === undefined || place === undefined) return undefined
    const line = source.lineAt(place.start)
    if (top <= line && line <= blockEnd(top)) return undefined
    const rival = fitBetween(lines, top, blockEnd(top))
    if (rival === undefined) return undefined
    const advice = `The line numbers point to one, and ${excerpt(heading ?? "")} to the other. Correct the "@@" line.`
    return fail(
      ambiguous(
        source,
        [place, rival].sort((a, b) => a.start - b.start),
        advice,
      ),
    )
  }

  return {
    find(hunk: PatchHunk): Attempt {
      const found = findAnchors(hunk.anchors ?? [], previous?.end ?? 0, previous?.anchors ?? [])
      anchors = found.ok ? found.value : []
      return found.ok ? below(anchors.at(-1), hunk) : fail({ reason: "unsafe", message: found.error })
    },
    /** Whether a line is in the block that the last hunk's anchor opens. */
    isUnderAnchor(line: number): boolean {
      const anchor = anchors.at(-1)
      return anchor !== undefined && anchor <= line && line < blockEnd(anchor)
    },
    /** Records where the hunk that was last looked for went. */
    pass({ hint }: PatchHunk, { line, lineCount }: Extent): void {
      // Lines that went to the end for want of a place say nothing about where the next hunk is.
      if (lineCount === 0 && hint === undefined && anchors.length === 0) return
      previous = { end: line + lineCount, anchors, hint: hint ?? 0, drift: line - (hint ?? line) }
    },
  }
}

/** Finds the hunks of a file in one text, from their anchors, their line numbers and their order. */
import { fail, succeed } from "../../../Outcome.ts"
import { alreadyApplied, ambiguous } from "../../explain/report.ts"
import type { Attempt, Matcher } from "../../locate/attempt.ts"
import type { Source } from "../../source/source.ts"
import { isBlank, type Span } from "../../source/text.ts"
import { excerpt, joinLines, type Line, newSide, oldSide, onlyAdds, onlyLeads, type PatchHunk } from "../model.ts"
import { anchorFinder } from "./anchors.ts"
import { blocksIn } from "./blocks.ts"
import { locate, type Where } from "./locate.ts"
import { orderSettles } from "./order.ts"

/** The lines that a hunk quotes, from 0. */
export interface Extent {
  readonly line: number
  readonly lineCount: number
}

export function extentOf(source: Source, hunk: PatchHunk, [place]: ReadonlyArray<Span>): Extent {
  const [line, last] = [source.lineAt(place?.start ?? 0), source.lineAt(place?.end ?? 0)]
  return { line, lineCount: onlyAdds(hunk) ? 0 : last - line + 1 }
}

const unsafe = (message: string): Attempt => fail({ reason: "unsafe", message })
const placeOf = (found: Attempt): Span | undefined => (found?.ok ? found.value.places[0] : undefined)

/** Hunks are to be asked for in the patch's order. The text ends in a line break. */
export function sequenceIn(source: Source, hunks: ReadonlyArray<PatchHunk>, hosts: ReadonlyArray<Matcher>) {
  const finder = anchorFinder(source.text)
  const blocks = blocksIn(source)
  let anchors: number[] = []
  /** The line after the previous hunk, its anchors' lines, its hint, and how far it was from that hint. */
  let previous: { end: number; anchors: number[]; hint: number; drift: number } | undefined

  function insert(lines: ReadonlyArray<Line>, line = source.starts.length - 1): Attempt {
    const start = source.starts[line]
    if (start === undefined) {
      return unsafe(
        `It adds lines after line ${line}, but the file has ${source.starts.length - 1}. Give it context lines.`,
      )
    }
    const place = { start, end: start }
    const splices = [{ ...place, text: joinLines(newSide(lines)) }]
    return succeed({ places: [place], splices, matcher: "exact", forgiven: [] })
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

  /** Hunks that are out of order, or share a context line, are taken if they fit in one place only. */
  const anywhere = ({ atEnd }: PatchHunk): Where | undefined => (previous?.end ? { choose: "only", atEnd } : undefined)

  function byOrder(hunk: PatchHunk, index: number): Attempt {
    const { lines, atEnd } = hunk
    const found = either(lines, { from: previous?.end, choose: previous ? "first" : "only", atEnd }, anywhere(hunk))
    const isOpen = !previous && found?.ok === false && found.error.reason === "ambiguous"
    return isOpen && settlesFrom(index) ? either(lines, { choose: "first", atEnd }) : found
  }

  /** Asked once, since after a hunk that stays ambiguous the patch has failed anyway. */
  let isOrderTried = false
  function settlesFrom(index: number): boolean {
    if (isOrderTried) return false
    isOrderTried = true
    return orderSettles(source, hunks.slice(index), finder)
  }

  function byNumber(hunk: PatchHunk, nearest: number): Attempt {
    const { lines, atEnd } = hunk
    const from = (hunk.hint ?? 0) < (previous?.hint ?? 0) ? 0 : previous?.end
    const expected = { start: nearest, end: nearest + oldSide(lines).findIndex((text) => !isBlank(text)) + 1 }
    const elsewhere = anywhere(hunk)
    const found = either(lines, { from, choose: { nearest }, atEnd, expected }, elsewhere && { ...elsewhere, expected })
    const place = placeOf(found)
    if (place === undefined) return found
    const isOff =
      Math.abs(source.lineAt(place.start) - nearest) >= Math.min(oldSide(lines).length, newSide(lines).length)
    return (isOff ? madeAlready(hunk, expected) : undefined) ?? contradicted(hunk, place) ?? found
  }

  function byAnchor(hunk: PatchHunk, anchor: number): Attempt {
    const { lines, atEnd } = hunk
    const from = previous?.anchors.includes(anchor) ? Math.max(previous.end, anchor + 1) : anchor + 1
    const expected = { start: from, end: blocks.endOf(anchor) ?? from }
    // The hunk may quote the anchor again as its first line.
    const found = onlyAdds(hunk)
      ? insert(lines, atEnd ? undefined : anchor + 1)
      : either(
          lines,
          { from, choose: "first", atEnd, expected },
          { from: anchor, choose: "first", atEnd, expected: { ...expected, start: anchor } },
        )
    const place = placeOf(found)
    if (place === undefined || (atEnd && onlyAdds(hunk))) return found

    const line = onlyAdds(hunk) ? anchor : source.lineAt(place.start)
    const end = blocks.endAbove(anchor, line)
    const made = end === undefined ? undefined : madeAlready(hunk, { start: anchor, end })
    const left = made ? undefined : anchorLeft(hunk.anchors ?? [], line)
    if (left === undefined) return made ?? found
    const hasContext = lines.some(({ kind, text }) => kind === "keep" && !isBlank(text))
    if (hasContext && locate(source, lines, { choose: "only", atEnd }, hosts)?.ok) return found
    return unsafe(
      `It does not fit in the block of ${excerpt(left)}, only further down, at line ${line + 1}. ` +
        'Correct the hunk or its "@@" line.',
    )
  }

  /** The anchor whose block does not hold a line. Of several lines that an anchor names, the nearest counts. */
  function anchorLeft(names: ReadonlyArray<string>, line: number): string | undefined {
    let inner = line + 1
    return names.findLast((name) => {
      inner = finder.lastUpTo(name, inner - 1) ?? 0
      return (blocks.endOf(inner) ?? Infinity) <= line
    })
  }

  /** The first place where the lines fit, among those that start on the given lines. */
  function fitWithin(lines: ReadonlyArray<Line>, { start, end }: Span): Span | undefined {
    return placeOf(locate(source, lines, { from: start, before: end, choose: "first" }, []))
  }

  /** A refusal, if the hunk's result stands on the lines that the patch points to, as when it is sent twice. */
  function madeAlready(hunk: PatchHunk, lines: Span): Attempt {
    const result = newSide(hunk.lines).map((text): Line => ({ kind: "keep", text }))
    const made = onlyLeads(hunk) || result.every(({ text }) => isBlank(text)) ? undefined : fitWithin(result, lines)
    return made && fail(alreadyApplied(source, made))
  }

  /** A refusal, if line numbers lead to one place and the function that the hunk names holds another that fits. */
  function contradicted({ heading, lines }: PatchHunk, place: Span): Attempt {
    const named = heading === undefined ? undefined : finder.find([heading], Infinity, [])
    const [start] = named?.ok ? named.value : []
    const end = start === undefined ? undefined : blocks.endOf(start)
    const line = source.lineAt(place.start)
    if (start === undefined || end === undefined || (start <= line && line <= end)) return undefined
    const rival = fitWithin(lines, { start, end })
    if (rival === undefined) return undefined
    const advice = `The line numbers point to one, and ${excerpt(heading ?? "")} to the other. Correct the "@@" line.`
    const places = [place, rival].sort((a, b) => a.start - b.start)
    return fail(ambiguous(source, places, advice))
  }

  return {
    find(hunk: PatchHunk, index: number): Attempt {
      const found = finder.find(hunk.anchors ?? [], previous?.end ?? 0, previous?.anchors ?? [])
      anchors = found.ok ? found.value : []
      if (!found.ok) return unsafe(found.error)
      const anchor = anchors.at(-1)
      if (anchor !== undefined) return byAnchor(hunk, anchor)
      const nearest = hunk.hint === undefined ? undefined : Math.max(0, hunk.hint + (previous?.drift ?? 0))
      if (onlyAdds(hunk)) return insert(hunk.lines, hunk.atEnd ? undefined : nearest)
      if (hunk.standalone) return either(hunk.lines, { choose: "only" })
      return nearest === undefined ? byOrder(hunk, index) : byNumber(hunk, nearest)
    },
    /** Records where the hunk that was last looked for went. */
    pass({ hint }: PatchHunk, { line, lineCount }: Extent): void {
      // Lines that went to the end for want of a place say nothing about where the next hunk is.
      if (lineCount === 0 && hint === undefined && anchors.length === 0) return
      previous = { end: line + lineCount, anchors, hint: hint ?? 0, drift: line - (hint ?? line) }
    },
  }
}

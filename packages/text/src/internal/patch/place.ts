/** Decides where each hunk of a file goes, from its anchors, its line numbers and the hunk before it. */
import type * as Edit from "../../Edit.ts"
import * as Hunk from "../../Hunk.ts"
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import { lineStarts } from "../lines.ts"
import { anchorFinder } from "./anchors.ts"
import { joinLines, newSide, type PatchHunk } from "./model.ts"

type Where = Parameters<ReturnType<typeof Hunk.locator>["place"]>[1]

/** A hunk's lines as they would be in LF text without a BOM. */
function asLf({ lines }: PatchHunk): Hunk.Line[] {
  return lines.map(({ kind, text }) => {
    let end = text.length
    while (text[end - 1] === "\r") end--
    return { kind, text: text.slice(0, end) }
  })
}

/** Places the hunks of one file, which are to be given in the patch's order. `text` ends in a line break. */
export function placer(text: string, options: Edit.Options): (hunk: PatchHunk) => Outcome<Hunk.Place, string> {
  const locator = Hunk.locator(text, options)
  const findAnchors = anchorFinder(text)
  let starts: number[] | undefined
  /** The line after the previous hunk, its anchors' lines, its hint, and how far it was from that hint. */
  let previous: { end: number; anchors: number[]; hint: number; drift: number } | undefined

  function insert(lines: Hunk.Line[], sought: number | undefined): Outcome<Hunk.Place, string> {
    const line = sought ?? (starts ??= lineStarts(text)).length - 1
    const start = (starts ??= lineStarts(text))[line]
    if (start === undefined) {
      return fail(`It adds lines after line ${line}, but the file has ${starts.length - 1}. Give it context lines.`)
    }
    const splices = [{ start, end: start, text: joinLines(newSide(lines)) }]
    return succeed({ line, lineCount: 0, splices, matcher: "exact", forgiven: [] })
  }

  /** Looks where the hunk should be, then where else it could be. An exact fit there beats a loose one here. */
  function locate(lines: Hunk.Line[], where: Where, otherwise?: Where): Outcome<Hunk.Place, string> {
    const first = locator.place(lines, where)
    if (otherwise !== undefined && (first.ok ? first.value.forgiven.length > 0 : first.error.reason === "no-match")) {
      const second = locator.place(lines, otherwise)
      if (second.ok && (!first.ok || second.value.forgiven.length === 0)) return second
    }
    return first.ok ? first : fail(first.error.message)
  }

  function find(hunk: PatchHunk, anchor: number | undefined): Outcome<Hunk.Place, string> {
    const lines = withoutBom(asLf(hunk))
    const atEnd = hunk.atEnd ?? false
    const cursor = previous?.end ?? 0
    const nearest = hunk.hint === undefined ? undefined : Math.max(0, hunk.hint + (previous?.drift ?? 0))
    if (lines.every(({ kind }) => kind === "add")) {
      return insert(lines, atEnd ? undefined : anchor === undefined ? nearest : anchor + 1)
    }
    if (hunk.standalone) return locate(lines, { choose: "only" })
    if (anchor !== undefined) {
      const from = previous?.anchors.includes(anchor) ? Math.max(cursor, anchor + 1) : anchor + 1
      // The hunk may quote the anchor again as its first line.
      return locate(lines, { from, choose: "first", atEnd }, { from: anchor, choose: "first", atEnd })
    }
    // Hunks that are out of order, or share a context line, are taken if they fit in one place only.
    const anywhere = cursor > 0 ? { choose: "only" as const, atEnd } : undefined
    if (nearest === undefined)
      return locate(lines, { from: cursor, choose: previous ? "first" : "only", atEnd }, anywhere)
    const goesBack = (hunk.hint ?? 0) < (previous?.hint ?? 0)
    return locate(lines, { from: goesBack ? 0 : cursor, choose: { nearest }, atEnd }, anywhere)
  }

  return (hunk) => {
    const anchors = findAnchors(hunk.anchors ?? [], previous?.end ?? 0, previous?.anchors ?? [])
    if (!anchors.ok) return anchors
    const place = find(hunk, anchors.value.at(-1))
    if (!place.ok) return place
    const { line, lineCount } = place.value
    // Lines that went to the end for want of a place say nothing about where the next hunk is.
    if (lineCount > 0 || hunk.hint !== undefined || anchors.value.length > 0) {
      previous = {
        end: line + lineCount,
        anchors: anchors.value,
        hint: hunk.hint ?? 0,
        drift: line - (hunk.hint ?? line),
      }
    }
    return place
  }
}

/** A BOM on the first line of either side belongs to the file, not to the line. */
function withoutBom(lines: Hunk.Line[]): Hunk.Line[] {
  const firsts = [lines.findIndex(({ kind }) => kind !== "add"), lines.findIndex(({ kind }) => kind !== "remove")]
  return lines.map((line, at) => (firsts.includes(at) ? { ...line, text: line.text.replace(/^\uFEFF/, "") } : line))
}

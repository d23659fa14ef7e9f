/** One hunk of a unified diff. Its counts say where it ends if they add up; otherwise the look of its lines does. */
import { succeed } from "../../../Outcome.ts"
import {
  excerpt,
  hunkHeader,
  hunkLine,
  type Line,
  malformed,
  newSide,
  oldSide,
  type Parsed,
  type PatchHunk,
} from "../model.ts"
import { isFence, startsFileNames } from "./source.ts"

type Lines = ReadonlyArray<string>

export interface ReadHunk {
  readonly hunk: PatchHunk
  /** The index of the first line after it. */
  readonly next: number
  /** How many more lines its counts promise on each side. */
  readonly missing: { readonly old: number; readonly now: number }
}

/** `git format-patch` signs a mail with "-- " and a version. */
export const startsSignature = (lines: Lines, at: number): boolean =>
  lines[at] === "-- " && /^[^ @\\+-]/.test(lines[at + 1] ?? "") && (lines[at + 2] ?? "") === ""

/** Lines that start like those of a hunk, yet are not: a removed "-- x" above an added "++ y" has no `@@` below. */
const leavesHunk = (lines: Lines, at: number): boolean =>
  (startsFileNames(lines, at) && lines[at + 2]?.startsWith("@@") === true) || startsSignature(lines, at)

const isHunkLine = (text: string | undefined): boolean => text !== undefined && /^(?:[ +-]|\\ |$)/.test(text)

/** What may stand right below a hunk: a header, a fence, or the end of a here-document. */
const isBoundary = (text: string): boolean =>
  isFence(text) || /^(?:@@|diff |Index: |Only in |Binary files |commit |From |\*\*\* End|[A-Z_]+$)/.test(text)

function endByCounts(lines: Lines, start: number, counts: ReadHunk["missing"], isGit: boolean): number | undefined {
  let { old, now } = counts
  let at = start
  for (; old > 0 || now > 0 || lines[at]?.startsWith("\\ "); at++) {
    // In git's diffs the next file starts with `diff --git`, so nothing inside the counts can be a header.
    if (!isHunkLine(lines[at]) || (!isGit && leavesHunk(lines, at))) return undefined
    const kind = hunkLine(lines[at] ?? "")?.kind
    if (kind === "keep" || kind === "remove") old--
    if (kind === "keep" || kind === "add") now--
  }
  return old === 0 && now === 0 ? at : undefined
}

function endByLook(lines: Lines, start: number): number {
  let end = start
  for (let at = start; isHunkLine(lines[at]) && !leavesHunk(lines, at); at++) if (lines[at] !== "") end = at + 1
  return end
}

/** Added lines that a blank line parts from a complete hunk may be a list in prose, and no file could tell. */
const mayBeProse = (rest: Lines): boolean => rest[0] === "" && rest.every((text) => text === "" || text.startsWith("+"))

/** Reads the hunk whose `@@` line, or stack of them, is at `start`. */
export function readHunk(lines: Lines, start: number, isGit: boolean): Parsed<ReadHunk> {
  let first = start + 1
  const { hint, counts } = hunkHeader(lines[start] ?? "")
  while (counts === undefined && lines[first]?.startsWith("@@")) first++
  const anchors = lines.slice(start, first).flatMap((text) => hunkHeader(text).anchor ?? [])
  const promised = counts === undefined ? undefined : endByCounts(lines, first, counts, isGit)
  const surplus = promised === undefined ? [] : lines.slice(promised, endByLook(lines, promised))
  if (promised !== undefined && mayBeProse(surplus)) {
    const problem = "the hunk's counts end here, yet added lines follow. Correct the counts, or leave those lines out."
    return malformed(promised + 1, problem)
  }
  const counted = surplus.length === 0 ? promised : undefined
  const next = counted ?? endByLook(lines, first)
  const below = lines[next] ?? ""
  if (counted === undefined && !isHunkLine(below) && !isBoundary(below)) {
    return malformed(next + 1, `a line of a hunk starts with " ", "-" or "+", but found ${excerpt(below)}.`)
  }

  const content: Line[] = []
  let finalNewline: PatchHunk["finalNewline"]
  for (const text of lines.slice(first, next)) {
    const parsed = hunkLine(text)
    if (parsed !== undefined) {
      content.push(parsed)
      continue
    }
    const marked = content.at(-1)?.kind
    const { before, after } = finalNewline ?? { before: true, after: true }
    finalNewline = { before: before && marked === "add", after: after && marked === "remove" }
  }
  if (content.length === 0)
    return malformed(start + 1, "the hunk is empty, so the patch may be cut off. Send it whole.")
  const heading = hint === undefined ? undefined : /^@@[^@]*@@ +(\S.*)/.exec(lines[start] ?? "")?.[1]
  const [old, now] = [oldSide(content).length, newSide(content).length]
  return succeed({
    hunk: { line: start + 1, lines: content, anchors, hint, heading, finalNewline, atEnd: finalNewline !== undefined },
    next,
    missing: { old: (counts?.old ?? old) - old, now: (counts?.now ?? now) - now },
  })
}

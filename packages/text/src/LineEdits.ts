/** Replacing lines by their numbers in a version of a file that may no longer be the current one. */
import * as Diff from "./Diff.ts"
import { Version } from "./internal/track/follow.ts"
import { hasLeftItsHeading, keepsItsHeadings } from "./internal/track/heading.ts"
import { languageOf } from "./internal/lexical/languages.ts"
import { hasLeadIn, hasTwin } from "./internal/track/leadIn.ts"
import { Source } from "./internal/source/source.ts"
import { closed, fitEnd } from "./internal/file/openEnd.ts"
import { lineStarts, splitLines } from "./internal/lines.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"
import { type Splice, toLf } from "./TextFile.ts"

/**
 * Replaces the lines `start` to `end`, from 1 and inclusive; with `end = start - 1` it inserts before `start`.
 * An empty `text` deletes the lines. Its last line break is optional.
 */
export interface LineEdit {
  readonly start: number
  readonly end: number
  readonly text: string
}

/** The ranges make no sense in the named version, or their lines cannot be found in the current one. */
export interface Refusal {
  readonly reason: "invalid" | "moved"
  readonly message: string
}

const describe = ({ start, end }: LineEdit): string =>
  end < start ? `the insertion before line ${start}` : start === end ? `line ${start}` : `lines ${start}-${end}`

/**
 * The splices into `current` that make the edits, whose numbers all refer to `named`. Both texts are LF. The file's
 * `path` only tells its language.
 */
export function plan(
  named: string,
  current: string,
  edits: ReadonlyArray<LineEdit>,
  path = "",
): Outcome<Splice[], Refusal> {
  const namedStarts = lineStarts(closed(named))
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end)
  const problem = firstProblem(sorted, namedStarts.length - 1)
  if (problem !== undefined) return fail({ reason: "invalid", message: problem })

  const starts = named === current ? namedStarts : lineStarts(closed(current))
  const follow = follower(closed(named), closed(current), path)
  const splices: Splice[] = []
  for (const edit of sorted) {
    const shift = follow(edit)
    if (shift === undefined) {
      const message = `The change reaches ${describe(edit)}. Read it again for current numbers.`
      return fail({ reason: "moved", message })
    }
    splices.push({
      start: starts[edit.start - 1 + shift] ?? current.length,
      end: starts[edit.end + shift] ?? current.length,
      text: closed(toLf(edit.text)),
    })
  }
  return succeed(fitEnd(current, splices))
}

function firstProblem(sorted: ReadonlyArray<LineEdit>, lineCount: number): string | undefined {
  if (sorted.length === 0) return "There are no edits. Give at least one."
  for (const [at, edit] of sorted.entries()) {
    const { start, end } = edit
    const previous = sorted[at - 1]
    if (!Number.isInteger(start) || !Number.isInteger(end) || start < 1 || end < start - 1) {
      return `Start ${start} and end ${end} are not a range. Lines count from 1; to insert, set end to start - 1.`
    }
    if (end > lineCount) {
      return (
        `That version ends at line ${lineCount}, so it has no line ${end}. ` +
        `To add lines at the end, use start ${lineCount + 1} and end ${lineCount}.`
      )
    }
    if (previous !== undefined && start <= previous.end) {
      return `The edits of ${describe(previous)} and ${describe(edit)} overlap. Make them one edit.`
    }
  }
  return undefined
}

/** How far each range, asked for in rising order, has moved; nothing if its lines changed or its place is in doubt. */
function follower(named: string, current: string, path: string): (edit: LineEdit) => number | undefined {
  if (named === current) return () => 0
  // Among repeated lines a diff has to choose which one was added or removed. Read from the bottom, it chooses the
  // other way, so a range is followed only where both readings agree.
  const lineCount = lineStarts(named).length - 1
  const upsideDown = (text: string) => splitLines(text).reverse().join("")
  const mirrored = Diff.regions(upsideDown(named), upsideDown(current))
    .map((region) => ({ ...region, oldStart: lineCount + 2 - region.oldStart - region.oldLines }))
    .reverse()
  const fromTop = shifter(Diff.regions(named, current))
  const fromBottom = shifter(mirrored)
  const isSamePlace = placeChecker(new Version(named, new Source(current, languageOf(path)), true))
  return (edit) => {
    const shift = fromTop(edit)
    return shift === fromBottom(edit) && shift !== undefined && isSamePlace(edit, shift) ? shift : undefined
  }
}

/** Looking for a twin reads the whole file. */
const rangesDoubted = 2000

/** Once blocks with equal lines have been moved or replaced, a diff pairs a line with its twin in another block. */
function placeChecker(version: Version): (edit: LineEdit, shift: number) => boolean {
  // An insertion is known by the line above it.
  const spanIn = (source: Source, start: number, end: number) => ({
    start: source.span(Math.min(start, end) - 1).start,
    end: source.span(end - 1).end,
  })
  let doubted = 0
  return ({ start, end }, shift) => {
    if (end === 0 || end + shift === 0) return true
    const view = { version, span: spanIn(version.source, start, end), splices: [] }
    const place = spanIn(version.current, start + shift, end + shift)
    if (hasLeftItsHeading(view, place)) return false
    return hasLeadIn(view, place) || (doubted++ < rangesDoubted && (!hasTwin(view) || keepsItsHeadings(view, place)))
  }
}

function shifter(regions: ReadonlyArray<Diff.Region>): (edit: LineEdit) => number | undefined {
  let next = 0
  let shift = 0
  return ({ start, end }) => {
    for (let region = regions[next]; region !== undefined; region = regions[++next]) {
      // Someone else's lines at the very place of an insertion leave open which come first.
      if (end < start && region.oldLines === 0 && region.oldStart === start) return undefined
      if (region.oldStart + region.oldLines > start) return region.oldStart > end ? shift : undefined
      shift += region.newLines - region.oldLines
    }
    return shift
  }
}

/** Replacing lines by their numbers in a version of a file that may no longer be the current one. @unstable */
import { closed, fitEnd } from "./internal/file/openEnd.ts"
import { languageOf } from "./internal/lexical/languages.ts"
import { lineStarts } from "./internal/lines.ts"
import { Source } from "./internal/source/source.ts"
import { follow, followWithNeighbours } from "./internal/track/follow.ts"
import { withNeighbours } from "./internal/track/lineRange.ts"
import { Version } from "./internal/track/version.ts"
import { landFrom } from "./internal/track/views.ts"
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

  const splicesOf = follower(closed(named), closed(current), path)
  const planned: Array<Splice & { readonly edit: LineEdit }> = []
  for (const edit of sorted) {
    const [start = 0, end = 0] = [namedStarts[edit.start - 1], namedStarts[edit.end]]
    const splices = splicesOf({ start, end, text: closed(toLf(edit.text)) })
    if (splices === undefined) return moved(edit)
    for (const splice of splices) planned.push({ ...splice, edit })
  }
  // Lines may have changed places since, or have been joined.
  planned.sort((a, b) => a.start - b.start || a.end - b.end)
  const clash = planned.find(({ start }, at) => start < (planned[at - 1]?.end ?? 0))
  const splices = planned.map(({ start, end, text }) => ({ start, end, text }))
  return clash ? moved(clash.edit) : succeed(fitEnd(current, splices))
}

const moved = (edit: LineEdit): Outcome<never, Refusal> =>
  fail({ reason: "moved", message: `The change reaches ${describe(edit)}. Read it again for current numbers.` })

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

/** The splices that make an edit of `named` in `current`, if its lines are still there. Both end in a line break. */
function follower(named: string, current: string, path: string): (splice: Splice) => ReadonlyArray<Splice> | undefined {
  if (named === current) return (splice) => [splice]
  const version = new Version(named, new Source(current, languageOf(path, current)))
  return (splice) => {
    // An insertion is known by the lines on both sides of it.
    const span = splice.start === splice.end ? withNeighbours(version.source, splice) : splice
    const followed = splice.start === splice.end ? followWithNeighbours(version, splice) : follow(version, span)
    const landed = landFrom({ version, span, splices: [splice] }, undefined, { followed })
    return landed.ok ? landed.value.splices : undefined
  }
}

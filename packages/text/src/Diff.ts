/** Line diffs. Only the stretch between the first and the last difference is split into lines. */
import { briefRows } from "./internal/diff/brief.ts"
import { changedRuns, type ChangedRun } from "./internal/diff/changedRuns.ts"
import { commonEnds } from "./internal/diff/commonEnds.ts"
import { quote } from "./internal/gitName.ts"
import { countBreaks, endOfLine, splitLines, startOfLine, withoutBreak } from "./internal/lines.ts"

/** Lines of the old text and those that replace them. Numbers are from 1; an empty side starts at the line after it. */
export interface Region {
  readonly oldStart: number
  readonly oldLines: number
  readonly newStart: number
  readonly newLines: number
}

/** Nearby changes with their context. Each line starts with " ", "-" or "+", or is the "\ No newline" mark. */
export interface Hunk extends Region {
  readonly lines: ReadonlyArray<string>
}

/** The changed stretch of both texts with `context` lines around it, and how many lines lie above that. */
function compare(before: string, after: string, context: number) {
  const { head, tail } = commonEnds(before, after)
  const startsLine = (text: string) => text.length === tail || text[text.length - tail - 1] === "\n"
  let start = startOfLine(before, head)
  let end = startsLine(before) && startsLine(after) ? before.length - tail : endOfLine(before, before.length - tail)
  const [coreStart, coreEnd] = [start, end]
  for (let line = 0; line < context && (start > 0 || end < before.length); line++) {
    start = startOfLine(before, start - 1)
    end = endOfLine(before, end)
  }
  const olds = splitLines(before.slice(start, end))
  const news = splitLines(after.slice(start, end + after.length - before.length))
  const lead = countBreaks(before.slice(start, coreStart))
  // Most changes are within one line, and then there is nothing to align.
  const isOneLine = olds.length === news.length && coreEnd > coreStart && endOfLine(before, coreStart) === coreEnd
  const runs = isOneLine
    ? [{ oldStart: lead, oldEnd: lead + 1, newStart: lead, newEnd: lead + 1 }]
    : changedRuns(olds, news)
  return { olds, news, runs, above: countBreaks(before.slice(0, start)) }
}

const regionOf = (run: ChangedRun, above: number): Region => ({
  oldStart: above + run.oldStart + 1,
  oldLines: run.oldEnd - run.oldStart,
  newStart: above + run.newStart + 1,
  newLines: run.newEnd - run.newStart,
})

/** The runs of changed lines, without context. */
export function regions(before: string, after: string): Region[] {
  if (before === after) return []
  const { runs, above } = compare(before, after, 0)
  return runs.map((run) => regionOf(run, above))
}

/** The hunks that turn `before` into `after`, with three lines of context unless told otherwise. */
export function hunks(before: string, after: string, options: { readonly context?: number | undefined } = {}): Hunk[] {
  if (before === after) return []
  const { context = 3 } = options
  const { olds, news, runs, above } = compare(before, after, context)
  const found: Hunk[] = []
  let lines: string[] = []
  const show = (sign: string, shown: string[]) => {
    for (const line of shown) {
      lines.push(sign + withoutBreak(line))
      if (!line.endsWith("\n")) lines.push("\\ No newline at end of file")
    }
  }
  let opening: { oldStart: number; newStart: number } | undefined
  for (const [at, run] of runs.entries()) {
    if (opening === undefined) {
      const lead = Math.min(context, run.oldStart)
      opening = { oldStart: run.oldStart - lead, newStart: run.newStart - lead }
      show(" ", olds.slice(opening.oldStart, run.oldStart))
    }
    show("-", olds.slice(run.oldStart, run.oldEnd))
    show("+", news.slice(run.newStart, run.newEnd))
    const next = runs[at + 1]
    const goesOn = next !== undefined && next.oldStart - run.oldEnd <= 2 * context
    const trail = olds.slice(run.oldEnd, goesOn ? next.oldStart : run.oldEnd + context)
    show(" ", trail)
    if (goesOn) continue
    found.push({
      oldStart: above + opening.oldStart + 1,
      oldLines: run.oldEnd + trail.length - opening.oldStart,
      newStart: above + opening.newStart + 1,
      newLines: run.newEnd + trail.length - opening.newStart,
      lines,
    })
    lines = []
    opening = undefined
  }
  return found
}

/** How many lines the hunks add and remove. */
export function count(hunks: ReadonlyArray<Hunk>): { added: number; removed: number } {
  const total = { added: 0, removed: 0 }
  for (const { lines } of hunks) {
    for (const line of lines) {
      if (line.startsWith("+")) total.added++
      else if (line.startsWith("-")) total.removed++
    }
  }
  return total
}

/** A unified diff that git can apply. A side without a name is a file that does not exist. */
export function unified(
  hunks: ReadonlyArray<Hunk>,
  names: { readonly from: string | undefined; readonly to: string | undefined },
): string {
  const name = (prefix: string, path: string | undefined) => (path === undefined ? "/dev/null" : quote(prefix + path))
  const range = (start: number, lines: number) =>
    lines === 1 ? `${start}` : `${lines === 0 ? start - 1 : start},${lines}`
  const body = hunks.map(
    (hunk) =>
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n${hunk.lines.join("\n")}\n`,
  )
  return `--- ${name("a/", names.from)}\n+++ ${name("b/", names.to)}\n${body.join("")}`
}

/**
 * A diff for a model, of at most `limits.lines` lines and then a count of what was left out. Kept and added lines
 * carry their new numbers, and a line longer than `limits.columns` is cut around its change.
 */
export function brief(
  hunks: ReadonlyArray<Hunk>,
  limits: { readonly lines: number; readonly columns: number },
): string {
  const parts: string[] = []
  let room = limits.lines
  let leftOut = 0
  for (const { lines, newStart } of hunks) {
    const rows = room > 0 ? briefRows(lines, newStart, room, limits.columns) : []
    if (rows.length > 0) parts.push(rows.join("\n"))
    room -= rows.length + 1
    leftOut += lines.length - rows.length
  }
  const shown = parts.join("\n…\n")
  return leftOut === 0 ? shown : `${shown}\n… ${leftOut} more ${leftOut === 1 ? "line" : "lines"} of diff not shown`
}

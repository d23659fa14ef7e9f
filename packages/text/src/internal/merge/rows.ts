/** Lists the lines that take the place of a match: those that were sent, and those that the quote left out. */
import { type Run, runsOf } from "../source/align.ts"
import type { LineEdit } from "../source/change.ts"
import { indentOf, isBlank } from "../source/text.ts"
import type { Depth } from "./indentation.ts"
import type { Counterpart, Site } from "./site.ts"

export interface Row {
  /** Which line of the new text it is. One that the quote left out has no number. */
  readonly index?: number
  readonly sent: string
  /** The quoted line that it repeats or alters. */
  readonly counterpart?: Counterpart | undefined
  /** For a new line, the quoted lines that its run takes the place of. */
  readonly replaced?: ReadonlyArray<Depth>
  /** A blank line of both texts that the file does not have. */
  readonly isMadeUp?: boolean
}

export function rowsOf(change: LineEdit, site: Site): Array<Row> {
  const { before, after, origins } = change
  let isBelowNew = false
  return [...runsOf(origins, before.length)].flatMap((run) => {
    const replaced = before
      .slice(run.before.start, run.before.end)
      .flatMap((_, step) => site.counterparts.get(run.before.start + step) ?? [])
    const fresh = after
      .slice(run.after.start, run.after.end)
      .map((sent, step) => ({ index: run.after.start + step, sent, replaced }))
    const rows = amongSkipped(fresh, run, change, site)
    const [index, counterpart] = [run.after.end, site.counterparts.get(run.before.end)]
    const sent = after[index]
    if (sent === undefined) return rows
    // Right below new lines, a blank one is new too, whatever it was paired with.
    isBelowNew = !counterpart && (isBelowNew || fresh.length > 0)
    const isMadeUp = !counterpart && (!isBelowNew || index === after.length - 1)
    return [...rows, { index, sent, counterpart, isMadeUp }]
  })
}

/** Puts the lines that the quote left out back around the lines that a run adds. */
function amongSkipped(fresh: ReadonlyArray<Row>, run: Run, change: LineEdit, site: Site): ReadonlyArray<Row> {
  const skippedAt = (index: number) => (site.counterparts.get(index)?.skipped ?? []).map((sent) => ({ sent }))
  const [above, below] = [skippedAt(run.before.start), skippedAt(run.before.end)]
  if (run.before.start < run.before.end) {
    return fresh.length === 0 && below.length > 0 ? below : [...above, ...fresh, ...below]
  }
  if (below.length === 0 || fresh.length === 0) return [...fresh, ...below]

  // Blank lines that the edit adds where the file has some already are the same ones, as far as those go.
  const isFilled = ({ sent }: Row) => !isBlank(sent)
  const [first, end] = [fresh.findIndex(isFilled), fresh.findLastIndex(isFilled) + 1]
  if (end < fresh.length) return [...fresh.slice(0, end), ...below, ...fresh.slice(end + below.length)]
  if (first > 0) return [...below, ...fresh.slice(Math.min(first, below.length))]

  const [previous, next] = [run.before.start - 1, run.before.end]
  const isLevelWith = (index: number) =>
    indentOf(change.before[index] ?? "") === indentOf(change.after[run.after.start] ?? "")
  const belongsBelow =
    isLevelWith(next) && (!isLevelWith(previous) || (change.kept.has(previous) && !change.kept.has(next)))
  return belongsBelow ? [...below, ...fresh] : [...fresh, ...below]
}

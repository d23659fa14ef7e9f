/** An edit as a change to carry over: which quoted lines stay, which are altered, and which go. */
import { align, runsOf } from "./align.ts"
import { isBlank, overlapOf, pairsOf } from "./text.ts"

/** Both texts are split at line breaks, so an empty first or last line pins the quote to the edge of a line. */
export interface LineEdit {
  readonly before: ReadonlyArray<string>
  readonly after: ReadonlyArray<string>
  /** For each line of `after`, the line of `before` that it repeats or alters. */
  readonly origins: ReadonlyArray<number | undefined>
  /** The lines of `before` that are repeated as they are. */
  readonly kept: ReadonlySet<number>
  /** The lines of `before` that are not blank. */
  readonly filled: ReadonlyArray<number>
  /** Whether the quote is known to start where a line starts. */
  readonly startsLine: boolean
}

const lookAhead = 12
const alike = 0.5

export function changeOf(oldText: string, newText: string, startsLine = false): LineEdit {
  const [before, after] = [oldText.split("\n"), newText.split("\n")]
  return changeOfLines(before, after, align(withEdges(before), withEdges(after)), startsLine)
}

/** The empty text before a first line break or after a last one is no blank line, and must not be paired with one. */
const withEdges = (lines: ReadonlyArray<string>) =>
  lines.map((line, index) => (line !== "" ? line : index === lines.length - 1 ? "\nend" : index === 0 ? "\nstart" : ""))

/** `repeats` gives, for each line of `after`, the line of `before` that it repeats. */
export function changeOfLines(
  before: ReadonlyArray<string>,
  after: ReadonlyArray<string>,
  repeats: ReadonlyArray<number | undefined>,
  startsLine: boolean,
): LineEdit {
  let origins: ReadonlyArray<number | undefined> | undefined
  return {
    before,
    after,
    get origins() {
      return (origins ??= withAltered(before, after, repeats))
    },
    kept: new Set(repeats.filter((origin) => origin !== undefined)),
    filled: [...before.keys()].filter((index) => !isBlank(before[index] ?? "")),
    startsLine: startsLine || isBlank(before[0] ?? ""),
  }
}

/** Pairs each removed line with the added line that most resembles it, so that what they share can be kept. */
function withAltered(
  before: ReadonlyArray<string>,
  after: ReadonlyArray<string>,
  repeats: ReadonlyArray<number | undefined>,
): ReadonlyArray<number | undefined> {
  const origins = [...repeats]
  for (const run of runsOf(repeats, before.length)) {
    const [removed, added] = [
      before.slice(run.before.start, run.before.end),
      after.slice(run.after.start, run.after.end),
    ]
    if (removed.length === 0 || added.length === 0) continue
    if (removed.length === 1 && added.length === 1) {
      if (![...removed, ...added].some(isBlank)) origins[run.after.start] = run.before.start
      continue
    }
    const candidates = added.map((line) => (isBlank(line) ? undefined : pairsOf(line)))
    let next = 0
    for (const [step, line] of removed.entries()) {
      if (isBlank(line)) continue
      const pairs = pairsOf(line)
      const scores = candidates.slice(next, next + lookAhead).map((other) => (other ? overlapOf(pairs, other) : 0))
      const best = Math.max(...scores)
      if (best < alike) continue
      next += scores.indexOf(best)
      origins[run.after.start + next++] = run.before.start + step
    }
  }
  return origins
}

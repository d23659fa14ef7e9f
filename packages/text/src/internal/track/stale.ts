/** Carries a change from the version that the model saw to a file that has since been laid out anew. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { splicesFor } from "../source/align.ts"
import type { Version } from "./follow.ts"
import { Passage } from "./passage.ts"
import { relayouts } from "./relayout.ts"
import type { Source } from "../source/source.ts"
import { sharedEnd, sharedStart, type Span, take } from "../source/text.ts"

/** A place in an earlier version, and what the edit does to that version. */
export interface View {
  readonly version: Version
  readonly span: Span
  readonly splices: ReadonlyArray<Splice>
}

interface Carried {
  readonly places: readonly [Span]
  readonly splices: ReadonlyArray<Splice>
}

/** Only minified text has this much around the lines that an edit quotes. */
const longestPassage = 500_000

/** The run of tokens that an edit replaces, with its place in the current text if it is still there just once. */
function runOf(view: View) {
  const { source: earlier, current: source } = view.version
  const quoted = linesOf(earlier, view.span)
  const place = view.version.forward(quoted)
  const [then, now] = [surroundings(earlier, quoted), surroundings(source, place)]
  if (Math.max(then.end - then.start, now.end - now.start) > longestPassage) return undefined
  const seen = new Passage(earlier.slice(then), source.language)
  const edited = new Passage(spliced(earlier, view.splices, then), source.language)
  const current = new Passage(source.slice(now), source.language)

  // The edit can give a token outside the quote another meaning, so the run covers every key that differs.
  const lines = seen.within(shift(quoted, -then.start))
  const start = Math.min(lines.start, sharedStart(seen.keys, edited.keys))
  const tail = Math.min(seen.keys.length - lines.end, sharedEnd(seen.keys, edited.keys, start))
  const before = seen.keys.slice(start, seen.keys.length - tail)
  const after = edited.keys.slice(start, edited.keys.length - tail)

  const near = current.within(shift(place, -now.start))
  const [at, twin] = take(current.find(before, near), 2)
  const isPlaced = twin === undefined && before.length > 0
  return { seen, edited, current, now, near, start, before, after, at: isPlaced ? at : undefined }
}

const withRun = (keys: ReadonlyArray<string>, at: number, removed: number, added: ReadonlyArray<string>) =>
  [...keys.slice(0, at), ...added, ...keys.slice(at + removed)].join("\0")

/** Whether the seen lines are only laid out anew, but so that these splices would not do what the edit did to them. */
export function changesSense(view: View, splices: ReadonlyArray<Splice>): boolean {
  const run = runOf(view)
  if (run?.at === undefined) return false
  const { current, now, at, before, after } = run
  if (splices.some(({ start, end }) => start < now.start || end > now.end)) return false
  const source = view.version.current
  const result = new Passage(spliced(source, splices, now), source.language)
  return result.keys.join("\0") !== withRun(current.keys, at, before.length, after)
}

export function carryOver(view: View): Outcome<Carried, "changed" | "applied"> {
  const run = runOf(view)
  if (run === undefined) return fail("changed")
  const { seen, edited, current, now, near, start, before, after, at } = run
  const isApplied = take(current.find(after, near), 1).length > 0
  if (isApplied && after.length >= before.length && after.join("\0") !== before.join("\0")) return fail("applied")
  if (at === undefined) return fail("changed")

  // Code that has joined the quoted lines at either end changes their meaning.
  const holds = (gap: number, neighbour: number) => {
    // No formatter joins the lines of a comment.
    const isJoined = seen.gap(start + gap).includes("\n") && current.tokens[at + gap - 1]?.isCode === false
    const isSame = current.keys[at + neighbour] === seen.keys[start + neighbour]
    return current.gap(at + gap).includes("\n") || (isSame && !isJoined)
  }
  if (!holds(0, -1) || !holds(before.length, before.length)) return fail("changed")

  // A result is used only if it reads, token for token, as the edit of the seen version does.
  const expected = withRun(current.keys, at, before.length, after)
  for (const text of relayouts({ seen, edited, current, start, at, removed: before.length, added: after.length })) {
    if (text === current.text) return fail("applied")
    if (new Passage(text, view.version.current.language).keys.join("\0") !== expected) continue
    const span = { start: current.gapSpan(at).end, end: current.gapSpan(at + before.length).start }
    return succeed({ places: [shift(span, now.start)], splices: splicesFor(current.text, text, now.start) })
  }
  return fail("changed")
}

const shift = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by })

const linesOf = (source: Source, { start, end }: Span): Span => ({
  start: source.span(source.lineAt(source.text[start] === "\n" ? start + 1 : start)).start,
  end: source.span(source.lineAt(end - 1)).end,
})

const margin = 500
const reach = 6000

/**
 * Widens a span to whole top-level statements, so that brackets and indentation can be read without the rest. In a
 * very long one, any line that starts in code has to do.
 */
function surroundings(source: Source, span: Span): Span {
  const { starts } = source
  function isEdge(line: number): boolean {
    const start = starts[line] ?? 0
    const isFar = start < span.start - reach || start > span.end + reach
    return (isFar || /\w/.test(source.text.charAt(start))) && !source.literalAt(start)
  }
  let first = Math.max(0, source.lineAt(span.start - margin))
  while (first > 0 && !isEdge(first)) first--
  let last = source.lineAt(span.end + margin) + 1
  while (last < starts.length && !isEdge(last)) last++
  return { start: source.span(first).start, end: starts[last] ?? source.text.length }
}

function spliced(source: Source, splices: ReadonlyArray<Splice>, { start, end }: Span): string {
  const pieces = splices.map(
    (splice, index) => source.text.slice(splices[index - 1]?.end ?? start, splice.start) + splice.text,
  )
  return pieces.join("") + source.text.slice(splices.at(-1)?.end ?? start, end)
}

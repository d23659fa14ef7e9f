/** Carries a change from the version that the model saw to lines that have since been laid out anew. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { splicesFor } from "../source/align.ts"
import type { Source } from "../source/source.ts"
import { sharedEnd, sharedStart, type Span, take } from "../source/text.ts"
import { shift } from "./lineRange.ts"
import { Passage, type Passages } from "./passage.ts"
import { relayouts } from "./relayout.ts"
import type { Version } from "./version.ts"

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

/** The run of tokens that an edit replaces, with its place in the current text if it is still there just once. */
function runOf({ version: { source }, splices }: View, { seen, current, was, lines, near }: Passages) {
  const edited = new Passage(spliced(source, splices, was), source.language)
  // The edit can give a token outside the quote another meaning, so the run covers every key that differs.
  const start = Math.min(lines.start, sharedStart(seen.keys, edited.keys))
  const tail = Math.min(seen.keys.length - lines.end, sharedEnd(seen.keys, edited.keys, start))
  const before = seen.keys.slice(start, seen.keys.length - tail)
  const after = edited.keys.slice(start, edited.keys.length - tail)
  const [at, twin] = take(current.find(before, near), 2)
  return { edited, start, before, after, at: twin === undefined && before.length > 0 ? at : undefined }
}

const withRun = (keys: ReadonlyArray<string>, at: number, removed: number, added: ReadonlyArray<string>) =>
  [...keys.slice(0, at), ...added, ...keys.slice(at + removed)].join("\0")

/** Whether these splices into the current text would not do what the edit did to the lines that were seen. */
export function changesSense(view: View, passages: Passages, splices: ReadonlyArray<Splice>): boolean {
  const { current, now } = passages
  const { at, before, after } = runOf(view, passages)
  if (at === undefined || splices.some(({ start, end }) => start < now.start || end > now.end)) return false
  const source = view.version.current
  const result = new Passage(spliced(source, splices, now), source.language)
  return result.keys.join("\0") !== withRun(current.keys, at, before.length, after)
}

export function carryOver(view: View, passages: Passages): Outcome<Carried, "changed" | "applied"> {
  const { seen, current, now, near } = passages
  const { language } = view.version.current
  const { edited, start, before, after, at } = runOf(view, passages)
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
    if (new Passage(text, language).keys.join("\0") !== expected) continue
    const span = { start: current.gapSpan(at).end, end: current.gapSpan(at + before.length).start }
    return succeed({ places: [shift(span, now.start)], splices: splicesFor(current.text, text, now.start) })
  }
  return fail("changed")
}

/** A span of a text, with the splices that lie in it made. */
export function spliced(source: Pick<Source, "text">, splices: ReadonlyArray<Splice>, { start, end }: Span): string {
  const pieces = splices.map(
    (splice, index) => source.text.slice(splices[index - 1]?.end ?? start, splice.start) + splice.text,
  )
  return pieces.join("") + source.text.slice(splices.at(-1)?.end ?? start, end)
}

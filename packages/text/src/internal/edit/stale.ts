/** Carries a change from the version that the model saw to a file that has since been laid out anew. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { align, splicesFor } from "./align.ts"
import { follow } from "./follow.ts"
import { translation, unitsOf } from "./indentation.ts"
import type { Source } from "./source.ts"
import { countWhile, indentOf, sharedEnd, sharedStart, type Span, take } from "./text.ts"
import { type Token, tokensOf } from "./tokens.ts"

/** A place in an earlier version, and what the edit does to that version. */
export interface View {
  readonly source: Source
  readonly span: Span
  readonly splices: ReadonlyArray<Splice>
}

export interface Carried {
  readonly places: readonly [Span]
  readonly splices: ReadonlyArray<Splice>
}

/** A run of tokens in a piece of text. Gap `n` is the layout before token `n`; there is one after the last, too. */
class Passage {
  readonly text: string
  readonly tokens: ReadonlyArray<Token>
  readonly keys: ReadonlyArray<string>

  constructor(text: string, { language }: Source) {
    this.text = text
    this.tokens = tokensOf(text, language)
    this.keys = this.tokens.map(({ key }) => key)
  }

  gapSpan(index: number): Span {
    return { start: this.tokens[index - 1]?.end ?? 0, end: this.tokens[index]?.start ?? this.text.length }
  }

  gap(index: number): string {
    return this.text.slice(this.gapSpan(index).start, this.gapSpan(index).end)
  }

  token(index: number): string {
    return this.text.slice(this.gapSpan(index).end, this.gapSpan(index + 1).start)
  }

  indentAt(index: number): string {
    const start = this.text.lastIndexOf("\n", this.gapSpan(index).end - 1) + 1
    return indentOf(this.text.slice(start, this.gapSpan(index).end))
  }

  /** The tokens that touch a span of the text. */
  within({ start, end }: Span): Span {
    return {
      start: countWhile(this.tokens, (token) => token.end <= start),
      end: countWhile(this.tokens, (token) => token.start < end),
    }
  }

  /** Where a run of keys starts, among the runs that overlap the tokens `near`. */
  *find(keys: ReadonlyArray<string>, near: Span): Generator<number> {
    for (let at = Math.max(0, near.start - keys.length + 1); at < near.end; at++) {
      if (keys.every((key, step) => this.keys[at + step] === key)) yield at
    }
  }
}

/** Which of the file's own gaps to keep: between untouched tokens, before new ones, and after them. Tried in order. */
const gapChoices = [
  { between: true, lead: true, trail: true },
  { between: true, lead: false, trail: true },
  { between: true, lead: true, trail: false },
  { between: true, lead: false, trail: false },
  { between: false, lead: false, trail: false },
]

export function carryOver(view: View, source: Source): Outcome<Carried, "changed" | "applied"> {
  const quoted = linesOf(view.source, view.span)
  const place = follow(view.source.text, source.text, quoted)
  const [then, now] = [surroundings(view.source, quoted), surroundings(source, place)]
  const seen = new Passage(view.source.slice(then), source)
  const edited = new Passage(spliced(view, then), source)
  const current = new Passage(source.slice(now), source)

  // The edit can give a token outside the quote another meaning, so the run covers every key that differs.
  const lines = seen.within(shift(quoted, -then.start))
  const start = Math.min(lines.start, sharedStart(seen.keys, edited.keys))
  const tail = Math.min(seen.keys.length - lines.end, sharedEnd(seen.keys, edited.keys, start))
  const before = seen.keys.slice(start, seen.keys.length - tail)
  const after = edited.keys.slice(start, edited.keys.length - tail)

  const near = current.within(shift(place, -now.start))
  const [at, twin] = take(current.find(before, near), 2)
  const isApplied = take(current.find(after, near), 1).length > 0
  if (isApplied && after.length >= before.length && after.join("\0") !== before.join("\0")) return fail("applied")
  if (at === undefined || twin !== undefined || before.length === 0) return fail("changed")

  // Code that has joined the quoted lines at either end changes their meaning.
  const holds = (gap: number, neighbour: number) =>
    current.keys[at + neighbour] === seen.keys[start + neighbour] || current.gap(at + gap).includes("\n")
  if (!holds(0, -1) || !holds(before.length, before.length)) return fail("changed")

  const origins = [-1, ...align(before, after), before.length]
  const units = unitsOf([edited.text.split("\n")], source, place.start)

  function rewrite({ between, lead, trail }: (typeof gapChoices)[number], at: number): string {
    let depth = { quoted: seen.indentAt(start), actual: current.indentAt(at) }
    const reindent = (gap: string) =>
      gap.replace(/(?<=\n)[ \t]*(?![ \t\n])/g, (indent) => translation([depth], units)?.(indent) ?? indent)

    const pieces = origins.slice(1).map((origin, index) => {
      const above = origins[index]
      const gap = edited.gap(start + index)
      const isUntouched = between && origin !== undefined && above === origin - 1
      const choices = isUntouched
        ? [origin]
        : [trail ? origin : undefined, lead && above !== undefined ? above + 1 : undefined]
      const own = choices.find((choice) => choice !== undefined && seen.gap(start + choice) === gap)
      let layout = own === undefined ? reindent(gap) : current.gap(at + own)
      // A line break between two values may be all that ends a statement.
      const partsValues =
        /[\w$)\]}"'`]$/.test(edited.token(start + index - 1)) && /^[\w$"']/.test(edited.token(start + index))
      if (!isUntouched && partsValues && /[\n;]/.test(gap) && !/[\n;]/.test(layout)) layout = reindent(gap)

      if (index === after.length) return layout
      if (origin === undefined) return layout + edited.token(start + index)
      if (seen.gap(start + origin).includes("\n") && current.gap(at + origin).includes("\n")) {
        depth = { quoted: seen.indentAt(start + origin), actual: current.indentAt(at + origin) }
      }
      return layout + current.token(at + origin)
    })
    return (
      current.text.slice(0, current.gapSpan(at).start) +
      pieces.join("") +
      current.text.slice(current.gapSpan(at + before.length).end)
    )
  }

  // A result is used only if it reads, token for token, as the edit of the seen version does.
  const expected = [...current.keys.slice(0, at), ...after, ...current.keys.slice(at + before.length)].join("\0")
  for (const choice of gapChoices) {
    const text = rewrite(choice, at)
    if (text === current.text) return fail("applied")
    if (new Passage(text, source).keys.join("\0") !== expected) continue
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

/** Widens a span to whole top-level statements, so that brackets and indentation can be read without the rest. */
function surroundings(source: Source, span: Span): Span {
  const isTopLevel = (offset: number) => /\w/.test(source.text.charAt(offset)) && !source.literalAt(offset)
  const { starts } = source
  let first = Math.max(0, source.lineAt(span.start - margin))
  while (first > 0 && !isTopLevel(starts[first] ?? 0)) first--
  let last = source.lineAt(span.end + margin) + 1
  while (last < starts.length && !isTopLevel(starts[last] ?? 0)) last++
  return { start: source.span(first).start, end: starts[last] ?? source.text.length }
}

function spliced({ source, splices }: View, { start, end }: Span): string {
  const pieces = splices.map(
    (splice, index) => source.text.slice(splices[index - 1]?.end ?? start, splice.start) + splice.text,
  )
  return pieces.join("") + source.text.slice(splices.at(-1)?.end ?? start, end)
}

import type { Language } from "../lexical/languages.ts"
import type { Source } from "../source/source.ts"
import { countWhile, indentOf, type Span } from "../source/text.ts"
import { type Token, tokensOf } from "../lexical/tokens.ts"
import { shift } from "./lineRange.ts"
import type { Version } from "./version.ts"

/** A run of tokens in a piece of text. Gap `n` is the layout before token `n`; there is one after the last, too. */
export class Passage {
  readonly text: string
  readonly tokens: ReadonlyArray<Token>
  readonly keys: ReadonlyArray<string>

  constructor(text: string, language: Language) {
    this.text = text
    this.tokens = tokensOf(text, language)
    this.keys = this.tokens.map(({ separator, word }) => separator + word)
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

  startsLine(index: number): boolean {
    return index === 0 || this.gap(index).includes("\n")
  }

  /** The indentation of the line that a token is on. */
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

/** The code around some lines, as it was seen and as it is. */
export interface Passages {
  readonly seen: Passage
  readonly current: Passage
  /** Where each lies in its text. */
  readonly was: Span
  readonly now: Span
  /** The tokens of the lines in `seen`, and those of their place in `current`. */
  readonly lines: Span
  readonly near: Span
}

/** Only minified text has this much around the lines that an edit quotes. */
const longestPassage = 500_000

/** Nothing, if that is too much to read. */
export function passagesAround(version: Version, lines: Span, place: Span): Passages | undefined {
  const { source, current: text } = version
  const [was, now] = [surroundings(source, lines), surroundings(text, place)]
  const length = Math.max(was.end - was.start, now.end - now.start)
  if (length > longestPassage || !version.affords(length)) return undefined
  const seen = new Passage(source.slice(was), source.language)
  const current = new Passage(text.slice(now), source.language)
  const [own, near] = [seen.within(shift(lines, -was.start)), current.within(shift(wordsOf(text, place), -now.start))]
  return { seen, current, was, now, lines: own, near }
}

/** From the first word of a span to its last. The signs around them may be the end of a twin. */
function wordsOf(source: Source, span: Span): Span {
  const text = source.slice(span)
  const start = text.search(/\w/)
  let end = text.length
  while (start >= 0 && !/\w/.test(text.charAt(end - 1))) end--
  return shift({ start: Math.max(0, start), end }, span.start)
}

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

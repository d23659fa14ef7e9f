import type { Language } from "../lexical/languages.ts"
import { countWhile, indentOf, type Span } from "../source/text.ts"
import { type Token, tokensOf } from "../lexical/tokens.ts"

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

/** A text to search in. Each index is built when it is first needed, so an exact edit pays for none. */
import type { Language } from "../lexical/languages.ts"
import { type Literal, literalsOf } from "../lexical/literals.ts"
import { countWhile, isBlank, isSpaceAt, isWordCharacter, type Span, wordsOf } from "./text.ts"

/** After this many scans for a word, as in a patch of many hunks, indexing every word is cheaper. */
const scansBeforeIndex = 200

/** Lines count from 0. The text after the last line break is a line too, even if it is empty. */
export class Source {
  readonly text: string
  readonly language: Language
  #starts: Array<number> | undefined
  #filled: Array<number> | undefined
  #linesByWord: Map<string, Array<number>> | undefined
  #scans = 0
  /** The words whose scan reached the end. Explaining a miss asks for the same ones again. */
  readonly #scanned = new Map<string, ReadonlyArray<number>>()
  #unscanned: Iterator<Literal, void> | undefined
  readonly #literals: Array<Literal> = []

  constructor(text: string, language: Language) {
    this.text = text
    this.language = language
  }

  /** The offset at which each line starts. */
  get starts(): ReadonlyArray<number> {
    if (this.#starts) return this.#starts
    const starts = [0]
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) starts.push(at + 1)
    return (this.#starts = starts)
  }

  /** The lines that are not blank. */
  get filled(): ReadonlyArray<number> {
    if (this.#filled) return this.#filled
    const { starts, text } = this
    const filled: Array<number> = []
    for (let line = 0; line < starts.length; line++) {
      const last = text.charCodeAt((starts[line + 1] ?? text.length + 1) - 2)
      const endsVisibly = last > 32 && last < 127
      if (endsVisibly || !isBlank(this.line(line))) filled.push(line)
    }
    return (this.#filled = filled)
  }

  /** A line without its line break. */
  span(line: number): Span {
    const { starts, text } = this
    return { start: starts[line] ?? text.length, end: (starts[line + 1] ?? text.length + 1) - 1 }
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end)
  }

  line(line: number): string {
    return this.slice(this.span(line))
  }

  lineAt(offset: number): number {
    return countWhile(this.starts, (start) => start <= offset) - 1
  }

  /** The position of a line among those that are not blank. */
  rankOf(line: number): number {
    return countWhile(this.filled, (other) => other < line)
  }

  /** Where the whitespace that precedes `offset` on its line starts. */
  spaceBefore(offset: number): number {
    while (isSpaceAt(this.text, offset - 1)) offset--
    return offset
  }

  /** Where the whitespace that follows `offset` on its line ends. */
  spaceAfter(offset: number): number {
    while (isSpaceAt(this.text, offset)) offset++
    return offset
  }

  startsLine(offset: number): boolean {
    return offset === 0 || this.text[offset - 1] === "\n"
  }

  endsLine(offset: number): boolean {
    return offset === this.text.length || this.text[offset] === "\n"
  }

  /** The lines that hold a whole word, in order. The search may stop once it has `enough`. */
  linesWith(word: string, enough = Infinity): ReadonlyArray<number> {
    const known = this.#scanned.get(word)
    if (known) return known
    if (++this.#scans > scansBeforeIndex) return (this.#linesByWord ??= this.#indexWords()).get(word) ?? []
    const { text } = this
    const lines: Array<number> = []
    for (let at = text.indexOf(word); at >= 0 && lines.length < enough;) {
      let next = at + word.length
      if (!isWordCharacter(text[at - 1]) && !isWordCharacter(text[next])) {
        const line = this.lineAt(at)
        lines.push(line)
        next = this.span(line).end
      }
      at = text.indexOf(word, next)
    }
    if (lines.length < enough) this.#scanned.set(word, lines)
    return lines
  }

  #indexWords(): Map<string, Array<number>> {
    const index = new Map<string, Array<number>>()
    for (const line of this.filled) {
      for (const word of wordsOf(this.line(line))) {
        const lines = index.get(word)
        if (!lines) index.set(word, [line])
        else if (lines.at(-1) !== line) lines.push(line)
      }
    }
    return index
  }

  /** The comment or string that holds the character at `offset`. */
  literalAt(offset: number): Literal | undefined {
    this.#unscanned ??= literalsOf(this.text, this.language)
    while ((this.#literals.at(-1)?.end ?? 0) <= offset) {
      const next = this.#unscanned.next()
      if (next.done) break
      this.#literals.push(next.value)
    }
    const literal = this.#literals[countWhile(this.#literals, ({ end }) => end <= offset)]
    return literal && literal.start <= offset ? literal : undefined
  }
}

/** Aligns a version that was seen with the current text by their words, which formatters leave alone. */
import { align } from "../source/align.ts"
import { Source } from "../source/source.ts"
import { countWhile, sharedEnd, sharedStart, type Span } from "../source/text.ts"

const word = /\w+|[^\0-\x7F]/g

/** The words of a text, with a space after each. */
export const wording = (text: string): string => (text.match(word) ?? []).map((each) => `${each} `).join("")

/** The stretch of one text that the other does not share, and the words in it that both have. */
interface Side extends Span {
  readonly words: ReadonlyArray<Span>
}

/** What one version may spend on reading lines closely, in characters, besides twice its length. */
const allowance = 8_000_000

/** A text that was seen and that is no longer the current one. The two are compared once. */
export class Version {
  readonly source: Source
  readonly current: Source
  #sides: readonly [Side, Side] | undefined
  #allowance: number

  constructor(text: string, current: Source) {
    this.source = new Source(text, current.language)
    this.current = current
    this.#allowance = allowance + 2 * text.length
  }

  /** Whether this many more characters may be read. It keeps any number of places linear in the file. */
  affords(length: number): boolean {
    return (this.#allowance -= length) >= 0
  }

  /** Where a span of this version is now. */
  forward(span: Span): Span {
    const [then, now] = (this.#sides ??= compare(this.source.text, this.current.text))
    return between(span, then, now)
  }

  /** Where a span of the current text was in this version. */
  backward(span: Span): Span {
    const [then, now] = (this.#sides ??= compare(this.source.text, this.current.text))
    return between(span, now, then)
  }
}

function compare(seen: string, current: string): readonly [Side, Side] {
  let head = sharedStart(seen, current)
  let tail = sharedEnd(seen, current, head)
  while (head > 0 && /\w/.test(seen.charAt(head - 1))) head--
  while (tail > 0 && /\w/.test(seen.charAt(seen.length - tail))) tail--

  const wordsIn = (text: string) => [...text.slice(head, text.length - tail).matchAll(word)]
  const spanOf = ({ 0: found, index }: RegExpExecArray) => ({ start: head + index, end: head + index + found.length })
  const [before, after] = [wordsIn(seen), wordsIn(current)]
  const origins = align(
    before.map(([found]) => found),
    after.map(([found]) => found),
  )
  const kept = origins.flatMap((origin) => before.slice(origin ?? 0, (origin ?? -1) + 1))
  return [
    { start: head, end: seen.length - tail, words: kept.map(spanOf) },
    { start: head, end: current.length - tail, words: after.filter((_, at) => origins[at] !== undefined).map(spanOf) },
  ]
}

/** What lies, on the other side, between the nearest surviving words around `span`. */
function between(span: Span, from: Side, to: Side): Span {
  const growth = to.end - from.end
  if (span.end <= from.start) return span
  if (span.start >= from.end) return { start: span.start + growth, end: span.end + growth }
  return {
    start:
      to.words[countWhile(from.words, ({ end }) => end <= span.start) - 1]?.end ?? Math.min(from.start, span.start),
    end:
      to.words[countWhile(from.words, ({ start }) => start < span.end)]?.start ?? Math.max(from.end, span.end) + growth,
  }
}

/** Follows places between a version that was seen and the current text, by the words, which formatters leave alone. */
import { align } from "../source/align.ts"
import { Source } from "../source/source.ts"
import { countWhile, sharedEnd, sharedStart, type Span, take } from "../source/text.ts"

const versionsTried = 8
export const word = /\w+|[^\0-\x7F]/g

/** The stretch of one text that the other does not share, and the words in it that both have. */
interface Side extends Span {
  readonly words: ReadonlyArray<Span>
}

/** A version that the session saw and that is no longer the current text. The two are compared once. */
export class Version {
  readonly source: Source
  readonly current: Source
  /** Whether the session has seen nothing newer. */
  readonly isLatest: boolean
  #sides: readonly [Side, Side] | undefined

  constructor(text: string, current: Source, isLatest: boolean) {
    this.source = new Source(text, current.language)
    this.current = current
    this.isLatest = isLatest
  }

  /** Where a span of this version is now. */
  forward(span: Span): Span {
    const [then, now] = (this.#sides ??= compare(this.source.text, this.current.text))
    return follow(span, then, now)
  }

  /** Where a span of the current text was in this version. */
  backward(span: Span): Span {
    const [then, now] = (this.#sides ??= compare(this.source.text, this.current.text))
    return follow(span, now, then)
  }
}

/** `seen` is newest first. */
export const versionsOf = (seen: Iterable<string>, current: Source): Array<Version> =>
  take(seen, versionsTried).flatMap((text, age) => (text === current.text ? [] : new Version(text, current, age === 0)))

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
function follow(span: Span, from: Side, to: Side): Span {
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

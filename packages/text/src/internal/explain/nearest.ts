/** Finds the lines that most resemble a quote. Resemblance only ever explains a miss; it never places an edit. */
import type { Source } from "../source/source.ts"
import { similarity, wordsOf } from "../source/text.ts"

const wordsTried = 12
const linesPerWord = 40
const placesCompared = 12
const linesCompared = 40
const smallFile = 2000
const resembles = 0.3

/** The rank, among filled lines, at which the quote's lines fit best. */
export function nearestRank(source: Source, quoted: ReadonlyArray<string>): number | undefined {
  const sample = quoted.slice(0, linesCompared)
  const scoreOf = (top: number) =>
    sample.reduce((sum, line, rank) => {
      // A line that was added or dropped shifts the rest, so neighbours count too, for less.
      const at = (step: number) =>
        similarity(line, excerpt(source.line(source.filled[top + rank + step] ?? Infinity), line))
      const level = at(0)
      return sum + (level === 1 ? 1 : Math.max(level, 0.8 * at(1), 0.8 * at(-1)))
    }, 0) / sample.length

  const votes = votesFor(source, sample)
  const likely = [...votes].sort((a, b) => b[1] - a[1]).slice(0, placesCompared)
  const scored = likely.map(([top]) => ({ top, score: scoreOf(top) })).sort((a, b) => b.score - a.score)
  return scored.find(({ score }) => score >= resembles)?.top
}

/** The part of a much longer line that a quoted line could stand for. */
function excerpt(line: string, quoted: string): string {
  if (line.length < 2 * quoted.length + 20) return line
  const word = wordsOf(quoted)
    .toSorted((a, b) => b.length - a.length)
    .slice(0, wordsTried)
    .find((word) => line.includes(word))
  const start = word ? Math.max(0, line.indexOf(word) - quoted.indexOf(word)) : 0
  return line.slice(start, start + quoted.length)
}

/** Each word of the quote votes for the places where it occurs, and a rare word has more to give. */
function votesFor(source: Source, quoted: ReadonlyArray<string>): ReadonlyMap<number, number> {
  const votes = new Map<number, number>()
  const vote = (top: number, weight: number) => votes.set(Math.max(0, top), (votes.get(Math.max(0, top)) ?? 0) + weight)
  const homes = new Map(quoted.flatMap((line, rank) => wordsOf(line).map((word) => [word, rank] as const)).reverse())
  for (const [word, rank] of [...homes].sort(([a], [b]) => b.length - a.length).slice(0, wordsTried)) {
    const lines = source.linesWith(word, linesPerWord).slice(0, linesPerWord)
    for (const line of lines) vote(source.rankOf(line) - rank, 1 / lines.length)
  }
  if (votes.size === 0 && source.filled.length <= smallFile) {
    for (const [top, line] of source.filled.entries()) vote(top, similarity(quoted[0] ?? "", source.line(line)))
  }
  return votes
}

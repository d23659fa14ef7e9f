/** Decides whether what a formatter printed can be the formatted form of its input. */
import { fail, type Outcome, succeed } from "@emend/text/Outcome"
import { isUtf8 } from "node:buffer"

/** Formatters change case and pad or strip zeros, and can wrap between any two ideographs. */
const wordsOf = (text: string) => text.toLowerCase().match(/\p{Ideographic}|[^\P{L}\p{Ideographic}]+|[1-9]+/gu) ?? []

const countLost = (before: ReadonlyArray<string>, after: ReadonlyArray<string>): number => {
  const left = new Map<string, number>()
  for (const word of before) left.set(word, (left.get(word) ?? 0) + 1)
  for (const word of after) left.set(word, (left.get(word) ?? 0) - 1)
  return [...left.values()].reduce((lost, count) => lost + Math.max(0, count), 0)
}

/** Sorting imports keeps every word. There is room to merge or drop a few, and to add a licence header. */
const contentProblem = (input: string, output: string): string | undefined => {
  const [before, after] = [wordsOf(input), wordsOf(output)]
  const spare = Math.min(before.length / 2, Math.max(3, before.length / 10), 100)
  const cutShort = after.length < before.length && after.every((word, index) => word === before[index])
  if (cutShort || countLost(before, after) > spare) return "printed text that lacks part of the file's content"
  const room = before.length === 0 ? 0 : before.length / 2 + 300
  return after.length - before.length > room ? "printed much that is not in the file" : undefined
}

/** The formatted text with LF endings, or the end of a sentence that says what is wrong with it. */
export const formattedText = (input: string, printed: Uint8Array): Outcome<string, string> => {
  if (!isUtf8(printed)) return fail("printed bytes that are not UTF-8")
  const output = new TextDecoder().decode(printed).replaceAll("\r\n", "\n")
  if (output === input) return succeed(output)
  if (output.trim() === "") return fail("printed nothing (it must write the formatted text to stdout)")
  const controls = new Set(output.match(/[^\P{Cc}\n\t]|\uFFFD/gu))
  if ([...controls].some((character) => !input.includes(character))) return fail("printed control characters")
  const problem = contentProblem(input, output)
  return problem === undefined ? succeed(output) : fail(problem)
}

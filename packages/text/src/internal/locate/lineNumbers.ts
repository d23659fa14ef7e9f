/** Removes the line numbers that a model copied from a read into its edit. */
import { isBlank } from "../source/text.ts"

type Lines = ReadonlyArray<string>

export interface Unnumbered {
  readonly oldText: string
  readonly newText: string
  /** A copied line number shows that the quote starts where its line does. */
  readonly startsLine: boolean
}

/** A blank line may have lost the separator along with its trailing whitespace. */
const numberings = [/^ *(\d+)(?:[\t→]|$)/, /^ *(\d+)(?:: ?| ?[|│] ?)/]

const numbersOf = (lines: Lines, prefix: RegExp) =>
  lines.filter((line) => prefix.test(line)).map((line) => Number.parseInt(line, 10))

const cellsIn = (line: string) => line.trimStart().split("\t").length

/** Both texts without their line numbers, for each style of numbering that the old one could be in. */
export function* unnumbered(oldText: string, newText: string): Generator<Unnumbered> {
  const [before, after] = [oldText.split("\n"), newText.split("\n")]
  for (const prefix of numberings) {
    const isNumbered = (line: string) => prefix.test(line)
    // The first line has no number if the quote starts in the middle of it.
    if (!before.slice(1).every((line) => isBlank(line) || isNumbered(line))) continue
    const numbers = numbersOf(before, prefix)
    if (numbers.length === 0 || numbers.some((number, index) => number <= (numbers[index - 1] ?? 0))) continue

    const newLines = withoutNumbers(before, after, prefix)
    if (newLines === undefined) continue
    yield {
      oldText: before.map((line) => line.replace(prefix, "")).join("\n"),
      newText: newLines.join("\n"),
      startsLine: isNumbered(before[0] ?? ""),
    }
  }
}

/** The new lines without what was copied along with the numbered lines `before`. Nothing, where that cannot be told. */
function withoutNumbers(before: Lines, after: Lines, prefix: RegExp): Lines | undefined {
  const strip = (line: string) => line.replace(prefix, "")
  const [quoted, sent] = [numbersOf(before, prefix), numbersOf(after, prefix)]

  // A number far from the quoted ones is data.
  const [low, high] = [(quoted[0] ?? 0) - after.length, (quoted.at(-1) ?? 0) + after.length]
  const copied = sent.filter((number) => number >= low && number <= high)
  if (copied.length > 0 && copied.length < sent.length) return undefined
  // So may be a number that the quoted lines have as their own first column.
  const column = new Set(numbersOf(before.map(strip), prefix))
  if (copied.some((number) => column.has(number)) && numbersOf(after.map(strip), prefix).length === 0) return undefined
  // Or one without which a row of a table would be a cell short.
  const widths = new Set(before.map((line) => cellsIn(strip(line))))
  const isRow = (line: string) => cellsIn(line) > 1 && widths.has(cellsIn(line)) && !widths.has(cellsIn(strip(line)))
  const startsAlike = sent[0] === quoted[0] && prefix.test(after[0] ?? "") && column.size === 0
  if (copied.length > 0 && !startsAlike && after.some(isRow)) return undefined

  // A line whose number was left out may still have the separator, unless the file's own lines start like that.
  const separator = /[\t→|│]/.exec(before.map((line) => prefix.exec(line)?.[0]).join(""))?.[0]
  const known = [...before, ...after.filter((line) => prefix.test(line))].map(strip)
  const isSeparated = (line: string) => line.replace(/^ */, "").charAt(0) === separator
  const bare = after.filter((line) => !prefix.test(line) && !isBlank(line))
  const unseparate = (line: string) => (isSeparated(line) ? line.replace(/^ *(?:[\t→]|[|│] ?)/, "") : line)
  const stripAll = () => after.map((line) => (prefix.test(line) ? strip(line) : unseparate(line)))
  if (copied.length === 0) {
    const keepsSeparators = bare.every(isSeparated) && bare.some((line) => unseparate(line).startsWith(" "))
    return sent.length === 0 && keepsSeparators && !known.some(isSeparated) ? stripAll() : after
  }
  if (!bare.some(isSeparated)) return after.map(strip)
  if (known.some(isSeparated)) return separator === "\t" ? after.map(strip) : undefined
  // At the margin, a tab may as well be indentation.
  const showsSpaces = [...known, ...bare.map(unseparate)].some((line) => line.startsWith(" "))
  return separator !== "\t" || showsSpaces ? stripAll() : undefined
}

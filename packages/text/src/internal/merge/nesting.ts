/** How lines nest, read from their indentation and from how they start and end. */
import type { Language } from "../lexical/languages.ts"
import type { Source } from "../source/source.ts"
import { indentOf } from "../source/text.ts"
import { widthOf } from "./indentation.ts"

/** A level that a line stands at or opens. Of two columns, the greater lies deeper. */
export interface Level {
  readonly column: number
  readonly indent: string
}

/** A line's own level. In YAML, a dash lies below a key of the same indentation, and what follows it lies deeper yet. */
export function levelsOf(line: string, { dashesNest }: Language): readonly [Level, ...Array<Level>] {
  const dash = /-(?: +|$)/y
  function levelAt(indent: string): Level {
    dash.lastIndex = indent.length
    return { column: 2 * widthOf(indent, 8) + (dashesNest && dash.test(line) ? 1 : 0), indent }
  }
  let level = levelAt(indentOf(line))
  const levels: [Level, ...Array<Level>] = [level]
  while (level.column % 2 === 1 && dash.lastIndex < line.length) {
    levels.push((level = levelAt(" ".repeat(dash.lastIndex))))
  }
  return levels
}

/** For each line, how many levels it closes and whether it then joins one. Lines nest alike if their shapes are equal. */
export function shapeOf(lines: ReadonlyArray<string>, language: Language): string {
  const open: Array<number> = []
  const steps = lines
    .flatMap((line) => levelsOf(line, language))
    .map(({ column }) => {
      while ((open.at(-1) ?? -1) > column) open.pop()
      const joins = open.at(-1) === column
      if (!joins) open.push(column)
      return `${open.length}${joins ? "=" : ">"}`
    })
  return steps.join()
}

/** The widths of the steps from a line into its block. */
export function stepsInto(lines: ReadonlyArray<string>, language: Language): ReadonlySet<number> {
  const steps = lines.map((line, at) => {
    const above = levelsOf(lines[at - 1] ?? line, language).at(-1)?.indent ?? ""
    return indentOf(line).length - above.length
  })
  return new Set(steps.filter((step) => step > 0))
}

const linesSearched = 2000

/** The lines above `offset` that enclose its line, or one at column `depth`, innermost first. The search is bounded. */
export function enclosing(source: Source, offset: number, depth?: number): Array<number> {
  const columnOf = (line: number) => levelsOf(source.line(line), source.language)[0].column
  const rank = source.rankOf(source.lineAt(source.text[offset] === "\n" ? offset + 1 : offset))
  const lines: Array<number> = []
  let column = depth ?? columnOf(source.filled[rank] ?? 0)
  for (let above = rank - 1; above >= Math.max(0, rank - linesSearched) && column > 0; above--) {
    const line = source.filled[above] ?? 0
    const start = source.span(line).start
    if (columnOf(line) >= column || source.literalAt(start - 1) || source.text[source.spaceAfter(start)] === "#")
      continue
    column = columnOf(line)
    lines.push(line)
  }
  return lines
}

export const opensBlock = (line: string): boolean =>
  /[:{([=>\\&|+]\s*$|\b(?:then|do)\s*$|^\s*(?:[-*] |(?:if|else|for|while|do)\b)/.test(line)

export const closesBlock = (line: string): boolean =>
  /^\s*(?:[)\]}]|<\/|(?:end|fi|done|else|elif|except|finally)\b)/.test(line)

/** Whether a line ends a statement, so that nothing belongs below it. */
export const isComplete = (line: string): boolean =>
  /[;)\]"'\d]\s*$/.test(line) && !opensBlock(line) && !/\b(?:def|function)\b/.test(line)

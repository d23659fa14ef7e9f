/** Translates the indentation of a request into the file's. */
import type { Source } from "../source/source.ts"
import { indentOf, isBlank } from "../source/text.ts"

/** One line's indentation in the quote and in the file. */
export interface Depth {
  readonly quoted: string
  readonly actual: string
}

export const depthOf = (line: Depth): Depth => ({ quoted: indentOf(line.quoted), actual: indentOf(line.actual) })
export const isExact = ({ quoted, actual }: Depth): boolean => quoted === actual

/** The file's indentation for one of the request's. Nothing, if it would lie left of the margin. */
export type Translate = (indent: string) => string | undefined

/** One level of indentation on each side: a number of spaces, or a tab. */
export interface Units {
  readonly request: number | "tab" | undefined
  readonly file: number | "tab" | undefined
}

/** `from` columns of the request are `to` columns of the file, and a tab is `tab` columns wide in both. */
interface Scale {
  readonly from: number
  readonly to: number
  readonly tab: number
}

const usualScales: ReadonlyArray<Scale> = [
  ...[8, 4, 2, 3].map((tab) => ({ from: 1, to: 1, tab })),
  ...[2, 4, 3, 8, 1].flatMap((from) => [4, 2, 3, 8].map((to) => ({ from, to, tab: 8 }))),
]

const linesSampled = 100

/** The units of a request's texts, and of the file around `offset`. */
export function unitsOf(texts: ReadonlyArray<ReadonlyArray<string>>, source: Source, offset: number): Units {
  const steps = texts.flatMap(stepsOf)
  const request = steps.includes("tab") ? "tab" : steps.toSorted((a, b) => Number(a) - Number(b))[0]

  const counts = stepsAround(source, offset)
  const [file, most = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? []
  // Continuation lines can outnumber blocks, so a step that the file often takes is taken as its own.
  const isFamiliar = request !== undefined && (counts.get(request) ?? 0) * 3 > most
  return { request, file: isFamiliar ? request : file }
}

type StepCounts = ReadonlyMap<number | "tab", number>
const samples = new WeakMap<Source, Map<number, StepCounts>>()

/** How often the file takes each step near `offset`. Matches that lie close together share a sample. */
function stepsAround(source: Source, offset: number): StepCounts {
  const from = Math.max(0, Math.floor(source.rankOf(source.lineAt(offset)) / linesSampled) - 1) * linesSampled
  const known = samples.get(source) ?? new Map<number, StepCounts>()
  const sampled = known.get(from)
  if (sampled) return sampled

  const lines = source.filled
    .slice(from, from + 3 * linesSampled)
    .filter((line) => source.literalAt(source.span(line).start - 1)?.kind !== "string")
    .map((line) => source.line(line))
  const steps = stepsOf(lines)
  const counts = new Map<number | "tab", number>()
  // In a long flat list, the only step to go by is the one from the margin.
  for (const step of steps.length > 0 ? steps : stepsOf(["margin", ...lines]))
    counts.set(step, (counts.get(step) ?? 0) + 1)
  samples.set(source, known.set(from, counts))
  return counts
}

/** The changes of depth from line to line, but for those that align arguments or the stars of a block comment. */
function stepsOf(lines: ReadonlyArray<string>): Array<number | "tab"> {
  let aligned: string | undefined
  const indents = lines.flatMap((line, index) => {
    const indent = indentOf(line)
    if (/\([^()]*,\s*$/.test((lines[index - 1] ?? "").slice(-200))) aligned = indent
    else if (indent !== aligned) aligned = undefined
    return isBlank(line) || aligned !== undefined ? [] : [indent]
  })
  return indents.flatMap((indent, index): Array<number | "tab"> => {
    const above = indents[index - 1] ?? indent
    const step = Math.abs(indent.length - above.length)
    if (tabsIn(indent) !== tabsIn(above)) return ["tab"]
    return step > 1 ? [step] : []
  })
}

const tabsIn = (indent: string) => (indent.includes("\t") ? indent.split("\t").length - 1 : 0)
export const widthOf = (indent: string, tab: number): number => indent.length + tabsIn(indent) * (tab - 1)

/** The scale to assume where the quoted lines do not show one. */
function likelyScale({ request, file }: Units, base: Depth, tabsInFile: boolean): Scale {
  const spaces = (unit: Units["file"]) => (typeof unit === "number" && (unit <= 4 || unit === 8) ? unit : undefined)
  if (request === "tab") return { from: 1, to: 1, tab: tabsInFile ? 8 : (spaces(file) ?? 4) }
  // Some files indent by spaces, and write each eight of them as a tab.
  const isMixed = file !== "tab" && (base.actual.endsWith(" ") || widthOf(base.quoted, 8) === widthOf(base.actual, 8))
  if (tabsInFile) return { from: 1, to: 1, tab: isMixed ? 8 : (spaces(request) ?? 4) }
  const [from, to] = [spaces(request), spaces(file)]
  return from && to && from <= 4 ? { from, to, tab: 8 } : { from: 1, to: 1, tab: 8 }
}

/** The one shift and scale that explains every depth, if there is one. */
export function translation(depths: ReadonlyArray<Depth>, units: Units): Translate | undefined {
  const tabsInFile = depths.some(({ actual }) => actual.includes("\t"))
  const atMargin = depths.every(({ actual }) => actual === "")
  const useTabs = tabsInFile || (atMargin && units.file === "tab")
  const otherStyle = atMargin && units.file !== undefined && useTabs !== (units.request === "tab")
  if (!otherStyle && depths.every(isExact)) return (indent) => indent

  const known = new Map(depths.map(({ quoted, actual }) => [quoted, actual]))
  const base = depths.reduce((a, b) => (widthOf(b.quoted, 8) < widthOf(a.quoted, 8) ? b : a))
  const columnOf = (indent: string, { from, to, tab }: Scale) => {
    const deeper = widthOf(indent, tab) - widthOf(base.quoted, tab)
    return widthOf(base.actual, tab) + Math.trunc(deeper / from) * to + (deeper % from)
  }
  const scale = [likelyScale(units, base, useTabs), ...usualScales].find((scale) =>
    depths.every(({ quoted, actual }) => columnOf(quoted, scale) === widthOf(actual, scale.tab)),
  )
  if (!scale) return undefined
  return (indent) => {
    const column = columnOf(indent, scale)
    if (column < 0) return undefined
    const tabs = useTabs ? Math.floor(column / scale.tab) : 0
    return known.get(indent) ?? "\t".repeat(tabs) + " ".repeat(column - tabs * scale.tab)
  }
}

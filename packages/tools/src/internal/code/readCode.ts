/** Reads a file's outline, or one of its definitions. */
import * as Outline from "@emend/syntax/Outline"
import * as TextFile from "@emend/text/TextFile"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { NoOutline } from "../../ToolError.ts"
import { budgetOf } from "../read/budget.ts"
import { firstOf, lengthOf, type Limits, type Part, type Reading } from "../read/reading.ts"
import type { Source } from "../read/source.ts"
import { readText } from "../read/text.ts"
import { countLines } from "../seen/lineSet.ts"
import { quantity } from "../words.ts"
import { type Code, definitionNamed, outlineOf, rangeOf } from "./definitions.ts"

/** An outline that is too long loses its deepest levels down to this one, and then comes in pages. */
const DEPTH_KEPT = 1

interface Row {
  readonly definition: Outline.Definition
  readonly depth: number
  readonly text: string
}

/** Fields, and what takes one line in a function or shares a line with its parent, belong to the body. */
const isListed = (inner: Outline.Definition, outer: Outline.Definition) =>
  inner.kind !== "field" && outer.line !== outer.end && !(outer.kind === "function" && inner.line === inner.end)

/** The names of one statement, as in `a, b = f()`, share a row. */
const sharesRow = (a: Outline.Definition, b: Outline.Definition) =>
  a.head === b.head && a.start === b.start && a.end === b.end

function rowsOf(definitions: ReadonlyArray<Outline.Definition>, depth = 0): Array<Row> {
  return Arr.dedupeAdjacentWith(definitions, sharesRow).flatMap((definition) => [
    { definition, depth, text: `${"  ".repeat(depth)}${rangeOf(definition)} ${definition.head}` },
    ...rowsOf(
      definition.children.filter((inner) => isListed(inner, definition)),
      depth + 1,
    ),
  ])
}

/** How many of the rows fit on a page. It is at least one. */
function fitting(rows: ReadonlyArray<Row>, limits: Limits): number {
  const budget = budgetOf(limits)
  let left = budget.total
  const count = rows.findIndex(({ text }) => (left -= budget.costOf(`${text}\n`)) < 0)
  return Math.min(count < 0 ? rows.length : Math.max(1, count), limits.read_lines)
}

/** It shows no line of the file, so it gives no version and nothing counts as seen. */
function outlinePage(all: ReadonlyArray<Row>, code: Code, part: Part, limits: Limits, errorLine?: number): Reading {
  let rows = all
  let deepest = all.reduce((most, { depth }) => Math.max(most, depth), 0)
  for (; deepest > DEPTH_KEPT && fitting(rows, limits) < rows.length; deepest--)
    rows = rows.filter(({ depth }) => depth < deepest)

  const first = firstOf(part.offset, rows.length)
  const rest = rows.slice(first - 1, first - 1 + lengthOf(part, limits))
  const page = rest.slice(0, fitting(rest, limits))
  const next = first + page.length <= rows.length ? first + page.length : undefined
  const totalLines = countLines(code.text)
  const notes = [`${quantity(rows.length, "definition")} in ${quantity(totalLines, "line")}.`]
  if (rows.length < all.length) notes.push("Deeper ones are left out: add symbol to outline one definition.")
  if (errorLine !== undefined)
    notes.push(`Line ${errorLine} did not parse, so a definition may be missing or a range off.`)
  else if (page.some(({ definition }) => definition.hasErrors))
    notes.push("Some of it did not parse, so a range may be off.")
  if (next !== undefined) notes.push(`Continue with offset=${next}.`)
  else if (page.length === 0 && rows.length > 0) notes.push(`Offset ${first} is past the last.`)
  const definitions = page.map(({ definition, depth }) => {
    const { kind, head, start, end } = definition
    return { symbol: Outline.symbolOf(definition), kind, head, start, end, depth }
  })
  return {
    details: { kind: "outline", definitions, totalLines, nextOffset: next },
    body: page.map(({ text }) => text).join("\n"),
    notes,
  }
}

/** `offset` and `limit` pick lines of the file, within the definition. */
const definitionPage = Effect.fnUntraced(function* (definition: Outline.Definition, source: Source, part: Part) {
  const { start, end } = definition
  const asked = part.offset !== undefined && part.offset < 0 ? end + part.offset + 1 : (part.offset ?? start)
  const offset = Math.min(Math.max(start, asked), end)
  const limit = Math.min(part.limit ?? Infinity, end - offset + 1)
  const reading = yield* readText(source, { ...part, offset, limit }, false)
  const last = offset + reading.details.lineCount - 1
  const nextOffset = last < end ? last + 1 : undefined
  const notes = [
    `${Outline.symbolOf(definition)} is ${start === end ? "line" : "lines"} ${rangeOf(definition)} of ${reading.details.totalLines}.`,
  ]
  if (nextOffset !== undefined) notes.push(`Continue with offset=${nextOffset}.`)
  if (definition.hasErrors) notes.push("Some of it did not parse, so the range may be off.")
  return { ...reading, details: { ...reading.details, nextOffset }, notes: [...notes, ...reading.caveats] }
})

/** With both `outline` and `symbol`, it outlines that definition, fields included. */
export const readCode = Effect.fnUntraced(function* (source: Source, part: Part) {
  const { name, real, held, limits } = source
  if (held === undefined) return yield* new NoOutline({ path: name, problem: "it is over 1 MiB" })
  const code: Code = { name, real, text: TextFile.decode(held, source.encoding).text }
  if (!part.symbol) {
    const { definitions, errorLine } = yield* outlineOf(code)
    return outlinePage(rowsOf(definitions), code, part, limits, errorLine)
  }
  const definition = yield* definitionNamed(code, part.symbol)
  if (!part.outline) return yield* definitionPage(definition, source, part)
  return outlinePage(
    [...rowsOf([{ ...definition, children: [] }]), ...rowsOf(definition.children, 1)],
    code,
    part,
    limits,
  )
})

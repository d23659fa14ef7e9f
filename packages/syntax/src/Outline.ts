/** The definitions in a file: functions, types, headings and keys, nested, each with its lines. @unstable */
import * as Effect from "effect/Effect"
import { type Definition, definitionsOf } from "./internal/outline/definition.ts"
import { withParser } from "./internal/packages.ts"
import { checkLimits, LONGEST } from "./internal/limits.ts"
import { supportOf } from "./internal/table.ts"
import { NotParsed, type ParserMissing } from "./ParserError.ts"

export type { Definition }

/** Whether a file of this name, and of this size if that is known, has an outline. No parser is loaded. */
export const supports = (path: string, size = 0): boolean => size <= LONGEST && supportOf(path).outline !== undefined

/** What a text defines. */
export interface Parsed {
  /** The top ones, in order. */
  readonly definitions: ReadonlyArray<Definition>
  /** The first line that did not parse. With one, definitions may be missing. */
  readonly errorLine: number | undefined
}

/** Outlines a text with LF endings. `path` only tells its language. */
export const parse = (path: string, text: string): Effect.Effect<Parsed, ParserMissing | NotParsed> =>
  withParser(async () => {
    const { outline } = supportOf(path)
    if (outline === undefined) throw new NotParsed({ reason: "emend has no outline for this type of file" })
    checkLimits(text)
    const findings = await (await outline()).outline(text, path)
    return { definitions: definitionsOf(text, findings), errorLine: findings.errorLine }
  })

/** The top definitions alone. */
export const of = (path: string, text: string): Effect.Effect<ReadonlyArray<Definition>, ParserMissing | NotParsed> =>
  Effect.map(parse(path, text), ({ definitions }) => definitions)

/** The definitions and all that they hold, in the order of the text. */
export const flatten = (definitions: ReadonlyArray<Definition>): Array<Definition> =>
  definitions.flatMap((each) => [each, ...flatten(each.children)])

/** The name with those around it, such as `Cart.total`. */
export const symbolOf = (definition: Definition): string => definition.path.join(".")

/** `Cart::total`, `Cart#total`, `(*Cart).total` and `## Install`, as the outline spells them. */
const respell = (symbol: string) =>
  symbol
    .trim()
    .replace(/^#+ /, "")
    .replace(/^\(\*?(\w+)\)/, "$1")
    .replace(/(?:::|->)\$?|[#\\]/g, ".")

/** Those that pass, or all if none does. */
const preferring = (found: Array<Definition>, test: (each: Definition) => boolean) =>
  found.some(test) ? found.filter(test) : found

/**
 * What a name such as `total` or `Cart.total` can mean. A whole name wins over the end of a longer one, a definition
 * over its declaration, and a class over its constructors.
 */
export function find(definitions: ReadonlyArray<Definition>, symbol: string): ReadonlyArray<Definition> {
  const all = flatten(definitions)
  for (const wanted of [symbol, respell(symbol)]) {
    const fits = all.filter(({ path }) => path.some((_, from) => path.slice(from).join(".") === wanted))
    const constructors = new Set(fits.map((each) => `${symbolOf(each)}.${each.name}`))
    const outer = fits.filter((each) => !constructors.has(symbolOf(each)))
    const defined = new Set(outer.filter((each) => each.kind !== "declaration").map(symbolOf))
    const found = outer.filter((each) => each.kind !== "declaration" || !defined.has(symbolOf(each)))
    if (found.length > 0) return preferring(found, (each) => symbolOf(each) === wanted)
  }
  // Overloads differ in their parameters, as in `total(int tax)`.
  const open = symbol.indexOf("(", 1)
  if (open < 0) return []
  return preferring([...find(definitions, symbol.slice(0, open))], ({ head }) => head.includes(symbol.slice(open)))
}

/** The innermost definition that holds a line, from 1. */
export function enclosing(definitions: ReadonlyArray<Definition>, line: number): Definition | undefined {
  const outer = definitions.find(({ start, end }) => start <= line && line <= end)
  if (outer === undefined || outer.line === line) return outer
  return enclosing(outer.children, line) ?? outer
}

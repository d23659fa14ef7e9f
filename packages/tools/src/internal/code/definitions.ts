/** A file's definitions, with failures in the tools' words. */
import * as Outline from "@emend/syntax/Outline"
import * as Effect from "effect/Effect"
import { AmbiguousSymbol, NoOutline, NoSuchSymbol } from "../../ToolError.ts"

const MOST_NAMED = 20

/** A file's text with LF endings. `name` is as results show it, and `real` tells its language. */
export interface Code {
  readonly name: string
  readonly real: string
  readonly text: string
}

export const rangeOf = ({ start, end }: Outline.Definition): string => (start === end ? `${start}` : `${start}-${end}`)

export const outlineOf = ({ name, real, text }: Code) =>
  Effect.mapError(Outline.parse(real, text), ({ message }) => new NoOutline({ path: name, problem: message }))

const lastNameOf = (symbol: string) => symbol.match(/[\p{L}\p{N}_$-]+/gu)?.at(-1) ?? symbol

/** Those with the same last name, or else with a part of it, whatever the case. */
function similarTo(symbol: string, definitions: ReadonlyArray<Outline.Definition>): Array<string> {
  const wanted = lastNameOf(symbol).toLowerCase()
  const all = Outline.flatten(definitions)
  const same = all.filter(({ name }) => name.toLowerCase() === wanted)
  const similar = same.length > 0 ? same : all.filter(({ name }) => name.toLowerCase().includes(wanted))
  return [...new Set(similar.map(Outline.symbolOf))].slice(0, MOST_NAMED)
}

/** The one definition that `symbol` names. */
export const definitionNamed = Effect.fnUntraced(function* (code: Code, symbol: string) {
  const { definitions, errorLine } = yield* outlineOf(code)
  const found = Outline.find(definitions, symbol)
  const [only] = found
  if (only === undefined) {
    const suggestions = similarTo(symbol, definitions)
    return yield* errorLine !== undefined && suggestions.length === 0 && code.text.includes(lastNameOf(symbol))
      ? new NoOutline({ path: code.name, problem: `line ${errorLine} did not parse, which may hide ${symbol}` })
      : new NoSuchSymbol({ path: code.name, symbol, suggestions })
  }
  if (found.length === 1) return only
  const candidates = found
    .slice(0, MOST_NAMED)
    .map((each) => ({ symbol: Outline.symbolOf(each), start: each.start, end: each.end, head: each.head }))
  return yield* new AmbiguousSymbol({ path: code.name, symbol, count: found.length, candidates })
})

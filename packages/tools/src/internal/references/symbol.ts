/** Finds the place that a model means by a file, a symbol's name and perhaps a line. */
import * as Outline from "@emend/syntax/Outline"
import { wholeWords } from "@emend/text/Words"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { References, type Span, type Unanswered } from "../../ports/References.ts"
import * as Tool from "../../Tool.ts"
import { ToolFailed, Unreadable, WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { invalidInput } from "../session/currentTool.ts"
import { listed } from "../words.ts"
import { linesOf } from "./lines.ts"
import { makeSources } from "./sources.ts"

/** The most places in a file that are put to the server, to learn whether they are one symbol. */
const PROBES = 8

export const parameters = {
  file_path: Tool.required(Schema.String, "A file that defines or uses it"),
  symbol: Tool.required(Schema.NonEmptyString, "Such as total or Cart.total"),
  line: Tool.optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)), "Its line, if the name is ambiguous"),
}

export const outlineOf = (path: string, text: string) => Effect.orElseSucceed(Outline.of(path, text), () => [])

/** The places that can be meant, by offset. `areDistinct` if they are known to be different symbols. */
const placesOf = Effect.fnUntraced(function* (path: string, text: string, symbol: string, line: number | undefined) {
  const lines = linesOf(text)
  const name = /[#$@]?[^\s.:#>()]+(?=(?:\(\))?$)/.exec(symbol.trim().replace(/(?<=\w)#/, "."))?.[0] ?? symbol
  const all = Array.from(text.matchAll(wholeWords([name])), ({ index }) => index)
  const onLine = all.filter((offset) => line === undefined || lines.numberAt(offset) === line)
  const definitions = Outline.find(yield* outlineOf(path, text), symbol)
    // A line that does not hold the name may still be one of the definition's.
    .filter(
      (each) =>
        line === undefined || line === each.line || (onLine.length === 0 && each.start <= line && line <= each.end),
    )
    .flatMap((each) => all.find((offset) => offset >= lines.startOf(each.line) + each.column) ?? [])
  const qualified = onLine.filter((offset) => text.endsWith(symbol, offset + name.length))
  // Without a line, `Cart.total` must not come to mean any `total`.
  const uses = qualified.length > 0 || line === undefined ? qualified : onLine
  return { name, lines, all, places: definitions.length > 0 ? definitions : uses, areDistinct: definitions.length > 0 }
})

/** Everything that `references` and `rename` start with. `plainWay` is the advice for when there is no answer. */
export const openSymbol = Effect.fnUntraced(function* (
  input: { readonly file_path: string; readonly symbol: string; readonly line?: number },
  plainWay: string,
) {
  const unanswered = ({ problem }: Pick<Unanswered, "problem">) =>
    Effect.fail(new ToolFailed({ problem: `${problem}. ${plainWay}` }))
  const port = yield* References
  if (port === undefined) return yield* unanswered({ problem: "No language server is configured (language_servers)" })
  const { real, info, name: file } = yield* (yield* Access).open(input.file_path)
  if (info.kind !== "file") return yield* new WrongKind({ path: file, found: info.kind, expected: "file" })
  const sources = (yield* makeSources)(new Set([real]))
  const text = yield* sources.text(real)
  if (text === undefined) return yield* new Unreadable({ path: file, problem: "it is not text, or is too large" })

  const { symbol, line } = input
  const { name, lines, all, places, areDistinct } = yield* placesOf(real, text, symbol, line)
  const spanAt = (start: number): Span => ({ absolutePath: real, start, end: start + name.length })
  const numbers = (offsets: ReadonlyArray<number>) => listed([...new Set(offsets.map(lines.numberAt))].map(String))
  if (places.length === 0) {
    const elsewhere =
      all.length > 0 ? `${name} is on line ${numbers(all)}; give one as \`line\`.` : "Check the name with grep."
    return yield* invalidInput(
      `${symbol} is not ${line === undefined ? "in" : `on line ${line} of`} ${file}. ${elsewhere}`,
    )
  }

  // Places in comments and strings are no symbol, and the uses of one symbol count once.
  let [symbols, unasked] = areDistinct || places.length === 1 ? [places, []] : [[], places]
  for (let probes = 0; probes < PROBES && symbols.length < 2; probes++) {
    const [start, ...rest] = unasked
    if (start === undefined) break
    const found = yield* Effect.catch(port.find(spanAt(start), sources), unanswered)
    if (found.length > 0) symbols = [...symbols, start]
    unasked = rest.filter((offset) => !found.some((each) => each.absolutePath === real && each.start === offset))
  }
  const [start = places[0] ?? 0, ...others] = [...symbols, ...unasked]
  if (others.length > 0) {
    const advice = line === undefined ? "Give `line`." : "Give a line where it stands alone."
    return yield* invalidInput(
      `${symbol} can mean several things in ${file}, on line ${numbers([start, ...others])}. ${advice}`,
    )
  }
  return { port, sources, name, span: spanAt(start), unanswered }
})

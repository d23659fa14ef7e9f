import * as Outline from "@emend/syntax/Outline"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Reference } from "../../ports/References.ts"
import type { Sources } from "../../ports/Sources.ts"
import type { Result } from "../../Result.ts"
import * as Tool from "../../Tool.ts"
import { budgetOf } from "../read/budget.ts"
import { linesOf } from "../references/lines.ts"
import { filesOf, type Mention, mentionsOf } from "../references/mentions.ts"
import { openSymbol, outlineOf, parameters } from "../references/symbol.ts"
import { printable } from "../search/page.ts"
import { listed, quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

interface Entry extends Mention {
  readonly isDefinition: boolean
  /** The definition that the line is in, such as `Cart.total`. */
  readonly within?: string | undefined
}

/** The lines that refer to a symbol: its definition, and then its uses by path. `text` may show only the first. */
export interface ReferencesResult extends Result {
  readonly entries: ReadonlyArray<Entry>
}

const entriesIn = Effect.fnUntraced(function* (
  sources: Sources,
  absolutePath: string,
  found: ReadonlyArray<Reference>,
) {
  const content = yield* sources.text(absolutePath)
  if (content === undefined) return []
  const path = (yield* Workspace).display(absolutePath)
  const [lines, outline] = [linesOf(content), yield* outlineOf(absolutePath, content)]
  return Object.values(Arr.groupBy(found, ({ start }) => String(lines.numberAt(start)))).map((onLine): Entry => {
    const [{ start }] = onLine
    const line = lines.numberAt(start)
    const around = Outline.enclosing(outline, line)
    const isDefinition = onLine.some((each) => each.isDefinition)
    return {
      path,
      absolutePath,
      line,
      text: lines.excerptAt(start),
      isDefinition,
      within: around && Outline.symbolOf(around),
    }
  })
})

const show = ({ path, line, text, isDefinition, within }: Entry) =>
  `${printable(path)}:${line}${isDefinition ? " (definition)" : within ? ` (in ${within})` : ""}: ${text}`

export const references = Tool.make("references", {
  description: "List a symbol's definition and uses, from the language server.",
  kind: "search",
  needs: ["search", "references"],
  parameters: Schema.Struct(parameters),
  run: Effect.fnUntraced(function* (input) {
    const { port, sources, name, span, unanswered } = yield* openSymbol(input, "Search with grep instead.")
    const found = yield* Effect.catch(port.find(span, sources), unanswered)
    const byFile = Arr.groupBy(found, ({ absolutePath }) => absolutePath)
    const all = yield* Effect.forEach(Object.keys(byFile).toSorted(), (path) =>
      entriesIn(sources, path, byFile[path] ?? []),
    )
    const entries = all.flat().toSorted((a, b) => Number(b.isDefinition) - Number(a.isDefinition))
    const others = yield* mentionsOf(sources, name, (path, offset) =>
      Boolean(byFile[path]?.some(({ start, end }) => start <= offset && offset < end)),
    )

    const budget = budgetOf((yield* Workspace).settings.limits)
    let room = budget.total
    const shown = Arr.takeWhile(entries.map(show), (line) => (room -= budget.costOf(`${line}\n`)) >= 0)
    const rest = entries.slice(shown.length)
    const notes = [
      entries.length === 0
        ? `The language server finds no references to ${name}.`
        : `${quantity(entries.length, "line")} in ${quantity(filesOf(entries).length, "file")}.`,
      rest.length > 0 && `Not shown: ${quantity(rest.length, "line")} in ${listed(filesOf(rest))}.`,
      others.length > 0 &&
        `The same word is on ${quantity(others.length, "other line")}, in ${listed(filesOf(others), "and", 5)}.`,
    ]
    const result: ReferencesResult = { text: [...shown, notes.filter(Boolean).join(" ")].join("\n"), entries }
    return result
  }),
})

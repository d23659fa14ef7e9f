/** Where a name stands without being a reference: a comment, a string, another symbol, or code that no server sees. */
import { wholeWords } from "@emend/text/Words"
import * as Effect from "effect/Effect"
import type { Sources } from "../../ports/Sources.ts"
import { type Located, printable } from "../search/page.ts"
import { listed, quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { linesOf } from "./lines.ts"

/** A line that holds a name. */
export interface Mention extends Located {
  /** From 1. */
  readonly line: number
  /** Without its indentation, and cut if it is long. */
  readonly text: string
}

const LINES_SHOWN = 10

/** A module is often named after its symbol, and `"./total"` is no mention of that. */
const endsPath = (text: string, offset: number) =>
  /["'`][^"'`\s]*\/$/.test(text.slice(Math.max(0, offset - 200), offset))

/** The lines on which `name` stands at a place that is not `accounted` for. */
export const mentionsOf = Effect.fnUntraced(function* (
  sources: Sources,
  name: string,
  accounted: (absolutePath: string, offset: number) => boolean,
) {
  const { display } = yield* Workspace
  const mentions: Array<Mention> = []
  for (const absolutePath of (yield* sources.holding([name])) ?? []) {
    const content = (yield* sources.text(absolutePath)) ?? ""
    const lines = linesOf(content)
    let previous = 0
    for (const { index } of content.matchAll(wholeWords([name]))) {
      const line = lines.numberAt(index)
      if (line === previous || accounted(absolutePath, index) || endsPath(content, index)) continue
      previous = line
      mentions.push({ path: display(absolutePath), absolutePath, line, text: lines.excerptAt(index) })
    }
  }
  return mentions
})

export const filesOf = (mentions: ReadonlyArray<Located>) => [...new Set(mentions.map(({ path }) => printable(path)))]

/** The first few, and the files of the rest. */
export const mentionLines = (mentions: ReadonlyArray<Mention>): Array<string> => {
  const rest = mentions.slice(LINES_SHOWN)
  return [
    ...mentions.slice(0, LINES_SHOWN).map(({ path, line, text }) => `${printable(path)}:${line}: ${text}`),
    ...(rest.length > 0 ? [`And ${quantity(rest.length, "more line")}, in ${listed(filesOf(rest))}.`] : []),
  ]
}

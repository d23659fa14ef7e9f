/** A server's replacements as edits to files, and the texts that they lead to. */
import { type FileEdit, type Span, Unanswered } from "@emend/tools/ports/References"
import { toLf } from "@emend/text/TextFile"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { Texts } from "./documents.ts"
import type { Replacement } from "./query.ts"

/** A file that belongs to two projects can get each replacement twice. */
export const fileEdits = Effect.fnUntraced(function* (texts: Texts, replacements: ReadonlyArray<Replacement>) {
  const edits: Array<FileEdit> = []
  for (const [absolutePath, all] of Object.entries(Arr.groupBy(replacements, (each) => each.absolutePath))) {
    const splices = Arr.dedupeAdjacentWith(
      all.toSorted((a, b) => a.start - b.start || a.end - b.end),
      (a, b) => a.start === b.start && a.end === b.end && a.text === b.text,
    ).map(({ start, end, text }) => ({ start, end, text: toLf(text) }))
    if (splices.some(({ start, end }, index) => end < start || start < (splices[index - 1]?.end ?? 0))) {
      return yield* new Unanswered({ problem: "The language server gave edits that overlap" })
    }
    edits.push({ absolutePath, text: texts.get(absolutePath) ?? "", splices })
  }
  // Servers list files in no fixed order.
  return edits.toSorted((a, b) => (a.absolutePath < b.absolutePath ? -1 : 1))
})

/** The new text, and where each splice lies in it. */
export const applied = ({ absolutePath, text, splices }: FileEdit) => {
  const spans: Array<Span> = []
  let result = ""
  let taken = 0
  for (const splice of splices) {
    result += text.slice(taken, splice.start)
    spans.push({ absolutePath, start: result.length, end: result.length + splice.text.length })
    result += splice.text
    taken = splice.end
  }
  return { text: result + text.slice(taken), spans }
}

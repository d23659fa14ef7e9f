/** One file before and after a change, and the definitions that the change touched. */
import * as Outline from "@emend/syntax/Outline"
import { regions } from "@emend/text/Diff"
import * as Effect from "effect/Effect"

/** One file's part in a change. A side is missing where the file is. */
export interface Revision {
  readonly before?: { readonly path: string; readonly text: string } | undefined
  readonly after?: { readonly path: string; readonly text: string } | undefined
}

/** First and last, from 1. */
type Lines = readonly [number, number]

/** A function's signature ends on the line where its brackets close. */
const signatureEnd = (lines: ReadonlyArray<string>, { line, end }: Outline.Definition) => {
  let depth = 0
  for (let number = line; number < end; number++) {
    const text = lines[number - 1] ?? ""
    depth += text.split("(").length - text.split(")").length
    if (depth <= 0) return number
  }
  return end
}

/** Other files see a type as a whole, but little of a function's body. */
const namesIn = (
  definitions: ReadonlyArray<Outline.Definition>,
  lines: ReadonlyArray<string>,
  changed: ReadonlyArray<Lines>,
): Array<string> =>
  definitions.flatMap((definition) => {
    const { name, kind, start, children } = definition
    const end = kind === "function" ? signatureEnd(lines, definition) : definition.end
    const touching = changed.filter(([first, last]) => first <= end && start <= last)
    if (touching.length === 0) return []
    const isWhole = touching.some(([first, last]) => first <= start && end <= last)
    if (kind === "function" || isWhole) return definition.path
    const inner = namesIn(children, lines, touching)
    const isInMember = ([first, last]: Lines) => children.some((child) => child.start <= first && last <= child.end)
    return inner.length > 0 || !touching.every(isInMember) ? [name, ...inner] : []
  })

const namesOn = (side: Revision["before"], changed: ReadonlyArray<Lines>) =>
  side === undefined || changed.length === 0
    ? Effect.succeed([])
    : Outline.of(side.path, side.text).pipe(
        Effect.map((definitions) => namesIn(definitions, side.text.split("\n"), changed)),
        // Without an outline, any word that changed may be a name.
        Effect.orElseSucceed(() => {
          const lines = side.text.split("\n")
          return changed.flatMap(
            ([first, last]) =>
              lines
                .slice(first - 1, last)
                .join("\n")
                .match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [],
          )
        }),
      )

/** A file can use one of these without importing its file: in Go, or through a re-export. */
export const touchedNames = Effect.fnUntraced(function* (revisions: ReadonlyArray<Revision>) {
  const names = new Set<string>()
  for (const { before, after } of revisions) {
    const changed = before?.path === after?.path ? regions(before?.text ?? "", after?.text ?? "") : undefined
    const spans = (side: "old" | "new"): Array<Lines> =>
      changed
        ?.filter((region) => region[`${side}Lines`] > 0)
        .map((region) => [region[`${side}Start`], region[`${side}Start`] + region[`${side}Lines`] - 1]) ?? [
        [1, Infinity],
      ]
    for (const name of yield* namesOn(before, spans("old"))) names.add(name)
    for (const name of yield* namesOn(after, spans("new"))) names.add(name)
  }
  return [...names]
})

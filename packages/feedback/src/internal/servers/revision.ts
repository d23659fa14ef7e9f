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

/** A constructor's body declares the fields of its type. */
const CONSTRUCTORS = new Set(["constructor", "__init__", "initialize"])

/** The function whose body holds these lines. */
const bodyAround = (
  definitions: ReadonlyArray<Outline.Definition>,
  lines: ReadonlyArray<string>,
  [first, last]: Lines,
) =>
  Outline.flatten(definitions).find(
    (each) =>
      each.kind === "function" &&
      !CONSTRUCTORS.has(each.name) &&
      last <= each.end &&
      each.line < first &&
      signatureEnd(lines, each) < first,
  )

/** What other files can notice of a change. */
export interface Touched {
  /** Definitions that changed. A file can use one without importing its file: in Go, or through a re-export. */
  readonly names: ReadonlyArray<string>
  /** Functions whose bodies changed, and so perhaps their inferred types. */
  readonly bodies: ReadonlyArray<string>
  readonly onlyBodies: boolean
}

export const together = (all: ReadonlyArray<Touched>): Touched => ({
  names: [...new Set(all.flatMap(({ names }) => names))],
  bodies: [...new Set(all.flatMap(({ bodies }) => bodies))],
  onlyBodies: all.every(({ onlyBodies }) => onlyBodies),
})

const touchedOn = Effect.fnUntraced(function* (
  side: Revision["before"],
  changed: ReadonlyArray<Lines>,
): Effect.fn.Return<Touched> {
  if (side === undefined || changed.length === 0) return together([])
  const lines = side.text.split("\n")
  const outline = yield* Effect.orElseSucceed(Outline.parse(side.path, side.text), () => undefined)
  const definitions = outline?.definitions ?? []
  if (outline === undefined || (outline.errorLine !== undefined && definitions.every((each) => each.hasErrors))) {
    // Without an outline to go by, any word that changed may be a name.
    const text = changed.flatMap(([first, last]) => lines.slice(first - 1, last)).join("\n")
    return { names: text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [], bodies: [], onlyBodies: false }
  }
  const bodies = changed.flatMap((each) => bodyAround(definitions, lines, each)?.name ?? [])
  return { names: namesIn(definitions, lines, changed), bodies, onlyBodies: bodies.length === changed.length }
})

export const touchedBy = Effect.fnUntraced(function* ({ before, after }: Revision) {
  const changed = before?.path === after?.path ? regions(before?.text ?? "", after?.text ?? "") : undefined
  const spans = (side: "old" | "new"): Array<Lines> =>
    changed
      ?.filter((region) => region[`${side}Lines`] > 0)
      .map((region) => [region[`${side}Start`], region[`${side}Start`] + region[`${side}Lines`] - 1]) ?? [[1, Infinity]]
  return together([yield* touchedOn(before, spans("old")), yield* touchedOn(after, spans("new"))])
})

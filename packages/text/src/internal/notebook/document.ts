import { fail, type Outcome, succeed } from "../../Outcome.ts"
import { countBreaks } from "../lines.ts"
import { integerOf, itemsOf, memberOf, type Node, parseJson, stringOf } from "./json.ts"

const cellTypes = ["code", "markdown", "raw"] as const

/** The kinds of cell in nbformat 4. */
export type CellType = (typeof cellTypes)[number]

export interface CellNode {
  readonly node: Node
  readonly index: number
  readonly id: string | undefined
  readonly type: CellType
}

export interface Document {
  readonly text: string
  readonly root: Node
  /** The array that holds the cells. */
  readonly list: Node
  readonly cells: ReadonlyArray<CellNode>
  /** Ids are required from nbformat 4.5 and invalid before. */
  readonly hasIds: boolean
}

type Flaw = "malformed" | "conflict"

const malformed = (problem: string, next = "Repair it, or replace the whole file.", reason: Flaw = "malformed") =>
  fail({ reason, message: `Not a valid notebook: ${problem}. ${next}` })

export function openDocument(text: string): Outcome<Document, { reason: Flaw; message: string }> {
  const parsed = parseJson(text)
  if (!parsed.ok) {
    // No line of JSON starts so, since a string cannot hold a line break.
    const conflict = /(?<=^|\n)<{7}/.exec(text)
    const line = countBreaks(text.slice(0, conflict?.index ?? parsed.error)) + 1
    return conflict
      ? malformed(`it has a merge conflict at line ${line}`, "Resolve that by editing the file as text.", "conflict")
      : malformed(`its JSON breaks off at line ${line}`)
  }
  const root = parsed.value
  const major = integerOf(text, memberOf(root, "nbformat")) ?? 4
  if (major !== 4) {
    return malformed(`it is in nbformat ${major}, not 4`, "Convert it with `jupyter nbconvert --to notebook`.")
  }
  const list = memberOf(root, "cells")
  if (list?.kind !== "array") return malformed('it has no "cells" list')

  const cells: CellNode[] = []
  for (const [index, node] of itemsOf(list).entries()) {
    const named = stringOf(text, memberOf(node, "cell_type"))
    const type = cellTypes.find((each) => each === named)
    if (type === undefined) return malformed(`cell ${index} is not a code, markdown or raw cell`)
    cells.push({ node, index, type, id: stringOf(text, memberOf(node, "id")) })
  }
  const minor = integerOf(text, memberOf(root, "nbformat_minor")) ?? 0
  return succeed({ text, root, list, cells, hasIds: minor >= 5 })
}

/** Notebooks hold long text as one string or as a list of its lines. */
export const multilineOf = (text: string, node: Node | undefined): string =>
  stringOf(text, node) ??
  itemsOf(node)
    .map((item) => stringOf(text, item) ?? "")
    .join("")

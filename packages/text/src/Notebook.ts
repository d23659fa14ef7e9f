/**
 * Jupyter notebooks in nbformat 4. An edit is a splice of one cell; the notebook is never serialised again.
 * @unstable
 */
import { type CellNode, type CellType, type Document, multilineOf, openDocument } from "./internal/notebook/document.ts"
import { integerOf, itemsOf, memberOf, stringOf } from "./internal/notebook/json.ts"
import { type Output, readOutput } from "./internal/notebook/outputs.ts"
import { cellDepth, layoutOf, writeCell } from "./internal/notebook/writeCell.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"
import { type Splice, toLf } from "./TextFile.ts"

export type { CellType, Output }

/** A cell as a reader sees it. */
export interface Cell {
  /** From 0. */
  readonly index: number
  readonly id?: string | undefined
  readonly type: CellType
  readonly source: string
  readonly executionCount?: number | undefined
  readonly outputs: ReadonlyArray<Output>
}

/** A notebook as a reader sees it. */
export interface Notebook {
  readonly language?: string | undefined
  readonly cells: ReadonlyArray<Cell>
}

/** The text is not a notebook, holds a merge conflict, or the request does not suit it. */
export interface Refusal {
  readonly reason: "malformed" | "conflict" | "invalid"
  readonly message: string
}

/** Reads the cells and their outputs. */
export function parse(text: string): Outcome<Notebook, Refusal> {
  const document = openDocument(text)
  if (!document.ok) return document
  const metadata = memberOf(document.value.root, "metadata")
  return succeed({
    language:
      stringOf(text, memberOf(memberOf(metadata, "language_info"), "name")) ??
      stringOf(text, memberOf(memberOf(metadata, "kernelspec"), "language")),
    cells: document.value.cells.map(({ node, ...cell }) => ({
      ...cell,
      source: toLf(multilineOf(text, memberOf(node, "source"))),
      executionCount: integerOf(text, memberOf(node, "execution_count")),
      outputs: itemsOf(memberOf(node, "outputs")).flatMap((output) => readOutput(text, output)),
    })),
  })
}

/** A change to one cell. */
export interface Request {
  readonly mode: "replace" | "insert" | "delete"
  /** A cell's id, else its index from 0. An insertion goes after that cell, or first without one. */
  readonly cellId?: string | undefined
  readonly source?: string | undefined
  readonly cellType?: CellType | undefined
  /** Makes an id for a new cell. */
  readonly freshId: () => string
}

/** What an edit does to the notebook's text, and the same in a few words. */
export interface Edited {
  readonly splices: Splice[]
  readonly summary: string
}

const invalid = (message: string) => fail({ reason: "invalid", message })

/** Replaces, inserts or deletes a cell. A replaced code cell loses its outputs; replacing one past the last appends. */
export function edit(text: string, request: Request): Outcome<Edited, Refusal> {
  const opened = openDocument(text)
  if (!opened.ok) return opened
  const document = opened.value
  const { cells } = document
  const { mode, cellId, source, cellType } = request
  if (cellId === undefined && mode !== "insert") return invalid(`To ${mode} a cell, give its id or index as cell_id.`)

  const named = cells.filter(({ id }) => id !== undefined && id === cellId)
  if (named.length > 1) {
    return invalid(`Cells ${named.map(({ index }) => index).join(" and ")} share the id "${cellId}". Use an index.`)
  }
  const index = named[0]?.index ?? Number(/^(?:cell-)?(\d+)$/.exec(cellId ?? "")?.[1])
  const cell = cells[index]
  const appends = mode === "replace" && index === cells.length
  if (cellId !== undefined && cell === undefined && !appends) return invalid(noSuchCell(cellId, cells))
  if (mode === "delete" && cell !== undefined) return succeed(remove(document, cell))

  if (source === undefined) return invalid(`To ${mode} a cell, give its text as new_source.`)
  if (mode === "insert" && cellType === undefined)
    return invalid("To insert a cell, give cell_type: code, markdown or raw.")
  const old = mode === "replace" ? cell : undefined
  const type = cellType ?? old?.type ?? "code"
  const id = document.hasIds && old?.id === undefined ? unusedId(request.freshId(), cells) : undefined
  const layout = layoutOf(document)
  const written = writeCell(document, layout, { type, source: toLf(source), id }, old)
  if (old !== undefined) {
    const summary = `Replaced cell ${old.id ?? old.index}${type === old.type ? "" : `, now ${type}`}`
    return succeed({ splices: [{ start: old.node.start, end: old.node.end, text: written }], summary })
  }

  const above = appends ? cells.at(-1) : cell
  const position = (above?.index ?? -1) + 1
  const summary = `Inserted ${type} cell ${id === undefined ? position : `${id} at index ${position}`}`
  const separator = layout.comma + layout.lead(cellDepth)
  const at = (offset: number, added: string) =>
    succeed({ splices: [{ start: offset, end: offset, text: added }], summary })
  if (above !== undefined) return at(above.node.end, separator + written)
  if (cells[0] !== undefined) return at(cells[0].node.start, written + separator)
  const only = layout.lead(cellDepth) + written + layout.lead(cellDepth - 1)
  return succeed({ splices: [{ start: document.list.start + 1, end: document.list.end - 1, text: only }], summary })
}

function remove({ cells, list }: Document, { node, index, id }: CellNode): Edited {
  const [above, below] = [cells[index - 1], cells[index + 1]]
  const range = below
    ? { start: node.start, end: below.node.start }
    : above
      ? { start: above.node.end, end: node.end }
      : { start: list.start + 1, end: list.end - 1 }
  return { splices: [{ ...range, text: "" }], summary: `Deleted cell ${id ?? index}` }
}

function unusedId(fresh: string, cells: ReadonlyArray<CellNode>): string {
  const taken = new Set(cells.map(({ id }) => id))
  let id = fresh
  for (let suffix = 2; taken.has(id); suffix++) id = `${fresh}-${suffix}`
  return id
}

function noSuchCell(cellId: string, cells: ReadonlyArray<CellNode>): string {
  if (cells.length === 0) return "The notebook has no cells. Insert one, without cell_id."
  const ids = cells.flatMap(({ id }) => id?.slice(0, 64) ?? [])
  const byId = ids.length === 0 ? "" : `, or an id: ${ids.slice(0, 30).join(", ")}${ids.length > 30 ? ", …" : ""}`
  return `There is no cell ${JSON.stringify(cellId.slice(0, 80))}. Give an index from 0 to ${cells.length - 1}${byId}.`
}

/** Writes a cell in the manner of the notebook around it. */
import type { CellNode, CellType, Document } from "./document.ts"
import { memberOf, type Node } from "./json.ts"

interface Layout {
  /** What goes before a child of a container at this depth: a line break and indentation, or nothing. */
  readonly lead: (depth: number) => string
  readonly comma: string
  readonly colon: string
  readonly escapesNonAscii: boolean
}

/** Cells are children of the list, which is a child of the root. */
export const cellDepth = 2

export function layoutOf({ text, root }: Document): Layout {
  const [first] = root.children
  const opening = text.slice(root.start + 1, first?.start)
  const indent = opening.slice(opening.lastIndexOf("\n") + 1)
  const colon = /\s*:\s*$/.exec(text.slice(first?.start, first?.value.start).slice(-8))?.[0] ?? ": "
  const isIndented = opening.includes("\n")
  return {
    lead: (depth) => (isIndented ? `\n${indent.repeat(depth)}` : ""),
    comma: !isIndented && colon.endsWith(" ") ? ", " : ",",
    colon,
    escapesNonAscii: !/[^\0-\x7f]/.test(text) && /(?<!\\)\\u(?!00[0-7])/.test(text),
  }
}

function enclose(layout: Layout, brackets: "[]" | "{}", children: string[], depth: number): string {
  if (children.length === 0) return brackets
  const body = children.map((child) => layout.lead(depth + 1) + child).join(layout.comma)
  return brackets.charAt(0) + body + layout.lead(depth) + brackets.charAt(1)
}

function writeSource(layout: Layout, source: string, like: Node | undefined): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`
  const quote = (text: string) =>
    layout.escapesNonAscii ? JSON.stringify(text).replace(/[^\0-\x7f]/g, escape) : JSON.stringify(text)
  if (like?.kind === "string") return quote(source)
  // Where Python's `splitlines` cuts, so that Jupyter's next save changes nothing.
  const lines = source === "" ? [] : source.split(/(?<=[\n\r\v\f\x1c-\x1e\x85\u2028\u2029])/)
  return enclose(layout, "[]", lines.map(quote), cellDepth + 1)
}

interface Content {
  readonly type: CellType
  readonly source: string
  /** For a cell that has none, where the version needs one. */
  readonly id: string | undefined
}

/** The text of a new cell, or of `old` with new content. Members that are still valid keep their order and bytes. */
export function writeCell(document: Document, layout: Layout, content: Content, old?: CellNode): string {
  const { text, cells } = document
  const isCode = content.type === "code"
  const wanted = new Map([
    ["cell_type", JSON.stringify(content.type)],
    ["execution_count", isCode ? "null" : undefined],
    ["outputs", isCode ? "[]" : undefined],
    ["source", writeSource(layout, content.source, memberOf((old ?? cells[0])?.node, "source"))],
  ])
  if (isCode) wanted.set("attachments", undefined)
  if (content.id !== undefined) wanted.set("id", JSON.stringify(content.id))
  if (memberOf(old?.node, "metadata") === undefined) wanted.set("metadata", "{}")

  // A member's gap is what stands between the comma before it and its key.
  const members: Array<{ key: string; gap: string; text: string }> = []
  const children = old?.node.children ?? []
  const usualGap = layout.lead(cellDepth + 1) || layout.comma.slice(1)
  for (const [at, { key = "", start, value }] of children.entries()) {
    const between = text.slice(children[at - 1]?.value.end ?? start, start)
    const gap = at === 0 ? usualGap : between.slice(between.indexOf(",") + 1)
    const written = wanted.has(key) ? wanted.get(key) : text.slice(value.start, value.end)
    if (written !== undefined) members.push({ key, gap, text: text.slice(start, value.start) + written })
  }
  for (const [key, value] of wanted) {
    if (value === undefined || members.some((member) => member.key === key)) continue
    // Jupyter sorts keys.
    const place = members.findLastIndex((member) => member.key < key) + 1
    members.splice(place, 0, { key, gap: usualGap, text: JSON.stringify(key) + layout.colon + value })
  }

  const open = old ? text.slice(old.node.start, children[0]?.start) : `{${layout.lead(cellDepth + 1)}`
  const close = old ? text.slice(children.at(-1)?.value.end, old.node.end) : `${layout.lead(cellDepth)}}`
  return open + members.map((member, at) => (at === 0 ? "" : `,${member.gap}`) + member.text).join("") + close
}

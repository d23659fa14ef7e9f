/** Python, by its grammar, which forgives wrong indentation. */
import type { Node } from "web-tree-sitter"
import { parserFor } from "./tree.ts"
import { type Fault, faultAt } from "./verdict.ts"

const COMPOUND = ["if_statement", "for_statement", "while_statement", "try_statement"]

function misindented(root: Node, text: string): Fault | undefined {
  /** Absent if other code stands before the node on its line, or a backslash joins that line to the one above. */
  const indentOf = ({ startIndex, startPosition }: Node) => {
    const start = startIndex - startPosition.column
    const lead = text.slice(start, startIndex)
    return /^\s*$/.test(lead) && text[start - 2] !== "\\" ? lead.replace(/^.*\f/, "") : undefined
  }
  for (const node of [root, ...root.descendantsOfType(["block", ...COMPOUND])]) {
    const isCompound = COMPOUND.includes(node.type)
    const parts = node.namedChildren.filter((each) => (isCompound ? each.type.endsWith("_clause") : !each.isExtra))
    if (node.type === "block" && parts.length === 0)
      return faultAt(text, node.startIndex, "an indented block is missing")
    const expected = node === root ? "" : indentOf(isCompound ? node : (parts[0] ?? node))
    const stray = parts.find((each) => (indentOf(each) ?? expected) !== expected)
    if (stray) return faultAt(text, stray.startIndex, "the indentation fits no block")
  }
  return undefined
}

export const parse = parserFor("python", { further: misindented })

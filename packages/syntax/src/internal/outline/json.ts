/** The keys of JSON, and the items that hold keys. */
import { createScanner, type Node, parseTree } from "jsonc-parser"
import { faultAt } from "../check/verdict.ts"
import type { Found, Outliner, Span } from "./definition.ts"
import { key } from "./key.ts"

function commentsOf(text: string): Array<Span> {
  const comments: Array<Span> = []
  const scanner = createScanner(text)
  while (scanner.getPosition() < text.length) {
    scanner.scan()
    const start = scanner.getTokenOffset()
    if (text[start] === "/") comments.push({ start, end: scanner.getPosition() })
  }
  return comments
}

export const outline: Outliner = (text) => {
  const errors: Parameters<typeof parseTree>[1] = []
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const found: Array<Found> = []
  const walk = ({ type, children = [] }: Node) => {
    for (const [index, each] of children.entries()) {
      const isItem = type === "array" && each.type === "object"
      const name = each.type === "property" ? String(each.children?.[0]?.value) : isItem ? index : undefined
      if (name !== undefined)
        found.push({ ...key(name, each.offset, each.offset + each.length), hasErrors: errors.length > 0 })
      walk(each)
    }
  }
  if (root) walk(root)
  return { found, comments: commentsOf(text), errorLine: errors[0] && faultAt(text, errors[0].offset, "").line }
}

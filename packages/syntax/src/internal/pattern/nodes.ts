/** What matching and rewriting ask of a syntax tree, in any grammar. */
import type { Node } from "web-tree-sitter"

export interface Span {
  readonly start: number
  readonly end: number
}

export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex })

export const isComment = (node: Node): boolean => node.type.endsWith("comment")

export const isLiteral = (type: string): boolean => /string|heredoc|nowdoc|text_block|^regex$|^jsx_text$/.test(type)

/** The nodes of the types that pass, in the order of the text. */
export const descendants = (root: Node, test: (type: string) => boolean): Array<Node> =>
  root.descendantsOfType(root.tree.language.types.filter((type) => type && test(type)))

const isLayout = (node: Node) =>
  isComment(node) ||
  node.startIndex === node.endIndex ||
  node.type === "line_continuation" ||
  ((node.type === "\n" || node.type === "jsx_text") && /^\s*\n\s*$|^\n$/.test(node.text))

/** A node's children, without comments, a trailing comma and a final semicolon. */
export function significant(node: Node): Array<Node> {
  const children = node.children.filter((child) => !isLayout(child))
  if (children.length > 1 && children.at(-1)?.type === ";") children.pop()
  // In Python, `a[b,]` has a tuple for its index.
  const hasTrailingComma = children.at(-2)?.type === "," && /^[)\]}>]$/.test(children.at(-1)?.type ?? "")
  return hasTrailingComma && node.type !== "subscript" ? children.toSpliced(-2, 1) : children
}

/** The innermost named node that holds a span. */
export const covering = (root: Node, { start, end }: Span): Node => root.namedDescendantForIndex(start, end) ?? root

/** Whether a node ends at `end`, give or take a semicolon and the comments that a block takes in. */
export function endsAt(node: Node, end: number): boolean {
  if (node.endIndex <= end) return node.endIndex === end
  const last = significant(node).at(-1)
  return last !== undefined && endsAt(last, end)
}

/** The innermost node that is just this span. */
export function nodeAt(root: Node, span: Span): Node | undefined {
  const node = covering(root, span)
  return node.startIndex === span.start && endsAt(node, span.end) ? node : undefined
}

export function startsStatement(node: Node): boolean {
  const { parent } = node
  return (
    /statement|declaration|definition/.test(node.type) ||
    (parent?.startIndex === node.startIndex && startsStatement(parent))
  )
}

/** Whether a node is one of a block's statements or a list's items, so that nothing else takes its place if it goes. */
export function isItem({ parent, startIndex, endIndex }: Node): boolean {
  if (!parent) return false
  const isList =
    /block$|body|list$|^(?:program|module|source_file|translation_unit|statements|compound_statement|arguments|array|then|do_group)$|_case$|case_statement/
  return isList.test(parent.type) || (parent.startIndex === startIndex && endsAt(parent, endIndex) && isItem(parent))
}

/** Tells whether an offset lies inside a string, where a line's indentation is content. */
export function literalTest(root: Node): (offset: number) => boolean {
  const inside = new Uint8Array(root.endIndex + 1)
  for (const node of descendants(root, (type) => isLiteral(type) && !/concatenated|jsx|redirect/.test(type))) {
    // A heredoc's body starts with its first line, and not with a quote.
    inside.fill(1, node.startIndex + (node.type.endsWith("_body") ? 0 : 1), node.endIndex)
  }
  return (offset) => inside[offset] === 1
}

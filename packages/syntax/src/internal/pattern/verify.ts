/** Checks a rewrite by its result: in the new tree, each capture and each replacement must still be one piece of code. */
import type { Node } from "web-tree-sitter"
import type { Grammar } from "../grammars.ts"
import { isPositional } from "./layout.ts"
import {
  covering,
  descendants,
  endsAt,
  isComment,
  isLiteral,
  nodeAt,
  significant,
  type Span,
  startsStatement,
} from "./nodes.ts"
import type { Match } from "./match.ts"
import { needsParentheses } from "./precedence.ts"
import { firstFrom, type Placed } from "./render.ts"

/** Statements without brackets around them, which need not stay a node of their own. */
const isBareBlock = (type: string, first: string | undefined) =>
  /^(?:block|statements?|statement_list|body_statement|then|argument_list)$/.test(type) && !/[{(]/.test(first ?? "")

/** `{a}` can be an object or a block, and `a=1` an argument or an assignment. */
const hasTwin = (type: string) => isPositional(type) || type === "object" || type === "statement_block"

/** In Python, a line break ends a statement unless it is inside brackets. */
function breaksStatement(node: Node, text: string): boolean {
  const isBracketed = ({ lastChild }: Node) => /^[)\]}]$/.test(lastChild?.type ?? "")
  const isStatement = ({ type }: Node) => /statement|definition|block|clause|module/.test(type)
  const hasBareBreak = (each: Node): boolean => {
    if (each.startPosition.row === each.endPosition.row || each.type === "string") return false
    const open = each.children.findIndex(({ type }) => /^[([{]$/.test(type))
    const outside = open < 0 ? each.children : each.children.slice(0, open)
    return outside.some(
      (child, at) =>
        hasBareBreak(child) || /^[^\\]*\n/.test(text.slice(child.endIndex, outside[at + 1]?.startIndex ?? 0)),
    )
  }
  if (isStatement(node) || !hasBareBreak(node)) return false
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (isBracketed(outer) && outer.startIndex < node.startIndex) return false
  }
  return true
}

/** An expression is not to become a block, nor a line to continue the one above. */
const standsFor = (node: Node, match: Match) =>
  node.type === "statement_block"
    ? /statement|declaration/.test(match.type)
    : !match.startsStatement || startsStatement(node)

/** The parts of a rewrite that the new tree reads otherwise than they were meant. */
export function misread(root: Node, text: string, grammar: Grammar, placed: ReadonlyArray<Placed>): Array<Placed> {
  const isScript = /script|tsx/.test(grammar)
  const lists = new Map<number, Array<Span & { readonly node: Node }>>()
  const childrenOf = (parent: Node) => {
    const children =
      lists.get(parent.id) ?? parent.children.map((node) => ({ node, start: node.startIndex, end: node.endIndex }))
    lists.set(parent.id, children)
    return children
  }

  /** Whole items of one list, or whole statements of one block. */
  function isRun(parent: Node, { start, end }: Span): boolean {
    const children = childrenOf(parent)
    const [from, to] = [firstFrom(children, start), firstFrom(children, end)]
    const run = children.slice(from, to).map(({ node }) => node)
    const [first, last] = [run[0], run.at(-1)]
    if (first?.startIndex !== start || !last || !endsAt(last, end)) return false
    if (parent.type !== "token_tree") return run.every((node) => node.isNamed || /^[,;\n]$/.test(node.type))
    return [children[from - 1], children[to]].every((each) => /^[,;()[\]{}]$/.test(each?.node.type ?? ""))
  }

  /** Without the space and the comments around it. */
  function trimmed({ start, end }: Span): Span {
    const slice = text.slice(start, end)
    const span = { start: end - slice.trimStart().length, end: start + slice.trimEnd().length }
    if (span.start >= span.end) return { start, end: start }
    const [first, last] = [
      covering(root, { ...span, end: span.start + 1 }),
      covering(root, { ...span, start: span.end - 1 }),
    ]
    if (isComment(first) && first.startIndex === span.start) return trimmed({ ...span, start: first.endIndex })
    const endsInComment = isComment(last) && last.startIndex >= span.start && last.endIndex === span.end
    return endsInComment ? trimmed({ ...span, end: last.startIndex }) : span
  }

  function holds({ capture, match, ...place }: Placed): boolean {
    const span = trimmed(place)
    if (span.start === span.end) return capture !== undefined || match.isItem
    const [around, node] = [covering(root, span), nodeAt(root, span)]
    if (node && grammar === "python" && breaksStatement(node, text)) return false
    if (node && needsParentheses(node, text, grammar)) return false
    if (capture === undefined) return node ? !isScript || standsFor(node, match) : isRun(around, span)
    // The replacement may quote a capture on purpose.
    if (!node && (isComment(around) || isLiteral(around.type))) return true
    const { type } = capture
    const isList =
      type === undefined || isBareBlock(type, text[span.start]) || (grammar === "go" && type === "expression_list")
    if (isList) return node !== undefined || isRun(around, span)
    if (!node && around.type === "token_tree") return isRun(around, span)
    if (!node) return type === "generator_expression" && around.type === type && around.endIndex === span.end + 1
    // `*a` is an item of a list and no value, though some grammars take `(*a)`.
    if (isPositional(type) && [node, node.parent].some((each) => each?.type === "parenthesized_expression"))
      return false
    const inner = type !== node.type && node.type === "parenthesized_expression" ? significant(node)[1] : node
    return inner?.type === type || !hasTwin(type)
  }

  return placed.filter((each) => !holds(each))
}

/** Where the parser stumbled. */
export function faultsIn(node: Node): Array<Span> {
  if (!node.hasError) return []
  const inner = node.isError ? [] : node.children.flatMap(faultsIn)
  return inner.length > 0 ? inner : [{ start: node.startIndex, end: node.endIndex }]
}

/** The arguments and bodies of macros, which are tokens and not code. */
export const macrosIn = (root: Node): Array<Node> =>
  descendants(root, (type) => type === "token_tree" || type === "preproc_arg")

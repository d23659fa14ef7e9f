/** Finds a pattern's shapes in a tree. Every token of a match is in the pattern or in a capture, so a rewrite loses none. */
import type { Node } from "web-tree-sitter"
import { BadPattern } from "../../ParserError.ts"
import type { Grammar } from "../grammars.ts"
import { hasOwnText, type Hole, type Root, type Shape } from "./compile.ts"
import {
  covering,
  descendants,
  endsAt,
  isItem,
  isLiteral,
  significant,
  type Span,
  spanOf,
  startsStatement,
} from "./nodes.ts"

export interface Capture extends Span {
  readonly name: string | undefined
  /** The type of its node. Absent for a list of several, or of none. */
  readonly type: string | undefined
}

export interface Match extends Span {
  readonly type: string
  readonly startsStatement: boolean
  readonly isItem: boolean
  /** One for each variable of the pattern, in order. */
  readonly captures: ReadonlyArray<Capture>
}

/** Steps at one place, beyond one for each character. Only several `$$$` in one long list come near it. */
const MOST_STEPS = 100_000

/** Here `'a'` and `"a"` are the same string. */
const eitherQuote = new Set<Grammar>(["javascript", "typescript", "tsx", "python", "css"])

const isIdentifier = (type: string) => /identifier(?:_pattern)?$/.test(type)
const isSeparator = (node: Node | undefined) => node?.type === "," || node?.type === ";"
const isComma = (shape: Shape | undefined) => shape?.kind === "token" && shape.type === ","
const isMany = (shape: Shape | undefined): shape is Hole => shape?.kind === "hole" && shape.many

const tokensOf = (node: Node): string =>
  node.childCount === 0 || isLiteral(node.type) || /^\w+$/.test(node.text)
    ? node.text
    : significant(node).map(tokensOf).join(" ")

/** What is left to match. Each part calls it, so that a failure further on can try that part another way. */
type Rest = () => boolean

function capturesAt(top: Node, root: Root, text: string, grammar: Grammar): Array<Capture> | undefined {
  const bound: Array<{ readonly name: string | undefined; readonly nodes: () => ReadonlyArray<Node>; span: Span }> = []
  let steps = top.startIndex - top.endIndex
  const spelled = (token: string) => (eitherQuote.has(grammar) ? token.replace(/^'([^"]*)'$/, '"$1"') : token)

  function bind({ index, name }: Hole, span: Span, nodes: () => ReadonlyArray<Node>, rest: Rest): boolean {
    const earlier = name === undefined ? undefined : bound.slice(0, index).find((each) => each.name === name)
    if (earlier && earlier.nodes().map(tokensOf).join(" ") !== nodes().map(tokensOf).join(" ")) return false
    bound[index] = { name, nodes, span }
    return rest()
  }

  function one(shape: Shape, node: Node, rest: Rest): boolean {
    if (shape.kind === "hole") return node.isNamed && bind(shape, spanOf(node), () => [node], rest)
    if (shape.kind === "token") return shape.type === node.type && spelled(shape.text) === spelled(node.text) && rest()
    if (shape.type === node.type) return list(shape.children, node, () => !hasOwnText(node, text) && rest())
    // In Python's `f(x for x in y)`, the generator has the call's parentheses.
    if (shape.type !== "argument_list" || node.type !== "generator_expression") return false
    const [only, ...others] = shape.children.slice(1, -1).filter((each) => !isComma(each))
    if (only?.kind !== "hole" || !others.every(isMany)) return false
    const inner = { start: node.startIndex + 1, end: node.endIndex - 1 }
    for (const { index, name } of others) bound[index] = { name, nodes: () => [], span: { ...inner, start: inner.end } }
    return bind(only, inner, () => [node], rest)
  }

  function list(shapes: ReadonlyArray<Shape>, parent: Node, rest: Rest): boolean {
    const nodes = significant(parent)
    const run = (hole: Hole, from: number, to: number, next: Rest) => {
      const end = nodes[to - 1]?.endIndex ?? parent.startIndex
      const start = from < to ? (nodes[from]?.startIndex ?? end) : end
      return bind(hole, { start, end }, () => nodes.slice(from, to), next)
    }
    const fitsRole = ({ field }: Hole, node: Node) =>
      field === undefined || parent.childrenForFieldName(field).some(({ id }) => id === node.id)

    function step(at: number, from: number): boolean {
      if (++steps > MOST_STEPS) throw new BadPattern({ problem: "It can match in too many ways. Use fewer $$$." })
      const [shape, following, node] = [shapes[at], shapes[at + 1], nodes[from]]
      if (shape === undefined) return node === undefined && rest()
      // An empty list takes one of its commas with it.
      const optional = isComma(shape) ? following : isComma(following) ? shape : undefined
      if (isMany(optional) && run(optional, from, from, () => step(at + 2, from))) return true
      // The arguments of a Rust macro are bare tokens, so one of them is all that lies between two commas.
      const isTokens = parent.type === "token_tree"
      if (shape.kind !== "hole" || !(shape.many || isTokens)) {
        return node !== undefined && one(shape, node, () => step(at + 1, from + 1))
      }
      if (shape.many && run(shape, from, from, () => step(at + 1, from))) return true
      for (let to = from + 1, last = node; last && fitsRole(shape, last); last = nodes[to++]) {
        if (isSeparator(last) && (!shape.many || to === from + 1)) return false
        if (last.type !== "," && run(shape, from, to, () => step(at + 1, to))) return true
      }
      return false
    }
    return step(0, 0)
  }

  if (!one(root, top, () => true)) return undefined
  return bound.map(({ name, nodes, span }) => {
    const [first, second] = nodes()
    return { ...span, name, type: first && !second ? covering(first, span).type : undefined }
  })
}

/** In the order of the text, each before those inside it. Of several in one place, the last is kept. */
export const inOrder = (matches: ReadonlyArray<Match>): Array<Match> =>
  [...new Map(matches.map((each) => [`${each.start}-${each.end}`, each])).values()].sort(
    (a, b) => a.start - b.start || b.end - a.end,
  )

/** With `withSemicolon`, a statement's own is part of a match. */
export function matchesIn(
  root: Node,
  text: string,
  grammar: Grammar,
  shapes: ReadonlyArray<Root>,
  withSemicolon: boolean,
): Array<Match> {
  const found: Array<Match> = []
  for (const shape of shapes) {
    // A name alone has no role, so it is found as a type, a member or a key too.
    const isName = shape.kind === "token" && isIdentifier(shape.type)
    for (const node of isName ? descendants(root, isIdentifier) : root.descendantsOfType(shape.type)) {
      const wanted = isName ? { ...shape, type: node.type } : shape
      const captures = node.hasError ? undefined : capturesAt(node, wanted, text, grammar)
      if (captures === undefined) continue
      const { parent } = node
      const isStatement =
        parent?.startIndex === node.startIndex && endsAt(parent, node.endIndex) && parent.lastChild?.type === ";"
      const own = node.lastChild?.type === ";" ? significant(node).at(-1) : node
      const last = withSemicolon ? (isStatement ? parent : node) : own
      const [start, end] = [node.startIndex, Math.min((last ?? node).endIndex, text.length)]
      found.push({
        start,
        end,
        captures,
        type: node.type,
        startsStatement: startsStatement(node),
        isItem: isItem(node),
      })
    }
  }
  return inOrder(found)
}

/** The matches that take apart none of these expressions at its start. */
export function clearOf(misparsed: ReadonlyArray<Span>, matches: ReadonlyArray<Match>): Array<Match> {
  const ends = new Map(misparsed.map(({ start, end }) => [start, end]))
  return matches.filter(
    ({ start, end, captures }) =>
      end >= (ends.get(start) ?? 0) && captures.every((each) => each.end >= (ends.get(each.start) ?? 0)),
  )
}

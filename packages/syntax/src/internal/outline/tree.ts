/** Outlines by tree-sitter. A language gives a rule for each type of node that defines something. */
import type { Node } from "web-tree-sitter"
import { faultAt } from "../check/verdict.ts"
import { type Grammar, wayToError, withTree } from "../grammars.ts"
import { tooSlow } from "../limits.ts"
import type { Found, Kind, Outliner, Span } from "./definition.ts"

export type Rule = (node: Node) => ReadonlyArray<Found>

export type Rules = Readonly<Record<string, Rule>>

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined

export const child = (node: Node | null | undefined, type: RegExp): Node | undefined =>
  node?.namedChildren.find((each) => type.test(each.type))

export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex })

const decoration = /^(?:decorator|(?:marker_)?annotation|attribute_(?:list|declaration))$|comment$/

/** The start of the first token that is no decorator. */
function headStart(node: Node): number | undefined {
  for (let each = node.firstChild; each; each = each.nextSibling) {
    if (decoration.test(each.type)) continue
    const start = each.type === "modifiers" ? headStart(each) : each.startIndex
    if (start !== undefined) return start
  }
  return undefined
}

/** Some grammars put the comments that follow a block inside it. Those less indented than the block are not its. */
function endOf(node: Node): number {
  const { column } = node.startPosition
  const isForeign = (each: Node) => each.type.endsWith("comment") && each.startPosition.column <= column
  let last = node
  for (let inner = node.lastChild; inner; inner = last.lastChild)
    last = isForeign(inner) ? (last.children.findLast((each) => !isForeign(each)) ?? inner) : inner
  return last.type.endsWith("comment") || last.endIndex < node.endIndex - 1 ? last.endIndex : node.endIndex
}

interface Parts extends Partial<Omit<Found, "kind">> {
  /** The node that spans all of it, if that is not the one with the name. */
  readonly whole?: Node | null | undefined
  readonly body?: Node | undefined
}

/** The definition that `node` makes of `name`, or none if the name is missing. */
export function define(kind: Kind, node: Node, name: Node | undefined, parts: Parts = {}): ReadonlyArray<Found> {
  if (name === undefined || name.isMissing) return []
  const { whole, body = field(node, "body"), ...rest } = parts
  const outer = whole ?? node
  return [
    {
      kind,
      name: name.text,
      nameAt: name.startIndex,
      start: outer.startIndex,
      end: endOf(outer),
      head: { start: headStart(node) ?? node.startIndex, end: body?.startIndex ?? node.endIndex },
      hasErrors: outer.hasError,
      ...rest,
    },
  ]
}

/** The rule for nodes that have the fields `name` and `body`, under each of `types`. */
export const named = (kind: Kind, types: string): Rules =>
  under(types, (node) => define(kind, node, field(node, "name")))

export const under = (types: string, rule: Rule): Rules =>
  Object.fromEntries(types.split(" ").map((type) => [type, rule]))

/** A name such as `a.b.c` or `A::B`, as an owner and a last part. */
export function qualified(name: Node | undefined): Pick<Parts, "name" | "owner"> {
  const parts = name?.text.split(/\s*(?:\.|::|\\)\s*/).filter(Boolean) ?? []
  return { name: parts.at(-1) ?? "", owner: parts.slice(0, -1) }
}

const COMMENTS = ["comment", "line_comment", "block_comment"]

export const outliner =
  (grammar: Grammar, rules: Rules): Outliner =>
  async (text) => {
    const findings = await withTree(grammar, text, (root) => {
      const found: Array<Found> = []
      const comments: Array<Span> = []
      for (const node of root.descendantsOfType([...Object.keys(rules), ...COMMENTS])) {
        // A keyword can have the same type as the node that it opens.
        if (!node.isNamed) continue
        const rule = rules[node.type]
        if (rule) found.push(...rule(node))
        else if (field(node, "inner") === undefined) comments.push(spanOf(node))
      }
      const error = root.hasError ? wayToError(root).at(-1) : undefined
      return { found, comments, errorLine: error && faultAt(text, error.startIndex, "").line }
    })
    if (findings === undefined) throw tooSlow()
    return findings
  }

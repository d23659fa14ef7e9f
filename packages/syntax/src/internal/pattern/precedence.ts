/** Where a language asks for parentheses that its grammar does without. */
import type { Node } from "web-tree-sitter"
import type { Grammar } from "../grammars.ts"
import { isLiteral, startsStatement } from "./nodes.ts"

const loosest =
  /^(?:lambda|arrow_function|\w*assignment_expression|(?:named|yield|conditional|ternary)_expression|yield)$/
const operation =
  /^(?:binary|unary|boolean|not|comparison|as|satisfies|await)(?:_expression|_operator)?$|^(?:for_in|if)_clause$/

const operatorOf = (node: Node) =>
  node.type === "binary_expression" ? node.childForFieldName("operator")?.type : undefined

function inPython(node: Node, parent: Node): boolean {
  if (node.type === "not_operator") return /^(?:binary|unary|comparison)_operator$|^await$/.test(parent.type)
  if (node.type === "named_expression")
    return /assignment|statement|conditional/.test(parent.type) && !/^(?:if|while)/.test(parent.type)
  if (parent.type === "await") return node.type.endsWith("_operator") || node.type === "await"
  return parent.type === "conditional_expression" && loosest.test(node.type) && node.endIndex < parent.endIndex
}

/** At the start of a statement `{` opens a block and `function` a declaration, and `{` does so after `=>` too. */
function looksLikeStatement(node: Node, text: string): boolean {
  const opening = /^(?:\{|function\b|class\b)/.exec(text.slice(node.startIndex, node.startIndex + 9))?.[0]
  if (opening === undefined || /statement|declaration/.test(node.type)) return false
  let outer = node
  while (outer.parent?.startIndex === node.startIndex) outer = outer.parent
  return startsStatement(node) || (opening === "{" && outer.parent?.type === "arrow_function")
}

function inScript(node: Node, parent: Node, text: string): boolean {
  const operators = new Set([operatorOf(node), operatorOf(parent)])
  if (operators.has("??") && (operators.has("||") || operators.has("&&"))) return true
  if (parent.type === "new_expression" && node.type === "member_expression") return node.text.includes("?.")
  if (/^(?:as|satisfies)_/.test(node.type) && /^(?:await|unary)_/.test(parent.type)) return true
  if (node.startIndex === parent.startIndex) {
    if (operatorOf(parent) === "**" && /^(?:unary|await)_/.test(node.type)) return true
    if (/^(?:as|satisfies)_/.test(parent.type) && node.type === "binary_expression") return true
    if (/^(?:member|call|subscript)_/.test(parent.type) && /^(?:update|as|satisfies)_/.test(node.type)) return true
  }
  return looksLikeStatement(node, text)
}

const isComparison = (node: Node) => /^(?:[<>]=?|[=!]=)$/.test(operatorOf(node) ?? "")

/** Comparisons do not chain, and `<` after a type opens its arguments. */
const inRust = (node: Node, parent: Node, text: string) =>
  (isComparison(node) && isComparison(parent)) ||
  (node.type === "type_cast_expression" && /^\s*<(?!=)/.test(text.slice(node.endIndex, parent.endIndex)))

/** The member access, call or index that is applied to a node. */
export const postfixOn = ({ parent, startIndex }: Node) =>
  parent?.startIndex === startIndex && /^(?:navigation|field|call|index|try)_expression$/.test(parent.type)
    ? parent
    : undefined

/** In every language, `-a.b` and `a as T.b` reach over the dot. */
export const isLooseReceiver = (node: Node) =>
  (/^(?:type_cast|as)_expression$/.test(node.type) ||
    (/^(?:unary|await)_expression$/.test(node.type) && node.firstChild?.isNamed === false)) &&
  postfixOn(node) !== undefined

/** Whether a receiver opens with a loose one, as Kotlin's grammar has it for `!f()` in `!f().a`. */
const opensLoosely = (node: Node | null): boolean =>
  node !== null && postfixOn(node) !== undefined && (isLooseReceiver(node) || opensLoosely(node.firstChild))

/** Two signs that become another token where they meet. */
const fusesAt = (text: string, offset: number) => /^(?:--|\+\+|&&|\/[/*])$/.test(text.slice(offset - 1, offset + 1))

/** Parentheses group in these languages. In the others they would mean something else. */
export const canWrap = (grammar: Grammar): boolean => grammar !== "bash" && grammar !== "css"

export function needsParentheses(node: Node, text: string, grammar: Grammar): boolean {
  const { parent } = node
  if (!parent || !canWrap(grammar)) return false
  if (opensLoosely(node) || (!isLiteral(node.type) && fusesAt(text, node.startIndex))) return true
  if (grammar === "rust") return inRust(node, parent, text)
  if (!/python|script|tsx/.test(grammar)) return false
  if (loosest.test(node.type) && operation.test(parent.type)) return true
  return grammar === "python" ? inPython(node, parent) : inScript(node, parent, text)
}

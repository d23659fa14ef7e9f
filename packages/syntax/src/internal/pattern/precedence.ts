/** Where JavaScript and Python ask for parentheses that their grammars do without. */
import type { Node } from "web-tree-sitter"
import { startsStatement } from "./nodes.ts"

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

export function needsParentheses(node: Node, text: string, language: "python" | "script"): boolean {
  const { parent } = node
  if (!parent) return false
  if (loosest.test(node.type) && operation.test(parent.type)) return true
  return language === "python" ? inPython(node, parent) : inScript(node, parent, text)
}

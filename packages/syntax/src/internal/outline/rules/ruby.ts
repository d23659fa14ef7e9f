import type { Node } from "web-tree-sitter"
import { child, define, field, outliner, qualified, under } from "../tree.ts"

/** `private def a` is all one definition. */
const withVisibility = (node: Node) => (node.parent?.type === "argument_list" ? node.parent.parent : node) ?? node

/** The text of a here-document follows the statement that opens it. */
function endWithHeredocs(node: Node): number {
  const opened = node.descendantsOfType("heredoc_beginning").length - node.descendantsOfType("heredoc_body").length
  let last = node
  for (let left = opened, each: Node | null = node; left > 0 && each;) {
    const next: Node | null = each.nextSibling
    each = next ?? each.parent
    if (next?.type === "heredoc_body") [last, left] = [next, left - 1]
  }
  return last.endIndex
}

/** The constants that a target binds, as in `A, (B, *C)`. */
const constantsIn = (target: Node | undefined): Array<Node> =>
  target?.type === "constant"
    ? [target]
    : target?.type.includes("assignment")
      ? target.namedChildren.flatMap(constantsIn)
      : []

export const outline = outliner("ruby", {
  ...under("class module", (node) =>
    define(node.type === "module" ? "namespace" : "type", node, field(node, "name"), qualified(field(node, "name"))),
  ),
  singleton_class: (node) => define("type", node, field(node, "value"), { name: "<< self", scope: [] }),
  ...under("method singleton_method", (node) => {
    const whole = withVisibility(node)
    return define("function", whole, field(node, "name"), { body: field(node, "body"), end: endWithHeredocs(whole) })
  }),
  assignment: (node) =>
    constantsIn(field(node, "left")).flatMap((name) =>
      define("variable", node, name, { body: field(node, "right"), end: endWithHeredocs(node) }),
    ),
  // A block with a title, such as a test or a task.
  do_block: (block) => {
    const call = block.parent
    const title = field(call, "arguments")?.firstNamedChild
    if (!call || title?.type !== "string" || field(call, "receiver")?.text.match(/^(?!RSpec$)/)) return []
    return define("function", call, child(title, /^string_content$/), { body: block })
  },
})

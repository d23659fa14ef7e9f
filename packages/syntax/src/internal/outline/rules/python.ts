import type { Node } from "web-tree-sitter"
import { define, field, outliner } from "../tree.ts"

const decorated = (node: Node) => (node.parent?.type === "decorated_definition" ? node.parent : undefined)

const isOverload = (whole: Node | undefined) =>
  whole?.namedChildren.some((each) => each.type === "decorator" && /^@(?:\w+\.)?overload\b/.test(each.text))

/** Up to the colon, since a comment after it lies outside the body. */
const colon = (node: Node) => node.children.find((each) => each.type === ":")

/** The names that a target binds, as in `a, (b, *c)`. */
const namesIn = (target: Node | undefined): Array<Node> =>
  target?.type === "identifier"
    ? [target]
    : target?.type.includes("pattern")
      ? target.namedChildren.flatMap(namesIn)
      : []

/** In `a = b = 1`, the value is another assignment. */
const targetsOf = (node: Node | undefined): Array<Node> =>
  node?.type === "assignment" ? [...namesIn(field(node, "left")), ...targetsOf(field(node, "right"))] : []

export const outline = outliner("python", {
  class_definition: (node) => define("type", node, field(node, "name"), { whole: decorated(node), body: colon(node) }),
  function_definition: (node) => {
    const whole = decorated(node)
    return define("function", node, field(node, "name"), { whole, body: colon(node), continues: isOverload(whole) })
  },
  type_alias_statement: (node) => define("type", node, field(node, "left")?.descendantsOfType("identifier")[0]),
  assignment: (node) => {
    const holder = node.parent?.parent
    return targetsOf(node).flatMap((name) => {
      if (holder?.type === "module") return define("variable", node, name, { body: field(node, "right") })
      return holder?.parent?.type === "class_definition" ? define("field", node, name) : []
    })
  },
})

import type { Node } from "web-tree-sitter"
import { child, define, field, outliner, under } from "../tree.ts"

const bodyOf = (node: Node) => child(node, /_body$|^block$/)

const token = (node: Node, type: string) => node.children.find((each) => each.type === type)

/** `String` of `fun String.shout()`. */
const receiverOf = (name: Node | undefined) => {
  const type = name?.previousSibling?.type === "." ? name.previousNamedSibling : undefined
  return type ? [type.text.replace(/[<?][^]*/, "")] : undefined
}

export const outline = outliner("kotlin", {
  ...under("class_declaration object_declaration", (node) =>
    define("type", node, field(node, "name"), { body: bodyOf(node) }),
  ),
  // Its members are called by the name of the class.
  companion_object: (node) =>
    define("type", node, field(node, "name") ?? token(node, "companion"), { scope: [], body: bodyOf(node) }),
  type_alias: (node) => define("type", node, field(node, "type")),
  function_declaration: (node) =>
    define("function", node, field(node, "name"), { owner: receiverOf(field(node, "name")), body: bodyOf(node) }),
  secondary_constructor: (node) => define("function", node, token(node, "constructor"), { body: bodyOf(node) }),
  anonymous_initializer: (node) => define("function", node, token(node, "init"), { body: bodyOf(node) }),
  property_declaration: (node) => {
    if (!/^(?:source_file|(?:enum_)?class_body)$/.test(node.parent?.type ?? "")) return []
    const variable = child(node, /^variable_declaration$/)
    return define("variable", node, child(variable, /^identifier$/), {
      owner: receiverOf(variable),
      body: token(node, "="),
    })
  },
  enum_entry: (node) => define("field", node, child(node, /^identifier$/)),
})

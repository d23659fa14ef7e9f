import type { Node } from "web-tree-sitter"
import type { Outliner } from "../definition.ts"
import { blank } from "../preprocessor.ts"
import { child, define, field, outliner, under } from "../tree.ts"

const bodyOf = (node: Node) => child(node, /_body$|^block$/)

const token = (node: Node, type: string) => node.children.find((each) => each.type === type)

/** `String` of `fun String.shout()`. */
const receiverOf = (name: Node | undefined) => {
  const type = name?.previousSibling?.type === "." ? name.previousNamedSibling : undefined
  return type ? [type.text.replace(/[<?][^]*/, "")] : undefined
}

const plain = outliner("kotlin", {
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

const ITEM = String.raw`"(?:\\.|[^"\\\n])*"|[^()"]`
const ARGUMENTS = String.raw`\((?:${ITEM}|\((?:${ITEM}|\((?:${ITEM})*\))*\))*\)`
const annotations = new RegExp(String.raw`^(?:[ \t]*@[\w.:]+(?:${ARGUMENTS})?(?=\s))+`, "gm")

/** The grammar can take `@A(b) annotation class C` for an expression, so a file's annotations are hidden from it. */
export const outline: Outliner = async (text, path) => {
  const findings = await plain(text.replace(annotations, blank), path)
  // Where each annotation starts, by the start of the next token.
  const starts = new Map<number, number>()
  const commentEnds = new Map(findings.comments.map(({ start, end }) => [start, end]))
  const space = /\s*/y
  for (const { 0: written, index } of text.matchAll(annotations)) {
    let next = index + written.length
    for (let from: number | undefined = next; from !== undefined; from = commentEnds.get(next)) {
      space.lastIndex = from
      next = from + (space.exec(text)?.[0].length ?? 0)
    }
    const start = index + written.indexOf("@")
    if (!written.startsWith("@file:")) starts.set(next, starts.get(start) ?? start)
  }
  return {
    ...findings,
    found: findings.found.map((each) => ({ ...each, start: starts.get(each.start) ?? each.start })),
  }
}

import type { Node } from "web-tree-sitter"
import { define, field, named, outliner, type Rule, under } from "../tree.ts"

/** `type A int` is all A's, but in `type ( … )` each has only its own lines. */
const statementOf = (spec: Node) => (/^(?:type|const|var)$/.test(spec.previousSibling?.type ?? "") ? spec.parent : spec)

const namesOf = (node: Node) => node.childrenForFieldName("name").filter((name) => name.isNamed && name.text !== "_")

const spec =
  (kind: "type" | "variable"): Rule =>
  (node) =>
    namesOf(node).flatMap((name) => define(kind, statementOf(node) ?? node, name, { body: field(node, "value") }))

export const outline = outliner("go", {
  ...named("function", "function_declaration method_elem"),
  method_declaration: (node) => {
    const receiver = field(node, "receiver")?.descendantsOfType("type_identifier")[0]
    return define("function", node, field(node, "name"), { owner: receiver && [receiver.text] })
  },
  ...under("type_spec type_alias", spec("type")),
  ...under("const_spec var_spec", spec("variable")),
  field_declaration: (node) => namesOf(node).flatMap((name) => define("field", node, name)),
})

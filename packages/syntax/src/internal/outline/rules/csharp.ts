import { preprocessed, withoutConditionals } from "../preprocessor.ts"
import { child, define, field, named, outliner, qualified, type Rules, under } from "../tree.ts"

const rules: Rules = {
  ...named("type", "class_declaration struct_declaration interface_declaration enum_declaration record_declaration"),
  ...named("function", "method_declaration constructor_declaration delegate_declaration local_function_statement"),
  ...named("field", "enum_member_declaration"),
  namespace_declaration: (node) => define("namespace", node, field(node, "name"), qualified(field(node, "name"))),
  file_scoped_namespace_declaration: (node) =>
    define("namespace", node, field(node, "name"), {
      ...qualified(field(node, "name")),
      end: node.tree.rootNode.endIndex - 1,
    }),
  destructor_declaration: (node) =>
    define("function", node, field(node, "name"), { name: `~${field(node, "name")?.text}` }),
  ...under("operator_declaration conversion_operator_declaration", (node) => {
    const operator = field(node, "operator") ?? field(node, "type")
    return define("function", node, operator, { name: `operator${operator?.isNamed ? " " : ""}${operator?.text}` })
  }),
  ...under("property_declaration event_declaration indexer_declaration", (node) =>
    define("variable", node, field(node, "name") ?? node.children.find(({ type }) => type === "this"), {
      body: field(node, "accessors") ?? field(node, "value"),
    }),
  ),
  ...under("field_declaration event_field_declaration", (node) =>
    (child(node, /^variable_declaration$/)?.namedChildren ?? [])
      .filter(({ type }) => type === "variable_declarator")
      .flatMap((each) => define("field", node, field(each, "name"))),
  ),
}

export const outline = preprocessed(withoutConditionals, outliner("c-sharp", rules))

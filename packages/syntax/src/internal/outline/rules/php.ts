import { child, define, field, named, outliner, qualified } from "../tree.ts"

export const outline = outliner("php", {
  ...named("type", "class_declaration interface_declaration trait_declaration enum_declaration"),
  ...named("function", "function_definition method_declaration"),
  ...named("field", "enum_case"),
  namespace_definition: (node) =>
    field(node, "body") ? define("namespace", node, field(node, "name"), qualified(field(node, "name"))) : [],
  const_element: (node) =>
    define("variable", node.parent ?? node, child(node, /^name$/), { body: node.child(1) ?? undefined }),
  property_element: (node) => define("field", node.parent ?? node, child(field(node, "name"), /^name$/)),
})

import { define, field, named, outliner, under } from "../tree.ts"

export const outline = outliner("java", {
  ...named("type", "class_declaration interface_declaration enum_declaration record_declaration"),
  ...named("type", "annotation_type_declaration module_declaration"),
  ...named("function", "method_declaration constructor_declaration compact_constructor_declaration"),
  ...named("function", "annotation_type_element_declaration"),
  ...named("field", "enum_constant"),
  ...under("field_declaration constant_declaration", (node) =>
    node
      .childrenForFieldName("declarator")
      .flatMap((each) => define("field", node, field(each, "name"), { body: field(each, "value") })),
  ),
})

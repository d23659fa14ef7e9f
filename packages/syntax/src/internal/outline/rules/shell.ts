import { define, field, named, outliner } from "../tree.ts"

export const outline = outliner("bash", {
  ...named("function", "function_definition"),
  variable_assignment: (node) => {
    const statement = node.parent?.type === "declaration_command" ? node.parent : node
    if (statement.parent?.type !== "program") return []
    return define("variable", statement, field(node, "name"), { head: field(node, "name")?.text ?? "" })
  },
})

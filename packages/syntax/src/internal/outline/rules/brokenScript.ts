/** JavaScript and TypeScript with a syntax error, at which oxc gives up. tree-sitter goes on, with less precision. */
import type { Node } from "web-tree-sitter"
import type { Findings, Kind } from "../definition.ts"
import { define, field, outliner, type Rules, under } from "../tree.ts"

const statementOf = (node: Node) => (node.parent?.type === "export_statement" ? node.parent : node)

const declared = (kind: Kind, types: string) =>
  under(types, (node) => define(kind, statementOf(node), field(node, "name"), { body: field(node, "body") }))

/** The names that a declaration binds, as `a` and `c` in `{ a, b: [c = 1] }`. */
function namesIn(pattern: Node | undefined): Array<Node> {
  if (pattern === undefined || /^identifier$|identifier_pattern$/.test(pattern.type)) return pattern ? [pattern] : []
  const inner = field(pattern, "value") ?? field(pattern, "left")
  return inner ? namesIn(inner) : pattern.namedChildren.flatMap(namesIn)
}

const rules: Rules = {
  ...declared(
    "type",
    "class_declaration abstract_class_declaration interface_declaration enum_declaration type_alias_declaration internal_module",
  ),
  ...declared("function", "function_declaration generator_function_declaration method_definition method_signature"),
  variable_declarator: (node) => {
    const [name, value] = [field(node, "name"), field(node, "value")]
    const statement = statementOf(node.parent ?? node)
    const isFunction = /function/.test(value?.type ?? "")
    if (!(isFunction || statement.parent?.parent === null)) return []
    const body = field(value, "body") ?? value
    return namesIn(name).flatMap((each) => define(isFunction ? "function" : "variable", statement, each, { body }))
  },
}

/** A bracket too many or too few moves the end of any definition, so all are marked. */
export async function outline(text: string, path: string, errorLine: number): Promise<Findings> {
  const { found, comments } = await outliner(/ts$/i.test(path) ? "typescript" : "tsx", rules)(text, path)
  return { found: found.map((each) => ({ ...each, hasErrors: true })), comments, errorLine }
}

/** C and C++. */
import type { Node } from "web-tree-sitter"
import type { Found, Kind } from "../definition.ts"
import { preprocessed, withoutMacros } from "../preprocessor.ts"
import { define, field, named, outliner, qualified, type Rule, type Rules, under } from "../tree.ts"

/** With the `template <…>` and `extern "C"` before it. */
function wholeOf(node: Node): Node {
  const { parent } = node
  return parent && /^(?:template_declaration|linkage_specification|friend_declaration)$/.test(parent.type)
    ? wholeOf(parent)
    : node
}

/** The name inside pointers, arrays and parameters, and whether it names a function. */
function declared(declarator: Node) {
  let [name, isFunction] = [declarator, false]
  for (;;) {
    if (/^(?:function|pointer|reference|array)_declarator$/.test(name.type)) isFunction = name.type[0] === "f"
    const isWrapper = /^(?:reference|parenthesized|attributed)_declarator$/.test(name.type)
    const inner = isWrapper
      ? name.namedChildren.findLast(({ type }) => !type.startsWith("attribute_"))
      : field(name, "declarator")
    if (inner === undefined || name.type === "operator_cast")
      return { name, isFunction: isFunction || name.type === "operator_cast" }
    name = inner
  }
}

/** Splits `Box<T>::size` into `Box` and `size`. */
function defineAs(kind: Kind, node: Node, name: Node, body: Node | undefined): ReadonlyArray<Found> {
  const owner: Array<string> = []
  for (let inner = field(name, "name"); inner; inner = field(name, "name")) {
    const scope = field(name, "scope")
    if (scope) owner.push((field(scope, "name") ?? scope).text)
    name = inner
  }
  const text =
    name.type === "operator_cast"
      ? name.text.replace(/\s*\([^]*/, "")
      : name.text.replace(/^operator\s+(?=\W)/, "operator")
  return define(kind, node, name, { name: text, owner, body, whole: wholeOf(node) })
}

const declaration =
  (data: Kind): Rule =>
  (node) =>
    node.childrenForFieldName("declarator").flatMap((declarator) => {
      const { name, isFunction } = declared(declarator)
      const kind = isFunction && data !== "type" ? "declaration" : data
      const isTyped = field(node, "type") !== undefined || node.parent?.type !== "translation_unit"
      if (!declarator.isNamed || !isTyped) return []
      const found = defineAs(kind, node, name, field(declarator, "value"))
      const body = field(field(node, "type"), "body")
      if (body === undefined) return found
      // The name of `typedef struct { … } Cart` comes last.
      const head = `${node.text.slice(0, body.startIndex - node.startIndex)} {…} ${name.text}`
      return found.map((each) => ({ ...each, head, kind: "type" }))
    })

const rules: Rules = {
  function_definition: (node) => {
    const declarator = field(node, "declarator")
    const body = node.namedChildren.find(({ type }) => type === "field_initializer_list") ?? field(node, "body")
    return declarator ? defineAs("function", node, declared(declarator).name, body) : []
  },
  ...under("class_specifier struct_specifier union_specifier enum_specifier", (node) => {
    const [name, body] = [field(node, "name"), field(node, "body")]
    if (name === undefined || body === undefined) return []
    const isAlias = node.parent?.type === "type_definition" && field(node.parent, "declarator")?.text === name.text
    return isAlias ? [] : defineAs("type", node, name, body)
  }),
  namespace_definition: (node) => define("namespace", node, field(node, "name"), qualified(field(node, "name"))),
  ...under("alias_declaration concept_definition", (node) =>
    define("type", node, field(node, "name"), { whole: wholeOf(node) }),
  ),
  type_definition: declaration("type"),
  declaration: declaration("variable"),
  field_declaration: declaration("field"),
  ...named("field", "enumerator"),
  ...under("preproc_def preproc_function_def", (node) => {
    const value = field(node, "value")
    return value ? define("variable", node, field(node, "name"), { body: value }) : []
  }),
}

export const outline = preprocessed(withoutMacros, outliner("cpp", rules))

import type { Node } from "web-tree-sitter"
import type { Found, Kind, Outliner, Span } from "../definition.ts"
import { define, field, outliner, under } from "../tree.ts"

const items = (kind: Kind, types: string) =>
  under(types, (node) =>
    define(kind, node, field(node, "name"), {
      body: field(node, "body") ?? field(node, "value"),
    }),
  )

/** `Cart` of `&'a shop::Cart<T>`. */
function baseOf(type: Node): string {
  const inner = field(type, "type") ?? field(type, "name")
  return inner ? baseOf(inner) : type.text
}

const ATTRIBUTE = "#"

const outlineNodes = outliner("rust", {
  attribute_item: (node) => define("field", node, node, { name: ATTRIBUTE }),
  ...items("function", "function_item function_signature_item macro_definition"),
  ...items("type", "struct_item enum_item union_item trait_item type_item associated_type mod_item"),
  ...items("variable", "const_item static_item"),
  ...items("field", "field_declaration enum_variant"),
  macro_invocation: (node) => {
    const [name, body] = [field(node, "macro"), node.lastNamedChild ?? undefined]
    if (!/^(?:source_file|declaration_list)$/.test(node.parent?.type ?? "") || body?.firstChild?.type !== "{") return []
    return define("namespace", node, name, { name: `${name?.text}!`, scope: [], body })
  },
  impl_item: (node) => {
    const [type, trait] = [field(node, "type"), field(node, "trait")]
    if (type === undefined) return []
    const name = `impl ${trait ? `${baseOf(trait)} for ` : ""}${baseOf(type)}`
    return define("type", node, type, { name, scope: [baseOf(type)] })
  },
})

/** Attributes stand beside their item, not in it, and comments may lie between. */
const outlineItems: Outliner = async (text, path) => {
  const { found, comments } = await outlineNodes(text, path)
  const attributes = new Map(found.filter(({ name }) => name === ATTRIBUTE).map(({ start, end }) => [start, end]))
  const passed = new Map([...attributes, ...comments.map(({ start, end }) => [start, end] as const)])
  // Where the attributes before an offset start.
  const starts = new Map<number, number>()
  for (const [start, end] of [...passed].toSorted(([a], [b]) => a - b)) {
    const first = starts.get(start) ?? (attributes.has(start) ? start : undefined)
    if (first !== undefined) starts.set(end + text.slice(end).search(/\S|$/), first)
  }
  const items = found.filter(({ name }) => name !== ATTRIBUTE)
  return { found: items.map((each) => ({ ...each, start: starts.get(each.start) ?? each.start })), comments }
}

/** Also finds the items inside a macro such as `cfg_if! { … }`, if its body reads as items. */
export const outline: Outliner = async (text, path) => {
  const outer = await outlineItems(text, path)
  const [found, comments] = [[...outer.found], [...outer.comments]]
  for (const { name, nameAt, end } of outer.found) {
    if (!name.endsWith("!")) continue
    const from = text.indexOf("{", nameAt) + 1
    const shift = (span: Span) => ({ start: span.start + from, end: span.end + from })
    const moved = (each: Found): Found => ({
      ...each,
      ...shift(each),
      nameAt: each.nameAt + from,
      head: typeof each.head === "string" ? each.head : shift(each.head),
    })
    const inner = await outlineItems(text.slice(from, end - 1), path)
    if (inner.found.some((each) => each.hasErrors)) continue
    for (const each of inner.found) found.push(moved(each))
    for (const each of inner.comments) comments.push(shift(each))
  }
  return { found, comments }
}

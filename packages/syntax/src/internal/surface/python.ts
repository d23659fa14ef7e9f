/** Python, where every name at the top of a module can be imported, those that it imports included. */
import type { Node } from "web-tree-sitter"
import { withTree } from "../grammars.ts"
import { field, spanOf } from "../outline/tree.ts"
import {
  ANY,
  type Binding,
  hiding,
  markOf,
  membersOf,
  type Reader,
  takenFrom,
  usesThrough,
  wordsIn,
} from "./binding.ts"

const IMPORTS = ["import_statement", "import_from_statement"]
const DEFINITIONS = ["function_definition", "class_definition"]

/** For each node that assigns: the field of its targets, if that is not the node itself. */
const TARGETS: Readonly<Record<string, string>> = {
  assignment: "left",
  augmented_assignment: "left",
  for_statement: "left",
  type_alias_statement: "left",
  named_expression: "name",
  as_pattern_target: "",
  delete_statement: "",
  case_pattern: "",
}

const targetOf = (node: Node) => (field(node, TARGETS[node.type] ?? "") ?? node).text

const targetsIn = (node: Node) => node.descendantsOfType(Object.keys(TARGETS)).map(targetOf)

/** The attributes of `self` that a method assigns, each with whether it gives a type. */
function attributesOf(method: Node) {
  const [self] = wordsIn(field(method, "parameters")?.text ?? "")
  return method.descendantsOfType(Object.keys(TARGETS)).flatMap((each) =>
    Array.from(targetOf(each).matchAll(/([\p{L}\p{N}_]+)\.([\p{L}\p{N}_]+)(?![\p{L}\p{N}_.[])/gu))
      .filter(([, owner]) => owner === self)
      .map(([, , name = ""]) => ({ name, isTyped: field(each, "type") !== undefined })),
  )
}

const isStub = (body: Node) => body.namedChildren.every(({ text }) => /^(?:\.\.\.|pass\b|raise\b|#|r?["'])/.test(text))

/** A method's body tells the types of the attributes that its class does not declare, and whether it is a stub. */
function tellingMethods(type: Node): Array<number> {
  const members = (field(type, "body")?.namedChildren ?? []).map((each) => field(each, "definition") ?? each)
  const methods = type.descendantsOfType("function_definition").map((node) => ({ node, assigned: attributesOf(node) }))
  const declared = new Set([
    ...members.map(
      (each) => (field(each.firstChild, "type") ? field(each.firstChild, "left") : field(each, "name"))?.text,
    ),
    ...methods
      .filter(({ node }) => members.some(({ id }) => id === node.id))
      .flatMap(({ assigned }) => assigned.flatMap(({ name, isTyped }) => (isTyped ? name : []))),
  ])
  return methods
    .filter(
      ({ node, assigned }) =>
        assigned.some(({ name, isTyped }) => isTyped || !declared.has(name)) || isStub(field(node, "body") ?? node),
    )
    .map(({ node }) => node.id)
}

/** The bodies of functions that declare what they return, unless they declare a global or make an async generator. */
function sealedIn(root: Node) {
  const telling = new Set(root.descendantsOfType("class_definition").flatMap(tellingMethods))
  return root.descendantsOfType("function_definition").flatMap((node) => {
    const marks = node.firstChild?.type === "async" ? ["global_statement", "yield"] : "global_statement"
    if (!field(node, "return_type") || telling.has(node.id) || node.descendantsOfType(marks).length > 0) return []
    return { start: node.children.find(({ type }) => type === ":")?.endIndex ?? node.endIndex, end: node.endIndex }
  })
}

const isTop = ({ parent }: Node): boolean => !parent || (!DEFINITIONS.includes(parent.type) && isTop(parent))

const moduleOf = (node: Node) => field(node, "module_name")?.text
const markOfLast = (module = "") => markOf(module.split(".").at(-1) ?? "")
const isStar = (node: Node) => node.lastChild?.type === "wildcard_import"

function linksOf(node: Node, isPackage: boolean): Array<Binding> {
  const module = moduleOf(node)
  const link = (name: string, text: string, uses: ReadonlyArray<string>): Binding => ({
    names: [name],
    scope: "importers",
    uses: new Set(uses),
    text: `${module} ${text}`,
  })
  const named = node.childrenForFieldName("name").map((each) => {
    const parts = wordsIn((field(each, "name") ?? each).text)
    // What is imported from a package may be a module.
    const uses = [...parts.map(markOf), ...(module === undefined ? [] : takenFrom(markOfLast(module), parts[0] ?? ""))]
    return link(field(each, "alias")?.text ?? parts[0] ?? "", each.text, uses)
  })
  // In a package's own file, an import from one of its modules binds that module too.
  const implied = isPackage ? wordsIn(module ?? "").map((word) => link(word, word, [markOf(word)])) : []
  return [...named, ...implied, ...(isStar(node) ? [link(ANY, ANY, [ANY + markOfLast(module)])] : [])]
}

/** The marks of the modules that `import a` and `import a.b as c` bind, by their local names. */
const modulesOf = (node: Node) =>
  (moduleOf(node) === undefined ? node.childrenForFieldName("name") : []).map((each) => {
    const [name = "", alias] = [field(each, "name")?.text ?? wordsIn(each.text)[0], field(each, "alias")?.text]
    return [alias ?? name, markOfLast(name)] as const
  })

/** These decide which names a module has. */
const withAny = (names: ReadonlyArray<string>) =>
  names.some((name) => name === "__all__" || name === "__getattr__") ? [...names, ANY] : names

export const read: Reader = (text, path) =>
  withTree("python", text, (root) => {
    if (root.hasError) return undefined
    const remarks = [
      ...root.descendantsOfType("comment").filter((each) => !/^#\s*type:(?!\s*ignore)/.test(each.text)),
      ...root.descendantsOfType("string").filter(({ parent }) => parent?.type === "expression_statement"),
    ].map(spanOf)
    const hidden = [...remarks, ...sealedIn(root)]
    const visible = hiding(text, hidden)

    const imports = root.descendantsOfType(IMPORTS)
    const linksIn = (nodes: ReadonlyArray<Node>) => nodes.flatMap((each) => linksOf(each, /__init__\.\w+$/.test(path)))
    const usesOf = (links: ReadonlyArray<Binding>) => links.flatMap(({ uses }) => [...uses])
    const [top, local] = [imports.filter(isTop), imports.filter((each) => !isTop(each))]

    // A stub of this name adds to what every module has.
    const scope = /(?:^|[\\/])(?:__builtins__|builtins)\.pyi$/.test(path) ? "global" : "module"
    const modules = new Map(top.flatMap(modulesOf))
    const define = (node: Node, names: ReadonlyArray<string>): Binding => {
      const seen = visible(spanOf(node))
      const shown = node.descendantsOfType(IMPORTS).filter((each) => visible(spanOf(each)) !== "")
      const uses = new Set([...usesThrough(modules, seen), ...usesOf(linksIn(shown))])
      return { names: withAny(names), scope, uses, text: seen }
    }
    const definitions = root.descendantsOfType(DEFINITIONS).filter(isTop)
    const wholeOf = (node: Node) => (node.parent?.type === "decorated_definition" ? node.parent : node)
    const assignments = root.namedChildren.filter(({ firstChild }) => firstChild?.type === "assignment")

    // The rest decides which definitions count, and assigns in `if`, `try` and the like.
    const rest = hiding(text, [...hidden, ...[...top, ...definitions.map(wholeOf), ...assignments].map(spanOf)])()
    const restWords = new Set(wordsIn(rest))
    const assigned = root.namedChildren
      .filter(({ type }) => !type.endsWith("_definition"))
      .flatMap(targetsIn)
      .flatMap(wordsIn)
      .filter((name) => restWords.has(name))

    const code = hiding(text, [...remarks, ...top.map(spanOf)])()
    const mentions = new Set([...wordsIn(code), ...usesOf(linksIn(local))])
    const links = linksIn(imports)
    const members = membersOf(new Set(links.flatMap(({ names }) => names)), code)
    return {
      bindings: [
        ...linksIn(top),
        ...definitions.map((node) => define(wholeOf(node), [field(node, "name")?.text ?? ""])),
        ...assignments.map((node) => define(node, targetsIn(node).flatMap(wordsIn))),
        { names: withAny(assigned), scope: "importers", uses: restWords, text: "" },
        { names: [ANY], scope: "importers", uses: new Set(), text: rest },
      ],
      mentions,
      imported: imports.some(isStar) ? mentions : new Set([...usesOf(links), ...members]),
      forwards: top.filter(isStar).map((node) => markOfLast(moduleOf(node))),
    }
  })

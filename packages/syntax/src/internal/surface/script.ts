/** JavaScript and TypeScript, from oxc's tree. */
import type { Comment, ModuleExportName, Node } from "oxc-parser"
import type { Span } from "../outline/definition.ts"
import { isNode, namesBoundBy, parseScript } from "../oxc.ts"
import {
  ANY,
  type Binding,
  hiding,
  markOf,
  membersOf,
  type Reader,
  type Scope,
  takenFrom,
  usesThrough,
  wordsIn,
} from "./binding.ts"

const STYLES = /\.(?:css|s[ac]ss|less)$/

const nameOf = (node: ModuleExportName) => (node.type === "Literal" ? node.value : node.name)

/** A module that is taken whole: by a call of `require` or `import`, or by a tag in a comment. */
const TAKEN_WHOLE = /(?:\b(require|import)\s*\(|@import\s[^"'`@]*)\s*["'`]([^"'`]*)/g

const calledIn = (text: string) => Array.from(text.matchAll(TAKEN_WHOLE), ([, , module = ""]) => markOf(module))

function sourceOf(node: Node): string | undefined {
  if (node.type === "TSImportEqualsDeclaration" && node.moduleReference.type === "TSExternalModuleReference") {
    return node.moduleReference.expression.value
  }
  return "source" in node && node.source && "value" in node.source ? String(node.source.value) : undefined
}

/** The marks of the modules that are imported as namespaces, by their local names. */
const namespacesOf = (node: Node) =>
  node.type === "ImportDeclaration"
    ? node.specifiers
        .filter(({ type }) => type === "ImportNamespaceSpecifier")
        .map(({ local }) => [local.name, markOf(node.source.value)] as const)
    : []

/** The bodies of functions that declare what they return, and the values of fields that declare their type. */
function sealedIn(statements: ReadonlyArray<Node>): Array<Span> {
  const sealed: Array<Span> = []
  const pending = [...statements]
  for (const node of pending) {
    if ("returnType" in node && node.returnType && "body" in node && node.body) sealed.push(node.body)
    else if (node.type === "PropertyDefinition" && node.typeAnnotation && node.value) sealed.push(node.value)
    else for (const inner of Object.values(node).flat()) if (isNode(inner)) pending.push(inner)
  }
  return sealed
}

/** A binding for each name of an import, or of an export that declares nothing. */
function linksOf(node: Node): Array<Binding> | undefined {
  const source = sourceOf(node)
  const whole = markOf(source ?? "")
  const kinds = (each: Node) => ["importKind" in each && each.importKind, "exportKind" in each && each.exportKind]
  const link = (part: Node, name: string, scope: Scope, uses: ReadonlyArray<string>): Binding => ({
    names: [name],
    scope,
    uses: new Set(uses),
    text: [...kinds(node), ...kinds(part), part.type, name, ...uses, source].join(" "),
  })
  switch (node.type) {
    case "ImportDeclaration":
      // An import of no name is there for what the module adds to every file.
      if (node.specifiers.length === 0) return [link(node, "", STYLES.test(source ?? "") ? "file" : "project", [])]
      return node.specifiers.map((each) =>
        link(
          each,
          each.local.name,
          "file",
          each.type === "ImportSpecifier" ? takenFrom(whole, nameOf(each.imported)) : [each.local.name, whole],
        ),
      )
    case "ExportAllDeclaration":
      return [
        node.exported
          ? link(node, nameOf(node.exported), "module", [whole])
          : link(node, ANY, "importers", [ANY + whole]),
      ]
    case "ExportNamedDeclaration":
      if (node.declaration) return undefined
      return node.specifiers.map((each) =>
        link(
          each,
          nameOf(each.exported),
          "module",
          source ? takenFrom(whole, nameOf(each.local)) : [nameOf(each.local)],
        ),
      )
    default:
      return undefined
  }
}

/** Where the value starts, in a statement that declares one variable and its type. */
function typedValueIn(node: Node): number | undefined {
  const inner = node.type === "ExportNamedDeclaration" ? node.declaration : node
  const [only, second] = inner?.type === "VariableDeclaration" ? inner.declarations : []
  return !second && only?.id.type === "Identifier" && only.id.typeAnnotation ? only.init?.start : undefined
}

function declaredBy(node: Node): Array<string> {
  if (node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration") {
    return node.declaration ? declaredBy(node.declaration) : []
  }
  if (node.type === "VariableDeclaration") {
    return node.declarations.flatMap(({ id }) => namesBoundBy(id).map(({ name }) => name))
  }
  let id: Node | null = "id" in node ? node.id : null
  while (id?.type === "TSQualifiedName") id = id.left
  return id?.type === "Identifier" ? [id.name] : []
}

const isModuleSyntax = ({ type }: Node) => /^(?:Import|Export|TSExportAssignment|TSImportEquals)/.test(type)

/** It adds to types that are declared elsewhere. */
const augments = (node: Node, isModule: boolean) =>
  node.type === "TSNamespaceExportDeclaration" ||
  (node.type === "TSInterfaceDeclaration" && !isModule) ||
  (node.type === "TSModuleDeclaration" && (!isModule || node.kind === "global" || node.id.type === "Literal"))

/** What `declare module "./a"` depends on: each name in it may merge with one of that module's. */
function mergedBy(node: Node, code: string): Array<string> {
  if (node.type !== "TSModuleDeclaration" || node.id.type !== "Literal") return []
  const mark = markOf(node.id.value)
  return wordsIn(code).flatMap((name) => takenFrom(mark, name))
}

/** Files with JSX import it without saying so. */
const JSX_RUNTIME = /[\\/]jsx-(?:dev-)?runtime(?:[\\/]index)?\.[\w.]+$/

export const read: Reader = async (text, path) => {
  const parsed = await parseScript(path, text, "tree")
  if ("fault" in parsed) return undefined
  const { body, comments } = parsed
  const isJavaScript = /\.[cm]?jsx?$/i.test(path)
  const holdsTypes = ({ type, value }: Comment) => isJavaScript && type === "Block" && value[0] === "*"
  const remarks = comments.filter((each) => !holdsTypes(each))
  const [codeOf, visible] = [hiding(text, remarks), hiding(text, [...remarks, ...sealedIn(body)])]

  const namespaces = new Map(body.flatMap(namespacesOf))
  const usesIn = (code: string) => [...usesThrough(namespaces, code), ...calledIn(code)]
  const isModule = body.some(isModuleSyntax) || /\brequire\s*\(|\bexports\b/.test(codeOf())
  const own = new Set(body.flatMap(declaredBy))
  // A declaration file exports what it does not mark too.
  const unmarked: Scope = !isModule ? "global" : /\.d\.[cm]?ts$/.test(path) ? "module" : "file"

  const links: Array<Binding> = []
  const others: Array<Binding> = []
  let code = ""
  for (const [index, node] of body.entries()) {
    const linked = linksOf(node)
    if (linked) {
      links.push(...linked)
      continue
    }
    // From the statement before, to take in decorators and the comment above.
    const span = { start: body[index - 1]?.end ?? 0, end: node.end }
    const seen = visible(span)
    const uses = new Set([...usesIn(seen), ...mergedBy(node, seen)])
    const declared = declaredBy(node)
    // A statement that declares nothing can still narrow a name, add to it or export it.
    const names = declared.length > 0 ? declared : [...uses].filter((word) => own.has(word))
    const isWhole = /^(?:ExportDefault|TSExportAssignment)/.test(node.type) || uses.has("exports")
    const isExported = isWhole || node.type.startsWith("Export")
    const scope = augments(node, isModule) ? "project" : isExported ? "module" : unmarked
    const value = typedValueIn(node)
    others.push({ names, scope: value === undefined ? scope : "file", uses, text: seen })
    if (value !== undefined) {
      // The value can narrow the declared type, but only within this file.
      const head = visible({ ...span, end: value })
      others.push({ names, scope, uses: new Set(usesIn(head).filter((word) => word !== names[0])), text: head })
    }
    if (isWhole || /@(?:typedef|callback|import)\b/.test(seen)) {
      others.push({ names: [isWhole ? "default" : ANY], scope: "importers", uses, text: seen })
    }
    code += `${codeOf(span)}\n`
  }
  const last = visible({ start: body.at(-1)?.end ?? 0, end: text.length })
  const references = comments.flatMap(({ value }) => (/^\/\s*<reference/.test(value) ? value : []))
  if (last.trim()) others.push({ names: [ANY], scope: "importers", uses: new Set(usesIn(last)), text: last })
  for (const reference of references) others.push({ names: [], scope: "project", uses: new Set(), text: reference })

  const mentions = new Set(usesIn(code + last))
  const members = membersOf(new Set(links.flatMap(({ names }) => names)), code)
  // In TypeScript, a call of `require` is one like any other.
  const called = [...(code + last).matchAll(TAKEN_WHOLE)].filter(([, call]) => isJavaScript || call === "import")
  return {
    modules: new Set([...body.flatMap((node) => sourceOf(node) ?? []), ...called.map(([, , module = ""]) => module)]),
    bindings: [...links, ...others].map((each) =>
      each.scope !== "file" && JSX_RUNTIME.test(path) ? { ...each, scope: "project" } : each,
    ),
    mentions,
    imported:
      calledIn(code + last).length > 0 ? mentions : new Set([...links.flatMap(({ uses }) => [...uses]), ...members]),
    forwards: body.flatMap((node) =>
      node.type === "ExportAllDeclaration" && !node.exported ? markOf(node.source.value) : [],
    ),
  }
}

/** JavaScript and TypeScript, from oxc's tree. */
import type { Node } from "oxc-parser"
import { isNode, namesBoundBy, parseScript } from "../oxc.ts"
import type { Found, Kind, Outliner, Span } from "./definition.ts"

/** The function or class that a value is, also as the last argument of wrappers such as `memo(…)`. */
function callableOf(value: Node | null | undefined): { readonly kind: Kind; readonly body: Span | null } | undefined {
  switch (value?.type) {
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "TSEmptyBodyFunctionExpression":
      return { kind: "function", body: value.body }
    case "ClassExpression":
      return { kind: "type", body: value.body }
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return callableOf(value.expression)
    default:
      return undefined
  }
}

/** As in `Effect.fn("a")(function* () {})` or `useCallback(() => {}, [])`, but not `items.map(() => {})`. */
function wrappedIn(value: Node | null | undefined) {
  if (value?.type !== "CallExpression") return undefined
  let callee: Node = value.callee
  while (callee.type === "CallExpression") callee = callee.callee
  const owner = callee.type === "MemberExpression" ? callee.object : undefined
  const isWrapper = owner === undefined || (owner.type === "Identifier" && /^[A-Z_]/.test(owner.name))
  return isWrapper ? value.arguments.map(callableOf).find(Boolean) : undefined
}

/** `const { a } = require("b")` is an import. */
const isRequired = (value: Node | null) =>
  value?.type === "CallExpression" && value.callee.type === "Identifier" && value.callee.name === "require"

/** Where a node stands: `outer` adds the `export` or `const` before it, and `isLocal` says that it is in a function. */
interface Place {
  readonly outer: Span
  readonly isLocal: boolean
}

/** The end of a statement, before a semicolon that opens the next line, as in `;[a, b] = …`. */
function withoutGuard(text: string, { start, end }: Span): number {
  const before = text.slice(start, end - 1).trimEnd()
  const isGuard = text[end - 1] === ";" && text.slice(start + before.length, end).includes("\n")
  return isGuard ? start + before.length : end
}

function foundAt(text: string, node: Node, { outer, isLocal }: Place): Array<Found> {
  const decorators = "decorators" in node ? (node.decorators ?? []) : []
  const define = (kind: Kind, id: Node | null, body?: Span | null, more: Partial<Found> = {}): Array<Found> => {
    const isQuoted = id?.type === "Literal" && typeof id.value === "string"
    const name = id === null ? "default" : isQuoted ? String(id.value) : text.slice(id.start, id.end)
    const nameAt = id === null ? node.start : id.start + Number(isQuoted)
    const start = Math.min(outer.start, decorators[0]?.start ?? Infinity)
    const head = { start: decorators.at(-1)?.end ?? start, end: body?.start ?? outer.end }
    return [{ kind, name, nameAt, start, end: withoutGuard(text, outer), head, ...more }]
  }
  const defineValue = (
    data: Kind | undefined,
    id: Node | null,
    value: Node | null | undefined,
    more?: Partial<Found>,
  ) => {
    const callable = callableOf(value) ?? wrappedIn(value)
    if (callable) return define(callable.kind, id, callable.body, more)
    return data ? define(data, id, value, more) : []
  }
  switch (node.type) {
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      return define("function", node.id, node.body, { continues: node.body === null })
    case "ClassDeclaration":
    case "TSInterfaceDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return define("type", node.id, node.body)
    case "TSTypeAliasDeclaration":
      return define("type", node.id, node.typeAnnotation)
    case "VariableDeclarator":
      return node.id.type === "Identifier"
        ? defineValue(isLocal ? undefined : "variable", node.id, node.init, { name: node.id.name })
        : isLocal || (isRequired(node.init) && !text.startsWith("export", outer.start))
          ? []
          : namesBoundBy(node.id).flatMap((id) => define("variable", id, node.init))
    case "MethodDefinition":
    case "TSAbstractMethodDefinition":
      return define("function", node.key, node.value.body, {
        continues: node.kind !== "get" && node.kind !== "set" && node.value.body === null,
      })
    case "PropertyDefinition":
    case "TSAbstractPropertyDefinition":
    case "AccessorProperty":
      return defineValue("field", node.key, node.value)
    case "Property":
      return callableOf(node.value) || wrappedIn(node.value) ? defineValue(undefined, node.key, node.value) : []
    case "TSMethodSignature":
      return define("function", node.key, null, { continues: node.kind === "method" })
    case "TSPropertySignature":
      return define(node.typeAnnotation?.typeAnnotation.type === "TSFunctionType" ? "function" : "field", node.key)
    case "TSEnumMember":
      return define("field", node.id)
    case "ExportDefaultDeclaration":
      return /Declaration$|^TSDeclareFunction$|^Identifier$/.test(node.declaration.type)
        ? []
        : defineValue("variable", null, node.declaration)
    case "ExpressionStatement":
      return foundInStatement(node.expression)
    default:
      return []
  }

  function foundInStatement(expression: Node): Array<Found> {
    // `Cart.prototype.total = function () {}` and `exports.total = …`.
    if (expression.type === "AssignmentExpression" && expression.left.type === "MemberExpression") {
      const { object, property, computed } = expression.left
      const target = text.slice(object.start, object.end)
      if (computed || !/^[\w$.]+$/.test(target)) return []
      const owner = target.split(".").filter((part) => !/^(?:prototype|module|exports|this)$/.test(part))
      const isExport = !isLocal && /^(?:module|(?:module\.)?exports)$/.test(target)
      return defineValue(isExport ? "variable" : undefined, property, expression.right, { owner })
    }
    // A callback with a title, such as a test or a route.
    if (expression.type !== "CallExpression") return []
    const [title, ...rest] = expression.arguments
    const callback = rest.map(callableOf).find(Boolean)
    return callback && title?.type === "Literal" && typeof title.value === "string"
      ? define("function", title, callback.body)
      : []
  }
}

/** Types that are written in place define nothing. */
const UNSEARCHED = new Set(["typeAnnotation", "returnType", "params", "typeParameters", "typeArguments", "decorators"])

export const outline: Outliner = async (text, path) => {
  const parsed = await parseScript(path, text, "tree")
  if ("fault" in parsed) return (await import("./rules/brokenScript.ts")).outline(text, path, parsed.fault.line)
  const found: Array<Found> = []
  // A list and not recursion, since a long chain of operators is as deep as it is long.
  const pending: Array<[Node, Place]> = parsed.body.map((node) => [node, { outer: node, isLocal: false }])
  for (const [node, place] of pending) {
    found.push(...foundAt(text, node, place))
    const isWrapper =
      /^Export\w+Declaration$/.test(node.type) ||
      (node.type === "VariableDeclaration" && node.declarations.length === 1)
    const isLocal = place.isLocal || node.type === "BlockStatement" || node.type.startsWith("For")
    for (const [name, value] of Object.entries(node)) {
      if (UNSEARCHED.has(name) && node.type !== "TSTypeAliasDeclaration") continue
      for (const inner of Array.isArray(value) ? value : [value])
        if (isNode(inner)) pending.push([inner, { outer: isWrapper ? place.outer : inner, isLocal }])
    }
  }
  return { found, comments: parsed.comments }
}

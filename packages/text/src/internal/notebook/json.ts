/**
 * JSON as places in a text, so that one value can be changed and every other byte kept. It takes Python's `NaN` and
 * `Infinity`, and leaves numbers unread, since JavaScript would round large ones.
 */
import { fail, type Outcome, succeed } from "../../Outcome.ts"

export interface Node {
  readonly kind: "object" | "array" | "string" | "other"
  readonly start: number
  readonly end: number
  readonly children: ReadonlyArray<Child>
}

/** An item of an array, or a member of an object, which then starts at its key. */
export interface Child {
  readonly key: string | undefined
  readonly start: number
  readonly value: Node
}

const space = /[ \t\n\r]*/y
const literal = /true|false|null|NaN|-?Infinity|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y
// A run at a time: a pattern for the whole string would overflow the stack on one with a million escapes.
const stringPart = /[^"\\\0-\x1f]+|\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y
const maxDepth = 500
const none: ReadonlyArray<Child> = []

/** The root value, or the offset at which the text stops being JSON. */
export function parseJson(text: string): Outcome<Node, number> {
  let at = 0
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at
    if (!pattern.test(text)) return false
    at = pattern.lastIndex
    return true
  }
  const takeMark = (mark: string): boolean => {
    take(space)
    if (text[at] !== mark) return false
    at++
    return true
  }

  function value(depth: number): Node | undefined {
    take(space)
    const start = at
    if (depth < maxDepth && takeMark("{")) return container("object", start, depth)
    if (depth < maxDepth && takeMark("[")) return container("array", start, depth)
    if (!takeMark('"')) return take(literal) ? { kind: "other", start, end: at, children: none } : undefined
    while (take(stringPart));
    return text[at] === '"' ? { kind: "string", start, end: ++at, children: none } : undefined
  }

  function container(kind: "object" | "array", start: number, depth: number): Node | undefined {
    const close = kind === "object" ? "}" : "]"
    const children: Child[] = []
    while (!takeMark(close)) {
      if (children.length > 0 && !takeMark(",")) return undefined
      const first = value(depth + 1)
      if (first === undefined) return undefined
      const key = kind === "object" ? stringOf(text, first) : undefined
      const member = kind === "array" ? first : key !== undefined && takeMark(":") ? value(depth + 1) : undefined
      if (member === undefined) return undefined
      children.push({ key, start: first.start, value: member })
    }
    return { kind, start, end: at, children }
  }

  const root = value(0)
  if (root !== undefined) take(space)
  return root !== undefined && at === text.length ? succeed(root) : fail(at)
}

export const memberOf = (node: Node | undefined, key: string): Node | undefined =>
  node?.children.findLast((child) => child.key === key)?.value

export const itemsOf = (node: Node | undefined): Node[] =>
  node?.kind === "array" ? node.children.map(({ value }) => value) : []

export const stringOf = (text: string, node: Node | undefined): string | undefined =>
  node?.kind === "string" ? String(JSON.parse(text.slice(node.start, node.end))) : undefined

export function integerOf(text: string, node: Node | undefined): number | undefined {
  const number = node?.kind === "other" ? Number(text.slice(node.start, node.end)) : undefined
  return Number.isInteger(number) ? number : undefined
}

/** Parses a pattern into the shapes that it can have in one grammar. */
import type { Node } from "web-tree-sitter"
import { type Grammar, withTree } from "../grammars.ts"
import { isLiteral, nodeAt, significant } from "./nodes.ts"
import { type Parts, placeholder, spell, type Variable } from "./variables.ts"

export interface Hole extends Variable {
  readonly kind: "hole"
  /** Its place among the pattern's variables. */
  readonly index: number
  /** Its role in its parent, such as `body`. */
  readonly field: string | undefined
}

export type Shape =
  | Hole
  | { readonly kind: "token"; readonly type: string; readonly text: string }
  | { readonly kind: "branch"; readonly type: string; readonly children: ReadonlyArray<Shape> }

export type Root = Exclude<Shape, Hole>

/**
 * A fragment parses only in its place, marked `…`. Code may be any of the first group: `function f() {}` is both an
 * expression and a statement. Each later context is tried only if nothing has fitted.
 */
type Contexts = readonly [usual: ReadonlyArray<string>, ...rare: ReadonlyArray<string>]

const script: Contexts = [["…", "x = (…)"], "class C { … }", "x = { … }", "let x: …", "x = <a … />", "switch (x) { … }"]
const method = ["class C { void f() { x = …; } }", "class C { void f() { …; } }"]

const contexts: Record<Grammar, Contexts> = {
  bash: [["…"]],
  "c-sharp": [method, "class C { … }", "…", "class C { … x; }"],
  cpp: [["void f() { x = …; }", "void f() { …; }"], "…", "class C { … };", "… x;"],
  css: [["a { …; }"], "a { b: …; }", "…", "… {}"],
  go: [["func f() { x = …\n}", "func f() { …\n}"], "…", "var x …"],
  java: [method, "class C { … }", "…", "class C { … x; }", "… class C {}"],
  javascript: script,
  kotlin: [["fun f() {\n…\n}"], "…", "class C {\n…\n}"],
  php: [["<?php …;"], "<?php class C { … }"],
  python: [["…"], "f(…)", "{…}", "…\ndef f(): pass", "try: pass\n…"],
  ruby: [["…"], "f(…)"],
  rust: [["fn f() { …; }"], "…", "type T = …;", "match x { … }"],
  tsx: script,
  typescript: script,
}

/** Some tokens, such as `10px`, have a child for only a part of their text. */
export function hasOwnText(node: Node, text: string): boolean {
  const ends = [node.startIndex, ...node.children.map((child) => child.endIndex)]
  return ends.some((end, index) => /[^\s\\;]/.test(text.slice(end, node.children[index]?.startIndex ?? node.endIndex)))
}

function shapeIn(root: Node, source: string, start: number, code: string, { variables }: Parts): Root | undefined {
  const holeAt = (node: Node) => variables.findIndex((_, index) => node.text.replace(/^\$/, "") === placeholder(index))
  let holes = 0

  /** A variable may stand where no identifier can, and a statement may lack its semicolon. */
  const isSound = (node: Node): boolean =>
    !node.hasError ||
    holeAt(node) >= 0 ||
    (node.isMissing ? node.type === ";" : !node.isError && node.children.every(isSound))

  function shapeOf(node: Node, parent?: Node): Shape {
    const index = holeAt(node)
    const variable = variables[index]
    if (variable) {
      holes++
      const field = parent?.fieldNameForChild(parent.children.indexOf(node)) ?? undefined
      return { kind: "hole", ...variable, index, field }
    }
    const { type, text } = node
    const isPlain = isLiteral(type) && !variables.some((_, each) => text.includes(placeholder(each)))
    return isPlain || node.childCount === 0 || hasOwnText(node, source)
      ? { kind: "token", type, text }
      : { kind: "branch", type, children: significant(node).map((child) => shapeOf(child, node)) }
  }

  const node = isSound(root) ? nodeAt(root, { start, end: start + code.length }) : undefined
  const shape = node?.parent ? shapeOf(node) : undefined
  return shape?.kind !== "hole" && holes === variables.length ? shape : undefined
}

/** In PHP a variable may stand for a name or for a `$name`, and few places take both. */
function spellings(grammar: Grammar, parts: Parts): Array<string> {
  if (grammar !== "php") return [spell(parts)]
  const isName = (index: number) => /(?:function|class|new|->|::)\s*$/.test(parts.texts[index] ?? "")
  return [spell(parts), spell(parts, (index) => (isName(index) ? "" : "$") + placeholder(index))]
}

/** None, if the pattern is not one whole piece of code in this grammar. */
export async function compile(grammar: Grammar, parts: Parts): Promise<ReadonlyArray<Root>> {
  const [usual, ...rare] = contexts[grammar]
  for (const group of [usual, ...rare.map((context) => [context])]) {
    for (const code of spellings(grammar, parts)) {
      const shapes = new Map<string, Root>()
      for (const context of group) {
        const source = context.replace("…", () => code)
        const shape = await withTree(grammar, source, (root) =>
          shapeIn(root, source, context.indexOf("…"), code, parts),
        )
        if (shape) shapes.set(JSON.stringify(shape), shape)
      }
      if (shapes.size > 0) return [...shapes.values()]
    }
  }
  return []
}

/** Other languages, by tree-sitter. */
import { createRequire } from "node:module"
import { Language, type Node, Parser } from "web-tree-sitter"
import type { Fault, Parse } from "./parser.ts"

/** Recovering from errors can take far longer than parsing. */
const PATIENCE_MS = 500

const ready = Parser.init()

const firstFault = (root: Node): Fault => {
  let node = root
  for (let inner: Node | undefined = root; inner; inner = node.children.find((child) => child.hasError)) node = inner
  return { offset: node.startIndex, reason: node.isMissing ? `missing ${node.type}` : "unexpected text" }
}

export const parserFor = async (grammar: string): Promise<Parse> => {
  await ready
  const wasm = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)
  const parser = new Parser().setLanguage(await Language.load(wasm))
  return (_path, text) => {
    const deadline = performance.now() + PATIENCE_MS
    parser.reset()
    // Some grammars need the last line to be ended.
    const tree = parser.parse(`${text}\n`, null, { progressCallback: () => performance.now() > deadline })
    if (tree === null) return "unsure"
    try {
      return tree.rootNode.hasError ? firstFault(tree.rootNode) : "valid"
    } finally {
      tree.delete()
    }
  }
}

/** Other languages, by tree-sitter. */
import { regions } from "@emend/text/Diff"
import { createRequire } from "node:module"
import { Language, type Node, Parser } from "web-tree-sitter"
import { faultAt, type Parse, type Verdict } from "./parser.ts"

/** Recovering from errors can take far longer than parsing. */
const PATIENCE_MS = 1000

type Pair = readonly [open: string, close: string]

/**
 * These grammars reject much valid code: macros, shell idioms, recent syntax. So an error counts only if the blocks do
 * not pair up either.
 */
const blocksOf: Readonly<Record<string, ReadonlyArray<Pair>>> = {
  cpp: [["{", "}"]],
  "c-sharp": [["{", "}"]],
  css: [["{", "}"]],
  bash: [
    ["if", "fi"],
    ["do", "done"],
    ["case", "esac"],
  ],
}

const occurrences = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0

/** Each branch of a preprocessor's conditional may open the same block. */
const conditional = /^[ \t]*#[ \t]*(?:if|el)/gm

const judgeBlocks = (pairs: ReadonlyArray<Pair>, root: Node, text: string, before: string): Verdict => {
  const inTree = (token: string) => root.descendantsOfType(token).filter((node) => !node.isMissing).length
  // The tree knows strings and comments but loses tokens around an error, so the plain text must agree with it.
  const inText = (token: string) => occurrences(text, new RegExp(/\w/.test(token) ? `\\b${token}\\b` : token, "g"))
  const uneven = pairs.find(([open, close]) => inText(open) !== inText(close) && inTree(open) !== inTree(close))
  if (uneven === undefined) return "valid"
  if (occurrences(text, conditional) !== occurrences(before, conditional)) return "unsure"
  return { line: regions(before, text)[0]?.newStart ?? 1, reason: `"${uneven[0]}" and "${uneven[1]}" do not pair up` }
}

const firstFault = (root: Node, source: string): Verdict => {
  let node = root
  for (let inner: Node | undefined = root; inner; inner = node.children.find((child) => child.hasError)) node = inner
  return faultAt(source, node.startIndex, node.isMissing ? `missing ${node.type}` : "unexpected text")
}

const ready = Parser.init()

export const parserFor = async (grammar: string): Promise<Parse> => {
  await ready
  const wasm = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)
  const parser = new Parser().setLanguage(await Language.load(wasm))
  const pairs = blocksOf[grammar]
  return (_path, text, before) => {
    // The binding can cut a surrogate pair in two, and some grammars need the last line to be ended.
    const source = `${text.replace(/[\u{10000}-\u{10FFFF}]/gu, "é")}\n`
    const deadline = performance.now() + PATIENCE_MS
    parser.reset()
    const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline })
    if (tree === null) return "unsure"
    try {
      if (!tree.rootNode.hasError) return "valid"
      return pairs ? judgeBlocks(pairs, tree.rootNode, text, before) : firstFault(tree.rootNode, source)
    } finally {
      tree.delete()
    }
  }
}

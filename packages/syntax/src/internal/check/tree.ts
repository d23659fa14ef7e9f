/** Other languages, by tree-sitter. */
import { regions } from "@emend/text/Diff"
import type { Node } from "web-tree-sitter"
import { type Grammar, withTree } from "../grammars.ts"
import { faultAt, type Parse, type Verdict } from "./verdict.ts"

type Pair = readonly [open: string, close: string]

/**
 * These grammars reject much valid code: macros, shell idioms, recent syntax. So an error counts only if the blocks do
 * not pair up either.
 */
const blocksOf: Partial<Record<Grammar, ReadonlyArray<Pair>>> = {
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

export const parserFor =
  (grammar: Grammar): Parse =>
  async (_path, text, before) => {
    const pairs = blocksOf[grammar]
    // A character literal must stay one character long.
    const source = text.replace(/[\u{10000}-\u{10FFFF}]/gu, "é")
    const verdict = await withTree(grammar, source, (root): Verdict => {
      if (!root.hasError) return "valid"
      return pairs ? judgeBlocks(pairs, root, text, before) : firstFault(root, source)
    })
    return verdict ?? "unsure"
  }

/** Other languages, by tree-sitter. */
import { regions } from "@emend/text/Diff"
import type { Node } from "web-tree-sitter"
import { type Grammar, wayToError, withTree } from "../grammars.ts"
import { tooSlow } from "../limits.ts"
import { faultAt, type Parse, type Verdict } from "./verdict.ts"

export type Pair = readonly [open: string, close: string]

/** How far a grammar can be believed. */
export interface Trust {
  /** For a grammar that rejects valid code: an error counts only if one of these does not pair up either. */
  readonly pairs?: ReadonlyArray<Pair>
  /** It does so seldom, so every error counts in a file that it has parsed before. */
  readonly seldomWrong?: boolean
  /** Puts known words in place of valid ones that the grammar lacks. A text that parses then is valid. */
  readonly respell?: (text: string) => string
  /** Finds what the grammar lets through. */
  readonly further?: (root: Node, text: string) => Verdict | undefined
}

const occurrences = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0

/** Each branch of a preprocessor's conditional may open the same block. */
const conditional = /^[ \t]*#[ \t]*(?:if|el)/gm

/** The arguments of a Rust macro may be any tokens whose brackets pair up. */
const isInMacro = (root: Node) => wayToError(root).some(({ type }) => /^(?:token_tree|macro_definition)/.test(type))

const firstFault = (root: Node, text: string) => {
  const node = wayToError(root).at(-1) ?? root
  return faultAt(text, node.startIndex, node.isMissing ? `missing ${node.type}` : "unexpected text")
}

const judgePairs = (pairs: ReadonlyArray<Pair>, root: Node, text: string, before: string | undefined): Verdict => {
  const inTree = (token: string) => root.descendantsOfType(token).filter((node) => !node.isMissing).length
  // The tree knows strings and comments but loses tokens around an error, so the plain text must agree with it.
  const inText = (token: string) =>
    occurrences(text, new RegExp(/\w/.test(token) ? `\\b${token}\\b` : `\\${token}`, "g"))
  const uneven = pairs.find(([open, close]) => inText(open) !== inText(close) && inTree(open) !== inTree(close))
  if (uneven === undefined) return "valid"
  if (occurrences(text, conditional) !== occurrences(before ?? "", conditional)) return "unsure"
  const line = before === undefined ? firstFault(root, text).line : (regions(before, text)[0]?.newStart ?? 1)
  return { line, reason: `"${uneven[0]}" and "${uneven[1]}" do not pair up` }
}

export const parserFor =
  (grammar: Grammar, { pairs, seldomWrong, respell, further }: Trust): Parse =>
  async (text, _path, before) => {
    const verdict = await withTree(grammar, text, (root): Verdict => {
      if (!root.hasError) return further?.(root, text) ?? "valid"
      const isBelieved = pairs === undefined || (seldomWrong && before !== undefined && !isInMacro(root))
      return isBelieved ? firstFault(root, text) : judgePairs(pairs, root, text, before)
    })
    if (verdict === undefined) throw tooSlow()
    const plainer = verdict === "valid" ? text : (respell?.(text) ?? text)
    return plainer !== text && (await withTree(grammar, plainer, (root) => !root.hasError)) ? "valid" : verdict
  }

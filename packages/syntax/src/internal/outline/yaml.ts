/** The keys of YAML, and the items that hold keys. */
import { CST, isCollection, isMap, isNode, isScalar, isSeq, Lexer, parseAllDocuments } from "yaml"
import { faultAt } from "../check/verdict.ts"
import type { Found, Outliner, Span } from "./definition.ts"
import { key } from "./key.ts"

function commentsOf(text: string): Array<Span> {
  const comments: Array<Span> = []
  let [start, isScalarNext] = [0, false]
  for (const token of new Lexer().lex(text)) {
    // These marks stand for no text.
    const isMark = token === CST.SCALAR || token === CST.DOCUMENT || token === CST.FLOW_END
    if (!isScalarNext && token.startsWith("#")) comments.push({ start, end: start + token.length })
    if (!isMark) start += token.length
    isScalarNext = token === CST.SCALAR
  }
  return comments
}

const isDash = ({ type }: CST.SourceToken) => type === "seq-item-ind"

export const outline: Outliner = (text) => {
  const found: Array<Found> = []
  /** Gives the end of the node's last value, since a block's own range takes in the comments that follow. */
  const walk = (node: unknown, hasErrors: boolean): number => {
    let end = 0
    if (isMap(node)) {
      for (const pair of node.items) {
        end = Math.max(walk(pair.key, hasErrors), walk(pair.value, hasErrors))
        if (!isScalar(pair.key) || !pair.key.range) continue
        const [start] = pair.key.range
        found.push({ ...key(pair.key.source ?? "", start, end), hasErrors })
      }
    } else if (isSeq(node)) {
      for (const [index, item] of node.items.entries()) {
        end = Math.max(end, walk(item, hasErrors))
        if (!isMap(item) || !item.range) continue
        const dash = node.srcToken?.type === "block-seq" ? node.srcToken.items[index]?.start.find(isDash) : undefined
        found.push({ ...key(index, dash?.offset ?? item.range[0], end), hasErrors })
      }
    }
    if (isCollection(node) && !node.flow) return end
    return isNode(node) && node.range ? node.range[1] : 0
  }
  const documents = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, keepSourceTokens: true })
  for (const { contents, errors } of documents) walk(contents, errors.length > 0)
  const [error] = [...documents].flatMap(({ errors }) => errors)
  return { found, comments: commentsOf(text), errorLine: error && faultAt(text, error.pos[0], "").line }
}

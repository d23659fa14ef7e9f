/** The tables and keys of TOML. */
import { type AST, ParseError, parseTOML } from "toml-eslint-parser"
import { NotParsed } from "../../ParserError.ts"
import type { Found, Outliner } from "./definition.ts"
import { key } from "./key.ts"

function foundIn(text: string, node: AST.TOMLTable | AST.TOMLKeyValue): Array<Found> {
  const names = node.key.keys.map((each) => (each.type === "TOMLBare" ? each.name : each.value))
  const [start, end] = node.range
  const own = { ...key(names.at(-1) ?? "", start, end, node.key.range[0]), owner: names.slice(0, -1) }
  if (node.type === "TOMLKeyValue") return [{ ...own, head: text.slice(...node.key.range) }]
  const head = node.kind === "array" ? `[[${text.slice(...node.key.range)}]]` : `[${text.slice(...node.key.range)}]`
  return [{ ...own, head }, ...node.body.flatMap((each) => foundIn(text, each))]
}

export const outline: Outliner = (text) => {
  try {
    const { body, comments } = parseTOML(text, { tomlVersion: "1.1" })
    return {
      found: body[0].body.flatMap((node) => foundIn(text, node)),
      comments: comments.map(({ range: [start, end] }) => ({ start, end })),
    }
  } catch (error) {
    throw error instanceof ParseError
      ? new NotParsed({ reason: `it has a syntax error on line ${error.lineNumber}` })
      : error
  }
}

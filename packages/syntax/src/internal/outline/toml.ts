/** The tables and keys of TOML. */
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser"
import type { Found, Outliner } from "./definition.ts"
import { key } from "./key.ts"

function foundIn(text: string, node: AST.TOMLTable | AST.TOMLKeyValue): Array<Found> {
  // An item of an array of tables goes by its index.
  const names = node.type === "TOMLTable" ? node.resolvedKey.map(String) : getStaticTOMLValue(node.key)
  const [start, end] = node.range
  const own = { ...key(names.at(-1) ?? "", start, end, node.key.range[0]), owner: names.slice(0, -1) }
  if (node.type === "TOMLKeyValue") return [{ ...own, head: text.slice(...node.key.range) }]
  const head = node.kind === "array" ? `[[${text.slice(...node.key.range)}]]` : `[${text.slice(...node.key.range)}]`
  return [{ ...own, head }, ...node.body.flatMap((each) => foundIn(text, each))]
}

/** For a text that does not parse: each line that looks like a header opens a table. */
function tablesByLines(text: string): Array<Found> {
  const headers = [...text.matchAll(/^\[\[?([\w."' -]+)\]\]?(?=[ \t]*(?:#|$))/gm)]
  return headers.map(({ 0: head, 1: name = "", index }, at) => {
    const names = name.split(".").map((each) => each.trim().replace(/["']/g, ""))
    const table = key(names.pop() ?? "", index, headers[at + 1]?.index ?? text.length)
    return { ...table, owner: names, head, hasErrors: true }
  })
}

export const outline: Outliner = (text) => {
  try {
    const { body, comments } = parseTOML(text, { tomlVersion: "1.1" })
    return {
      found: body[0].body.flatMap((node) => foundIn(text, node)),
      comments: comments.map(({ range: [start, end] }) => ({ start, end })),
    }
  } catch (error) {
    if (error instanceof ParseError) return { found: tablesByLines(text), comments: [], errorLine: error.lineNumber }
    throw error
  }
}

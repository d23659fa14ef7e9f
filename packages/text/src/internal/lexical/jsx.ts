/** Finds the children of JSX elements, where whitespace and quotes are rendered and so are not layout. */
import type { Lexeme } from "./layout.ts"

/** From the `<` of an opening tag to the `>` that closes the element. */
type Elements = Map<Lexeme, Lexeme>

const afterBraces = (lexeme: Lexeme) => (lexeme.text === "{" ? (lexeme.partner ?? lexeme) : lexeme).next

/** The `>` of the tag that `start` begins. */
function endOfTag(start: Lexeme): Lexeme | undefined {
  let item = start.next
  while (item && (item.kind === "string" || /^(?:[\w$]|[-=:./{]$)/.test(item.text))) item = afterBraces(item)
  return item?.text === ">" ? item : undefined
}

/** Only a closing tag of the same name tells an opening one from a comparison or a type argument. */
function elementsOf(lexemes: ReadonlyArray<Lexeme>): Elements {
  const elements: Elements = new Map()
  const open = new Map<string | undefined, Array<Lexeme>>()
  for (const start of lexemes) {
    const end = start.text === "<" && start.next?.gap === "" ? endOfTag(start) : undefined
    if (!end) continue
    const name = start.next?.text
    if (name === "/") {
      const opening = open.get(start.next?.next?.text)?.pop()
      if (opening) elements.set(opening, end)
    } else if (end.previous?.text === "/") elements.set(start, end)
    else if (open.get(name)?.push(start) === undefined) open.set(name, [start])
  }
  return elements
}

export function markJsxChildren(lexemes: ReadonlyArray<Lexeme>): void {
  const elements = elementsOf(lexemes)
  for (const [start, end] of elements) {
    let item = endOfTag(start)?.next
    while (item && item.end < end.end && item.renderedGap === undefined) {
      if (!/^[<{]$/.test(item.text)) item.kind = "text"
      // A line break is a space between two words, and nothing beside a tag or an expression.
      const partsWords = item.kind === "text" && item.previous?.kind === "text"
      item.renderedGap = (item.gap.includes("\n") ? partsWords : item.gap !== "") ? " " : ""
      item = item.text === "<" ? (elements.get(item) ?? endOfTag(item) ?? item).next : afterBraces(item)
    }
  }
}

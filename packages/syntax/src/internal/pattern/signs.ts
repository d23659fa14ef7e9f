/**
 * Kotlin's grammar reads `!a.b()` as `(!a).b()`. It reads the operand rightly without the sign, so a text is parsed
 * again with such signs blanked.
 */
import type { Node } from "web-tree-sitter"
import { type Grammar, withTree } from "../grammars.ts"
import { tooSlow } from "../limits.ts"
import { type Span, spanOf } from "./nodes.ts"
import { isLooseReceiver, postfixOn } from "./precedence.ts"
import { firstFrom } from "./render.ts"

/** Signs inside the operands of signs, each of which costs a parse. */
const DEEPEST = 8

/** An expression whose parts cannot be believed, and where its sign ends. */
export interface Misparsed extends Span {
  readonly operand: number
}

const misparsedIn = (root: Node): Array<Misparsed> =>
  root
    .descendantsOfType(["unary_expression", "await_expression"])
    .filter(isLooseReceiver)
    .map((node) => {
      let whole = node
      for (let outer; (outer = postfixOn(whole));) whole = outer
      return { ...spanOf(whole), operand: node.firstChild?.endIndex ?? node.startIndex }
    })

/** One parse of a text. The first is `isWhole`, and each later one `covers` the operands whose signs it lacks. */
export interface Reading {
  readonly root: Node
  readonly text: string
  readonly misparsed: ReadonlyArray<Misparsed>
  readonly isWhole: boolean
  readonly covers: (span: Span) => boolean
}

/** Lends each reading to `use`, and gives the results in order. */
export async function withReadings<A>(grammar: Grammar, text: string, use: (reading: Reading) => A) {
  const read = async (source: string, operands?: ReadonlyArray<Span>) => {
    const covers = ({ start, end }: Span) =>
      operands === undefined || end <= (operands[firstFrom(operands, start + 1) - 1]?.end ?? -1)
    const parsed = await withTree(grammar, source, (root) => {
      const misparsed = misparsedIn(root)
      return { misparsed, result: use({ root, text: source, misparsed, isWhole: operands === undefined, covers }) }
    })
    if (parsed === undefined) throw tooSlow()
    return parsed
  }

  let { misparsed, result } = await read(text)
  const results: [A, ...Array<A>] = [result]
  for (let source = text; misparsed.length > 0 && results.length <= DEEPEST; results.push(result)) {
    const operands: Array<Span> = []
    let blanked = ""
    for (const { start, operand, end } of misparsed) {
      if (start < (operands.at(-1)?.end ?? 0)) continue
      operands.push({ start: operand, end })
      blanked = (blanked + source.slice(blanked.length, start)).padEnd(operand)
    }
    source = blanked + source.slice(blanked.length)
    ;({ misparsed, result } = await read(source, operands))
  }
  return { results, isComplete: misparsed.length === 0 }
}

/** Rewrites the matches in one text, adding parentheses where precedence asks for them, or refuses. */
import type { Node } from "web-tree-sitter"
import { UnsafeRewrite } from "../../ParserError.ts"
import { type Grammar, withTree } from "../grammars.ts"
import { piecesOf, type Rule } from "./layout.ts"
import type { Match } from "./match.ts"
import { descendants, literalTest, type Span, spanOf } from "./nodes.ts"
import { canWrap } from "./precedence.ts"
import { firstFrom, idOf, type Job, render, type Rendered } from "./render.ts"
import { withReadings } from "./signs.ts"
import { type Parts, placeholder, spell } from "./variables.ts"
import { faultsIn, misread } from "./verify.ts"

/** What a rewrite needs of the old tree, which is only lent. */
export const survey = (root: Node) => ({
  comments: descendants(root, (type) => type.endsWith("comment")).map(spanOf),
  isInLiteral: literalTest(root),
  faults: faultsIn(root).length,
})

const stepOf = (text: string) => /^\S.*[{:([]\n+(\t| +)\S/m.exec(text)?.[1]

/** Gives the replacement's lines the depth of the match and the file's own step. Lines inside its strings stay. */
async function indenter(grammar: Grammar, replacement: Parts, text: string): Promise<Job["indented"]> {
  const code = spell(replacement)
  if (!code.includes("\n")) return (part) => part
  const isInLiteral = await withTree(grammar, code, literalTest)
  const [own, wanted] = [stepOf(code), stepOf(text)]
  const restep = (indent: string) =>
    own && wanted && indent.replaceAll(own, "") === "" ? indent.replaceAll(own, wanted) : indent
  const startOf = (part: number) =>
    replacement.texts.slice(0, part).reduce((sum, each, index) => sum + each.length + placeholder(index).length, 0)
  return (part, number, base) => {
    const start = code.indexOf(part, startOf(number))
    return part.replace(/\n([ \t]*)/g, (whole, indent: string, at: number) =>
      isInLiteral?.(start + at + 1) || part[at + whole.length] === "\n" ? whole : `\n${base}${restep(indent)}`,
    )
  }
}

export async function rewrite(
  grammar: Grammar,
  text: string,
  matches: ReadonlyArray<Match>,
  rule: Rule,
  { comments, isInLiteral, faults }: ReturnType<typeof survey>,
): Promise<Rendered> {
  const code = {
    text,
    commentsIn: ({ start, end }: Span) => comments.slice(firstFrom(comments, start), firstFrom(comments, end)),
  }
  const job: Job = {
    text,
    matches,
    isInLiteral,
    indented: await indenter(grammar, rule.replacement, text),
    piecesOf: (match) => piecesOf(match, rule, code),
  }

  /** Adds parentheses to those `given` until every part is read as it was meant. */
  async function settle(given: Iterable<string>): Promise<Rendered & { readonly wrapped: ReadonlySet<string> }> {
    const wrapped = new Set(given)
    const rendered = render(job, wrapped)
    const { results } = await withReadings(grammar, rendered.text, ({ root, text: source, covers }) => {
      const parts = rendered.placed.filter(covers)
      const misreadParts = new Set(misread(root, source, grammar, parts))
      return { sound: new Set(parts.filter((each) => !misreadParts.has(each))), errors: faultsIn(root) }
    })
    const wrong = rendered.placed.filter((each) => !results.some(({ sound }) => sound.has(each)))
    const [{ errors }] = results
    if (wrong.length === 0 && errors.length <= faults) return { ...rendered, wrapped }
    // A parser that recovers from an error may find the part that caused it intact.
    const touchesError = (part: Span) => errors.some(({ start, end }) => start <= part.end + 1 && part.start <= end + 1)
    const suspects = wrong.length > 0 ? wrong : rendered.placed.filter(touchesError)
    const curable = suspects.filter(
      ({ id, capture, start, end }) => start < end && !wrapped.has(id) && (!capture || capture.type),
    )
    if (curable.length > 0 && canWrap(grammar)) return settle([...wrapped, ...curable.map(({ id }) => id)])
    const { match } = suspects[0] ?? rendered.placed[0] ?? {}
    const problem = "the replacement is not valid code there, or would be read as part of the code around it"
    throw new UnsafeRewrite({ offset: match?.start ?? 0, problem })
  }

  // A replacement and its capture can both be misread for want of one pair, so each is tried without its own.
  const isWhole = (id: string) => !id.includes(":")
  let result = await settle([])
  const both = new Set(
    result.placed.flatMap(({ id, match, capture }) =>
      capture && result.wrapped.has(id) && result.wrapped.has(idOf(match)) ? [id, idOf(match)] : [],
    ),
  )
  if (both.size === 0) return result
  result = await settle([...result.wrapped].filter((id) => !(both.has(id) && isWhole(id))))
  const { wrapped } = result
  return settle([...wrapped].filter((id) => isWhole(id) || !wrapped.has(id.replace(/:.*/, ""))))
}

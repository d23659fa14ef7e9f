/**
 * Patterns that are code with variables, such as `pair($A, $$$REST)`: finding them, and rewriting what they find.
 * @unstable
 */
import { wholeWords } from "@emend/text/Words"
import * as Effect from "effect/Effect"
import type { Node } from "web-tree-sitter"
import * as Check from "./Check.ts"
import type { Grammar } from "./internal/grammars.ts"
import { checkLimits } from "./internal/limits.ts"
import { withParser } from "./internal/packages.ts"
import { compile, type Root } from "./internal/pattern/compile.ts"
import { clearOf, inOrder, matchesIn } from "./internal/pattern/match.ts"
import { covering, isComment, isLiteral, type Span } from "./internal/pattern/nodes.ts"
import { rewrite, survey } from "./internal/pattern/rewrite.ts"
import { withReadings } from "./internal/pattern/signs.ts"
import { partsOf, type Parts } from "./internal/pattern/variables.ts"
import { macrosIn } from "./internal/pattern/verify.ts"
import { supportOf } from "./internal/table.ts"
import { BadPattern, NotParsed, type ParserMissing, UnsafeRewrite } from "./ParserError.ts"

/** What a pattern found in one text. */
export interface Found {
  /** In order, each before those inside it. */
  readonly matches: ReadonlyArray<Span>
  /** The text has syntax errors, or the pattern's word in a macro, so there may be more. */
  readonly isPartial: boolean
  /** With a replacement, what takes the place of each outermost match. */
  readonly splices: ReadonlyArray<Span & { readonly text: string }>
}

/** How a search or a rewrite of one text can fail. */
export type Failure = ParserMissing | NotParsed | BadPattern | UnsafeRewrite

/** A pattern, for files of any language. `path` only tells the language. */
export interface Pattern {
  /** A word that every match holds, if there is one. */
  readonly word: string | undefined
  /** Whether the pattern is code in that language. */
  readonly suits: (path: string) => Effect.Effect<boolean, Failure>
  /** `text` has LF endings. */
  readonly run: (path: string, text: string) => Effect.Effect<Found, Failure>
}

const LONGEST_PATTERN = 5000

/** Whether files of this name can be searched. No parser is loaded. */
export const supports = (path: string): boolean => supportOf(path).grammar !== undefined

/** Without the indentation of the place that it was copied from. */
function dedent(code: string): string {
  const lines = code
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n")
  const margin = /^[ \t]*/.exec(lines[0] ?? "")?.[0] ?? ""
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join("\n")
}

function problemWith(pattern: Parts, replacement: Parts | undefined): string | undefined {
  if (pattern.texts.join("").trim() === "") return "It has no code besides its variables."
  if (pattern.texts.join("").length > LONGEST_PATTERN) return `It is over ${LONGEST_PATTERN} characters. Shorten it.`
  const unknown = replacement?.variables.find(
    ({ name }) => !name || !pattern.variables.some((each) => each.name === name),
  )
  return unknown && `It does not capture the replacement's ${unknown.written}. Name it in both, or write $$ for a $.`
}

/** Comments in a pattern are not matched, so their words prove nothing. */
const longestWord = ({ texts }: Parts) =>
  texts
    .join(" ")
    .replace(/\/\*[^]*?\*\/|(?:\/\/|#).*/g, "")
    .match(/\w+/g)
    ?.reduce((longest, word) => (word.length > longest.length ? word : longest))

const isInMacro = (root: Node, word = "\0") =>
  macrosIn(root).some((macro) =>
    Array.from(macro.text.matchAll(wholeWords([word]))).some(({ index }) => {
      const node = covering(macro, { start: macro.startIndex + index, end: macro.startIndex + index + 1 })
      return !isLiteral(node.type) && !isComment(node)
    }),
  )

const attempt = <A>(work: () => Promise<A>): Effect.Effect<A, Failure> =>
  Effect.catchDefect(withParser(work), (defect) =>
    defect instanceof BadPattern || defect instanceof UnsafeRewrite ? Effect.fail(defect) : Effect.die(defect),
  )

/** The grammars let through some of what a language forbids, such as `a ?? b || c`. */
const checkSyntax = Effect.fnUntraced(function* (path: string, before: string, after: string, { splices }: Found) {
  const broken = yield* Effect.orElseSucceed(Check.change(path, before, after), () => undefined)
  if (broken === undefined) return
  const lineEnd = after.split("\n", broken.line).join("\n").length
  let growth = 0
  const reached = splices.filter(({ start, end, text }) => {
    const isReached = start + growth <= lineEnd
    growth += text.length - (end - start)
    return isReached
  })
  const problem = `the result would not parse (${broken.reason})`
  return yield* new UnsafeRewrite({ offset: (reached.at(-1) ?? splices[0])?.start ?? 0, problem })
})

/** Nothing is parsed until a file's language is known. */
export const make = Effect.fnUntraced(function* (code: string, replacementCode?: string) {
  const pattern = partsOf(dedent(code))
  const replacement = replacementCode === undefined ? undefined : partsOf(dedent(replacementCode))
  const problem = problemWith(pattern, replacement)
  if (problem !== undefined) return yield* new BadPattern({ problem })

  const word = longestWord(pattern)
  const hasSign = /[!+-](?!=)/.test(pattern.texts.join(" "))
  const withSemicolon = [code, replacementCode ?? code].some((each) => each.trimEnd().endsWith(";") || each === "")
  const compiled = new Map<Grammar, Promise<ReadonlyArray<Root>>>()
  const shapesFor = (grammar: Grammar) => {
    const shapes = compiled.get(grammar) ?? compile(grammar, pattern)
    compiled.set(grammar, shapes)
    return shapes
  }

  async function run(path: string, text: string): Promise<Found & { readonly after?: string }> {
    const { grammar } = supportOf(path)
    if (grammar === undefined) throw new NotParsed({ reason: "emend has no grammar for this type of file" })
    checkLimits(text)
    const shapes = await shapesFor(grammar)
    const { results, isComplete } = await withReadings(grammar, text, (reading) => {
      const { root, misparsed, isWhole } = reading
      const all = matchesIn(root, reading.text, grammar, shapes, withSemicolon)
      const found = clearOf(misparsed, all.filter(reading.covers))
      if (!isWhole) return { found: found.map((each) => ({ ...each, isItem: false })) }
      // No reading has both a sign and its whole operand.
      const isInMisparsed = hasSign && misparsed.some(({ start, end }) => text.slice(start, end).includes(word ?? ""))
      const isPartial = root.hasError || isInMisparsed || isInMacro(root, word)
      return { found, isPartial, old: replacement && all.length + misparsed.length > 0 ? survey(root) : undefined }
    })
    const matches = inOrder(results.toReversed().flatMap(({ found }) => found))
    const [{ old, ...whole }] = results
    const isPartial = whole.isPartial === true || !isComplete
    if (!replacement || !old || matches.length === 0) return { matches, isPartial, splices: [] }
    const { splices, text: after } = await rewrite(grammar, text, matches, { pattern, replacement }, old)
    return { matches, isPartial, splices, after }
  }

  const result: Pattern = {
    word,
    suits: (path) =>
      attempt(async () => {
        const { grammar } = supportOf(path)
        return grammar !== undefined && (await shapesFor(grammar)).length > 0
      }),
    run: (path, text) =>
      Effect.tap(
        attempt(() => run(path, text)),
        (found) => (found.after === undefined ? Effect.void : checkSyntax(path, text, found.after, found)),
      ),
  }
  return result
})

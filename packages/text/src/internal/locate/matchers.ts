/** The loose matchers, strictest first. Each is a way to compare one line; blank lines count for none of them. */
import type { Language } from "../lexical/languages.ts"
import type { Source } from "../source/source.ts"
import { plain, similarity, wordCharacter } from "../source/text.ts"

export interface LooseMatcher {
  readonly name: string
  /** Lines are the same if their keys are. A key changes only whitespace, or one character for another. */
  readonly key: (line: string, language: Language) => string
  readonly sameIndentation?: true
  readonly forgivesComments?: true
  /** The quote may have other lines than the file. */
  readonly realigns?: true
}

const wordOrQuote = `(?:${wordCharacter}|[$"'\`])`

/** Spaces without which the characters on either side would be read as one token. */
const separating = [
  `(?<=${wordOrQuote} )${wordOrQuote}`,
  "(?<=[-+*/<>=&|!?.:%^] )=",
  "(?<=([-+*/<>&|?.:]) )\\1",
  "[->*/](?<=< -|[-=] >|/ \\*|\\* /)",
  "\\((?<=define \\w{1,80} \\()",
]
const optionalSpace = new RegExp(` (?!${separating.join("|")})`, "g")

/** A line with only the whitespace that has meaning in its language. */
export function spaced(line: string, language: Language): string {
  if (language.spacing === "data") return line
  const collapsed = line.trim().replace(/\s{2,}|[^\S ]/g, " ")
  return language.spacing === "optional" ? collapsed.replace(optionalSpace, "") : collapsed
}

const trimmed = (line: string, language: Language) => (language.spacing === "data" ? line : line.trim())
const typed = (line: string, language: Language) => spaced(plain(line), language)

export const loosest: LooseMatcher = { name: "typography", key: typed }

/** Replacing every occurrence stops here. */
export const spacingMatchers: ReadonlyArray<LooseMatcher> = [
  { name: "line-ends", key: trimmed, sameIndentation: true },
  { name: "indentation", key: trimmed },
  { name: "whitespace", key: spaced },
  loosest,
]

export const looseMatchers: ReadonlyArray<LooseMatcher> = [
  ...spacingMatchers,
  { name: "comments", key: typed, forgivesComments: true },
  { name: "layout", key: typed, realigns: true },
]

const slightly = 0.6

/** Whether `quoted` is the given line with its code intact and its comment slightly off. */
export function misquotesComment(source: Source, line: number, quoted: string): boolean {
  const { start, end } = source.span(line)
  const actual = source.line(line)
  if (similarity(actual, quoted) < slightly) return false
  const comment = source.literalAt(source.spaceBefore(end) - 1)
  if (comment?.kind !== "comment") return false

  const commentStart = Math.max(0, comment.start - start)
  const marker = /^\s*[^\w\s]*/.exec(actual.slice(commentStart))?.[0] ?? ""
  const head = typed(actual.slice(0, commentStart) + marker, source.language)
  const [ours, theirs] = [typed(actual, source.language), typed(quoted, source.language)]
  const closes = (key: string) => source.language.blockComments.map(([, close]) => key.endsWith(close)).join()
  const numbers = (key: string) => key.match(/\d+/g)?.join()
  return (
    theirs.startsWith(head) &&
    closes(ours) === closes(theirs) &&
    similarity(ours.slice(head.length), theirs.slice(head.length)) >= slightly &&
    // Twin blocks are often told apart by their comments alone: "step 1" is no misquote of "step 2".
    numbers(ours) === numbers(theirs)
  )
}

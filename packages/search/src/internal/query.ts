/** Prepares a grep request's pattern, so that every backend treats a CRLF file like one with LF. */
import * as Effect from "effect/Effect"
import { InvalidSearch } from "../SearchError.ts"
import type { GrepRequest } from "../SearchRequest.ts"
import type { Query } from "./backend.ts"
import { type Token, tokenize } from "./regex/tokenize.ts"

/** Every matching line before the page is held in memory, since files are reported in no particular order. */
const deepestOffset = 20_000
/** A file's matching lines are counted this far past the page, which keeps most totals exact. */
const countedPastPage = 1000
/** A pattern travels as an argument, and Windows allows 32,767 characters for all of them. */
const longestPattern = 20_000
/** It selects no other lines, but hides where the match is, and makes a backtracking engine quadratic. */
const leadingWildcard = /^\.\*\??(?=[^*+?{])/

/** With `wholeMatch`, it matters what the pattern matches, and not only on which lines. */
export const makeQuery = Effect.fnUntraced(function* (
  request: Omit<GrepRequest, "path">,
  offset: number,
  limit: number,
  { wholeMatch } = { wholeMatch: false },
) {
  const { pattern, mode = "files_with_matches", multiline = false, word = false } = request
  const invalid = (problem: string) => new InvalidSearch({ field: "pattern", value: pattern, problem })
  if (pattern === "") return yield* invalid("It is empty. Use ^ to match every line.")
  if (pattern.length > longestPattern) return yield* invalid(`It is over ${longestPattern} characters. Shorten it.`)
  if (mode === "content" && offset > deepestOffset) {
    const problem = `Only the first ${deepestOffset} matching lines can be paged through. Narrow the search.`
    return yield* new InvalidSearch({ field: "offset", value: String(offset), problem })
  }

  const text = pattern.replaceAll("\r\n", "\n")
  const regex = request.literal ? text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&") : text
  const tokens = tokenize(multiline || word || wholeMatch ? regex : regex.replace(leadingWildcard, ""))
  if (text.includes("\0") || tokens.some(({ text, inClass }) => !inClass && /^\\(?:x00|0)$/.test(text))) {
    return yield* invalid("A file with a NUL byte is binary and is not searched. Leave the NUL out.")
  }
  if (!multiline && tokens.some(isLineFeed)) {
    return yield* invalid("It contains a line break, which no single line does. Set multiline.")
  }

  const keep = mode === "content" ? offset + limit : 0
  return {
    given: pattern,
    regex: tokens.map((token, index) => (multiline ? allowingCrlf(token, tokens[index + 1]) : token.text)).join(""),
    ignoreCase: request.ignoreCase ?? false,
    word,
    multiline,
    // Whoever asks for a CR is looking for line endings, and must be able to see them.
    crlf: !tokens.some(({ text, inClass }) => !inClass && /^(?:\r|\\r|\\x0[dD])$/.test(text)),
    mode,
    before: mode === "content" ? (request.before ?? 0) : 0,
    after: mode === "content" ? (request.after ?? 0) : 0,
    keep,
    countUpTo: { files_with_matches: 1, content: keep + countedPastPage, count: Infinity }[mode],
  } satisfies Query
})

const isLineFeed = ({ text, inClass }: Token) => !inClass && /^(?:\n|\\n|\\x0[aA])$/.test(text)

function allowingCrlf(token: Token, next: Token | undefined): string {
  if (isLineFeed(token)) return String.raw`(?:\r?\n)`
  // A repeated `\s` takes both characters as it is.
  const isLoneSpace = !token.inClass && token.text === "\\s" && !/^[*+]/.test(next?.text ?? "")
  return isLoneSpace ? String.raw`(?:\r\n|\s)` : token.text
}

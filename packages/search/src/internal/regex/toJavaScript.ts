/** Translates ripgrep's dialect to a JavaScript pattern that matches the same text, or fails. */
import * as Effect from "effect/Effect"
import { InvalidSearch, UnsupportedSearch } from "../../SearchError.ts"
import type { Query } from "../backend.ts"
import { character, characterClass, Untranslatable, word } from "./characters.ts"
import { opensClass, tokenize } from "./tokenize.ts"

export interface Pattern {
  readonly regex: RegExp
  /** The same for a piece of a line that goes on, where `$` never matches. */
  readonly withoutLineEnd: RegExp
}

const wordStart = `(?<!${word})(?=${word})`
const wordEnd = `(?<=${word})(?!${word})`
const boundaries = new Map([
  ["\\b", `(?:${wordStart}|${wordEnd})`],
  ["\\B", `(?!${wordStart}|${wordEnd})`],
  ["\\<", wordStart],
  ["\\>", wordEnd],
  ["\\b{start}", wordStart],
  ["\\b{end}", wordEnd],
  ["\\b{start-half}", `(?<!${word})`],
  ["\\b{end-half}", `(?!${word})`],
])

const quantifier = /^(?:[*+?]|\{\d.*)$/

export const toJavaScript = (query: Query): Effect.Effect<Pattern, InvalidSearch | UnsupportedSearch> =>
  Effect.try({
    try: () => ({ regex: translate(query, "$"), withoutLineEnd: translate(query, "(?!)") }),
    catch: (error) => {
      if (error instanceof Untranslatable) {
        return new UnsupportedSearch({ backend: "javascript", feature: `${error.message} in a pattern` })
      }
      const reason = String(error).split(": ").at(-1)?.toLowerCase()
      const problem = `It is not a valid regular expression (${reason}). Escape special characters, or set literal.`
      return new InvalidSearch({ field: "pattern", value: query.given, problem })
    },
  })

function translate(query: Query, textEnd: string): RegExp {
  const tokens = tokenize(query.regex).map(({ text }) => text)
  let at = 0
  const take = () => tokens[at++]
  let flags = new Set(`mu${query.ignoreCase ? "i" : ""}${query.multiline ? "s" : ""}`)
  const outerFlags: Array<Set<string>> = []
  /** Whether case is ignored, for each part to which that matters. JavaScript has one setting for all. */
  const caseModes = new Set<boolean>()

  function group(text: string): string {
    if (text === "(?>") throw new Untranslatable("an atomic group")
    if (text.startsWith("(?P=")) return `\\k<${text.slice(4, -1)}>`
    if (!text.endsWith(")")) outerFlags.push(flags)
    const [, on, off = "", ending] = /^\(\?([a-zA-Z]*)(?:-([a-zA-Z]+))?([:)])$/.exec(text) ?? []
    if (on === undefined) return text.replace("?P", "?")
    if (/[^imsxuUR]/.test(on + off)) throw new SyntaxError("unknown flag")
    flags = new Set([...flags, ...on.split("")].filter((flag) => !off.includes(flag)))
    if (!flags.has("u")) throw new Untranslatable("the flag (?-u)")
    return ending === ":" ? "(?:" : ""
  }

  function repetition(text: string): string {
    if (tokens[at] === "+") throw new Untranslatable(`the repetition ${text}+`)
    const marked = tokens[at] === "?"
    if (marked) at++
    return marked === flags.has("U") ? text : `${text}?`
  }

  function anchor(text: string): string | undefined {
    const perLine = query.multiline && flags.has("m")
    if (text === "^" && perLine) return String.raw`(?<![^\n])`
    if (text === "$" && perLine) return String.raw`(?=${query.crlf ? "\\r?" : ""}\n|$)`
    if (text === "^" || text === "\\A") return "^"
    if (text === "$" || text === "\\z") return textEnd
    return boundaries.get(text)
  }

  function part(text: string): string {
    if (flags.has("x") && text === "#") while (at < tokens.length && take() !== "\n");
    if (flags.has("x") && /^[\s#]$/.test(text)) return ""
    if (text.startsWith("(")) return group(text)
    if (text === ")") flags = outerFlags.pop() ?? flags
    if (text === ")" || text === "|" || /^\\(?:[1-9]$|k<)/.test(text)) return text
    if (quantifier.test(text)) return repetition(text)
    if (text === ".") return flags.has("s") ? String.raw`[\s\S]` : query.crlf ? String.raw`[^\r\n]` : String.raw`[^\n]`
    const position = anchor(text)
    if (position) return position
    if (
      opensClass(text) ||
      /^\\[pPxuU]/.test(text) ||
      (!text.startsWith("\\") && text.toLowerCase() !== text.toUpperCase())
    ) {
      caseModes.add(flags.has("i"))
    }
    // Node 20 repeats a negated class wrongly under the `v` flag, unless it is in a group.
    return opensClass(text) ? `(?:${characterClass(text, take)})` : character(text)
  }

  let source = ""
  for (let text; (text = take()) !== undefined;) source += part(text)
  if (caseModes.size > 1) throw new Untranslatable("ignoring case in only one part")
  const regex = new RegExp(source, caseModes.has(true) ? "giv" : "gv")
  return query.word ? new RegExp(`(?<!${word})(?:${source})(?!${word})`, regex.flags) : regex
}

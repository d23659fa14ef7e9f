/** Finds comments and strings: enough lexing to know where text is not code. */
import type { Language } from "./languages.ts"
import type { Span } from "../source/text.ts"

export interface Literal extends Span {
  readonly kind: "comment" | "string"
  /** Its margin is set by the line that opens it, as in a block scalar or a fenced block. */
  readonly hangs?: true | undefined
}

const patterns = new WeakMap<Language, RegExp>()
const escape = (marker: string) => marker.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")

function patternOf(language: Language): RegExp {
  // Where spaces separate words, `$#` and `http://` start no comment.
  const boundary = language.spacing === "optional" ? "" : "(?<!\\S)"
  const comments = [
    ...language.blockComments.map(([open, close]) => `${escape(open)}[^]*?(?:${escape(close)}|$)`),
    ...language.lineComments.map((marker) => `${boundary}${escape(marker)}[^\\n]*`),
  ]
  const strings = language.strings.map((form, index) =>
    form instanceof RegExp ? form.source : `(?<form${index}>${form.opens.source})`,
  )
  // An empty class matches nothing, like `(?!)`, but lets the engine skip ahead to where a literal can start.
  return new RegExp([`(${comments.join("|") || "[]"})`, ...strings].join("|"), "g")
}

/** The comments and strings of a text that starts in code, in order. */
export function* literalsOf(text: string, language: Language): Generator<Literal, void> {
  const pattern = patterns.get(language) ?? patternOf(language)
  patterns.set(language, pattern)
  for (let end = 0; ;) {
    pattern.lastIndex = end
    const match = pattern.exec(text)
    if (!match) return
    const form = language.strings.find((form, index) => "opens" in form && match.groups?.[`form${index}`] !== undefined)
    const scanned = form instanceof RegExp ? undefined : form
    end = match.index + match[0].length
    end = Math.max(end, scanned?.end(text, match.index, end) ?? end)
    yield { kind: match[1] === undefined ? "string" : "comment", start: match.index, end, hangs: scanned?.hangs }
  }
}

export const stringsOf = (text: string, language: Language): Array<string> =>
  [...literalsOf(text, language)]
    .filter(({ kind }) => kind === "string")
    .map(({ start, end }) => text.slice(start, end))

/** Whether what follows a text on its last line could be part of a comment. */
export function mayEndInComment(text: string, language: Language): boolean {
  // A type without line comments, such as HTML or Markdown, may hold a script that has them.
  const lastLine = text.slice(text.lastIndexOf("\n") + 1)
  if (language.lineComments.length === 0 && /(?:^|\s)(?:\/\/|#\s)/.test(lastLine)) return true
  return [...literalsOf(`${text} `, language)].some(({ kind, end }) => kind === "comment" && end > text.length)
}

/** A docstring opens a file, or follows the colon of a definition but not that of a key. Comments may come between. */
const opensDocstring = /(?:^|(?<!["']):[ \t]*(?:#.*)?\n|\n#.*\n)(?:[ \t]*(?:#.*)?\n)*[ \t]*[ru]?(?:"""|''')$/

/** Whether a string is a Python docstring, whose indentation follows the code around it. */
export function isDocstring(text: string, literal: Span, language: Language): boolean {
  const opening = text.slice(Math.max(0, literal.start - 200), literal.start + 3)
  return language.layout === "python" && opensDocstring.test(opening)
}

/** The text, without markers, of a line that is only a comment. Earlier lines are unknown, so `* p` is code. */
export function commentOf(line: string, language: Language): string | undefined {
  const text = line.trim()
  for (const [open, close] of language.blockComments) {
    if (!text.startsWith(open)) continue
    const end = text.indexOf(close, open.length)
    if (end < 0) return text.slice(open.length).trim()
    return end + close.length === text.length ? text.slice(open.length, end).trim() : undefined
  }
  const marker = language.lineComments.find((marker) => text.startsWith(marker))
  return marker === undefined ? undefined : text.slice(marker.length).trim()
}

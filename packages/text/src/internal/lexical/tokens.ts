/** Reduces text to the tokens that have meaning. Two texts with the same tokens differ only in layout. */
import { markJsxChildren } from "./jsx.ts"
import type { Language } from "./languages.ts"
import { closesBlock, isLayout, type Lexeme, standsForComma, stringKey } from "./layout.ts"
import { isDocstring, literalsOf } from "./literals.ts"
import { indentOf, type Span, wordCharacter } from "../source/text.ts"

export interface Token extends Span {
  /** The same however a formatter spells it. */
  readonly word: string
  /** What the whitespace before it means, if anything. */
  readonly separator: string
  /** False for a piece of a comment or a docstring. */
  readonly isCode: boolean
  /** Whether a semicolon or a comma may follow it. */
  readonly takesSeparator: boolean
}

const code = new RegExp(
  `(?:${wordCharacter}|\\$)+|\\\\\\n|\\.\\.[.=]?|\\?\\.|=>|->|<-|::|\\+\\+|--|[=!]==|(?:([*&|?<])\\1|[-+*/%&|^<>=!:])=?|\\S`,
  "gu",
)

const remark = new RegExp(`"""|'''|${wordCharacter}+|\\S`, "gu")
const substitution = /(?<!\\)\$\{([^{}`]*)\}/g

/** A line break after these ends the statement, whatever follows. */
const endsAtBreak = /^(?:return|throw|break|continue|yield)$/

/** `text` must start in code, at the margin. */
export function tokensOf(text: string, language: Language): Array<Token> {
  const lexemes = lexemesOf(text, language)
  const separatorOf = separators(text, language)
  const tokens: Array<Token> = []
  if (language.layout === "javascript") markJsxChildren(lexemes)
  for (const lexeme of lexemes) {
    const { kind, start, end } = lexeme
    const separator = lexeme.renderedGap ?? separatorOf(lexeme)
    if (kind === "text") {
      tokens.push({ word: lexeme.text, separator, isCode: true, takesSeparator: false, start, end })
      continue
    }
    if (isLayout(lexeme, language)) continue
    if (kind === "code" || (kind === "string" && !isDocstring(text, lexeme, language))) {
      const takesSeparator = !/^[([{:]$/.test(lexeme.text) && !closesBlock(lexeme)
      tokens.push({ word: wordOf(lexeme, language), separator, isCode: true, takesSeparator, start, end })
      continue
    }
    // Formatters re-indent comments and docstrings, so their words are tokens and their whitespace is layout.
    for (const { 0: piece, index } of lexeme.text.matchAll(remark)) {
      tokens.push({
        word: `${kind} ${piece.replace("'''", '"""')}`,
        separator: index === 0 ? separator : "",
        isCode: false,
        takesSeparator: false,
        start: start + index,
        end: start + index + piece.length,
      })
    }
  }
  return tokens
}

function wordOf(lexeme: Lexeme, language: Language): string {
  const { kind, text } = lexeme
  if (standsForComma(lexeme, language)) return ","
  if (kind === "code") return language.layout && /^\d/.test(text) ? text.toLowerCase() : text
  if (language.layout !== "javascript" || !text.startsWith("`")) return stringKey(lexeme, language)
  const wordsIn = (code: string) => tokensOf(`[${code}]`, language).map(({ word }) => word)
  return text.replace(substitution, (_, code: string) => `\${${wordsIn(code).join(" ")}}`)
}

/** Links each lexeme to its neighbours, leaving comments out, and to its brackets. */
function lexemesOf(text: string, language: Language): Array<Lexeme> {
  const lexemes: Array<Lexeme> = []
  const open: Array<Lexeme> = []
  let previous: Lexeme | undefined
  let passed = 0

  function add(kind: Lexeme["kind"], start: number, end: number) {
    const gap = text.slice(passed, start)
    const afterBreak = kind !== "comment" && /(?<!\\)\n/.test(text.slice(previous?.end ?? 0, start))
    const lexeme: Lexeme = {
      kind,
      start,
      end,
      text: text.slice(start, end),
      gap,
      afterBreak,
      previous,
      parent: open.at(-1),
    }
    lexemes.push(lexeme)
    passed = end
    if (kind === "comment") return
    if (previous) previous.next = lexeme
    previous = lexeme
    if (/^[([{]$/.test(lexeme.text)) open.push(lexeme)
    if (/^[)\]}]$/.test(lexeme.text)) lexeme.partner = open.pop()
    if (lexeme.partner) lexeme.partner.partner = lexeme
  }

  function addCode(from: number, to: number) {
    for (const { 0: found, index } of text.slice(from, to).matchAll(code)) {
      if (found !== "\\\n") add("code", from + index, from + index + found.length)
    }
  }

  let from = 0
  for (const { kind, start, end } of literalsOf(text, language)) {
    addCode(from, start)
    add(kind, start, end)
    from = end
  }
  addCode(from, text.length)
  return lexemes
}

/** A space selects a descendant or parts two values, but means nothing beside punctuation. `#{$a}` is a value. */
function spaceInStylesheet({ gap, text, previous }: Lexeme): string {
  const endsValue = previous?.text === "}" && /^[#@]$/.test(previous.partner?.previous?.text ?? "")
  const isIdle = /^[{};,)>]$/.test(text) || (/^[{};,(:>]$/.test(previous?.text ?? "") && !endsValue)
  return gap === "" || isIdle ? "" : " "
}

const inAttributes = /^(?:[\w"']|[-=:@#./]$|:=)/

/** What the whitespace before a lexeme means, if anything. To be called for each lexeme in turn. */
function separators(text: string, language: Language): (lexeme: Lexeme) => string {
  const { spacing, layout, nestsByIndentation, prose, wraps } = language
  const levels = [0]
  let inDirective = false
  let inTag = false

  function nesting({ gap }: Lexeme): string {
    const width = indentOf(gap.slice(gap.lastIndexOf("\n") + 1)).length
    const before = levels.length
    while (width < (levels.at(-1) ?? 0)) levels.pop()
    const closed = before - levels.length
    const opens = width > (levels.at(-1) ?? 0)
    if (opens) levels.push(width)
    return `\n${closed} ${opens} `
  }

  return (lexeme) => {
    const { gap, afterBreak, previous, parent } = lexeme
    if (spacing === "data") return gap
    if (wraps === "stylesheet") return spaceInStylesheet(lexeme)
    if (wraps === "tags") {
      const wasInTag = inTag
      inTag = inTag ? inAttributes.test(lexeme.text) : previous?.text === "<" && gap === "" && /^\w/.test(lexeme.text)
      if (wasInTag && /^[/>]$/.test(lexeme.text)) return ""
      if (wasInTag && inTag) return gap === "" ? "" : " "
    }
    if (spacing === "separates") {
      const isWrapped =
        prose && !/\n\s*\n/.test(gap) && !/^(?:[-*+#>|]|\d+[.)])/.test(text.slice(lexeme.start, lexeme.start + 4))
      if (!afterBreak || isWrapped) return gap === "" ? "" : " "
      return nestsByIndentation ? nesting(lexeme) : "\n"
    }
    if (nestsByIndentation) return afterBreak && !parent ? nesting(lexeme) : ""
    if (layout === "javascript" || layout === "go") {
      const statement = previous?.text === ";" ? previous.previous : afterBreak ? previous : undefined
      return endsAtBreak.test(statement?.text ?? "") && lexeme.text !== "}" && lexeme.kind !== "comment" ? "\n" : ""
    }
    if (!afterBreak || layout) return ""
    // A line break ends a preprocessor directive.
    const endsDirective = inDirective
    inDirective = lexeme.text === "#"
    return endsDirective ? "\n" : ""
  }
}

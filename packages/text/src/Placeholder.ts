/** Finds comments such as "rest unchanged" that a model wrote instead of the code that it was to keep. @unstable */
import * as Diff from "./Diff.ts"
import { type Language, languageOf } from "./internal/lexical/languages.ts"
import { commentOf } from "./internal/lexical/literals.ts"
import { readsAsPlaceholder } from "./internal/placeholderWords.ts"
import { Source } from "./internal/source/source.ts"

/** A placeholder, on its line of the new text, from 1. */
export interface Placeholder {
  readonly line: number
  readonly text: string
}

/** A placeholder is often written in a syntax that the file does not have, as `//` in JSON or Python. */
const anyComment = /^(?:\/\/+|#+|--|;+|%+|\{?\/\*+|<!--|\(\*|\{[#-]|(?:REM|') )(.*?)(?:\*\/\}?|-->|\*\)|[#-]\})?$/i
const bracketed = /^(?:\.\.\.|…|[[(<].*[\])>]$)/
const longestLine = 200

/** The words of a line that could stand in for code: a comment, or a remark behind an ellipsis or in brackets. */
function remarkOf(line: string, language: Language): string | undefined {
  const text = line.trim()
  if (text.length > longestLine) return undefined
  // Words with a space between them tell a remark from `...rest`, `[a, b]` or a tag.
  const isAside = bracketed.test(text) && /[a-z] [a-z]/i.test(text) && !/["`]/.test(text)
  return comment(text.replace(/^(?:pass|\.\.\.) +(?=#)/, ""), language) ?? (isAside ? text : undefined)
}

function comment(text: string, language: Language): string | undefined {
  // In prose, "#" starts a heading.
  if (language.prose && text.startsWith("#")) return undefined
  return commentOf(text, language) ?? anyComment.exec(text)?.[1]
}

/** The remark on a line of a diff, if it is added and reads as a placeholder. */
function suspectRemark(line: string, language: Language): string | undefined {
  const remark = line.startsWith("+") ? remarkOf(line.slice(1), language) : undefined
  return remark !== undefined && readsAsPlaceholder(remark) ? remark : undefined
}

/** The lines that a hunk adds and that read as placeholders. */
function suspectsIn({ lines, newStart }: Diff.Hunk, language: Language): Placeholder[] {
  const standing = lines.filter((line) => line.startsWith(" ") || line.startsWith("+"))
  const isComment = (at: number) => comment(standing[at]?.slice(1).trim() ?? "", language) !== undefined
  return standing.flatMap((line, at) => {
    const remark = suspectRemark(line, language)
    if (remark === undefined) return []
    // Examples in documentation are full of bare ellipses.
    const isInExample = !/[a-z]/i.test(remark) && (language.prose || isComment(at - 1) || isComment(at + 1))
    return isInExample ? [] : [{ line: newStart + at, text: line.slice(1).trim() }]
  })
}

/**
 * The placeholders that a change from `before` to `after` adds where it removes code. Both texts are LF. A caller that
 * has their `diff` saves comparing them again, unless it adds something suspect.
 */
export function find(path: string, before: string, after: string, diff?: ReadonlyArray<Diff.Hunk>): Placeholder[] {
  if (before === "") return []
  const language = languageOf(path)
  if (diff?.every(({ lines }) => lines.every((line) => suspectRemark(line, language) === undefined))) return []
  // One line of context joins changes that only a blank line or a brace holds apart.
  const hunks = Diff.hunks(before, after, { context: 1 })
  let balance: Map<string, number> | undefined
  const gain = (text: string) => (balance ??= balanceOf(hunks)).get(text) ?? 0
  const isLostCode = (text: string) => text !== "" && comment(text, language) === undefined && gain(text) < 0
  const source = new Source(after, language)
  return hunks.flatMap((hunk) => {
    const suspects = suspectsIn(hunk, language).filter(
      ({ line, text }) => gain(text) > 0 && !isSketch(source, line - 1),
    )
    const losesCode = () => hunk.lines.some((line) => line.startsWith("-") && isLostCode(line.slice(1).trim()))
    return suspects.length > 0 && losesCode() ? suspects : []
  })
}

/** Whether a line lies in a code block of a document, where an example may leave out what it likes. */
function isSketch(source: Source, line: number): boolean {
  if (!source.language.prose) return false
  return (
    source.literalAt(source.span(line).start)?.kind === "string" ||
    /^(?: {4}|\t)\s*(?:\/[/*]|--)/.test(source.line(line))
  )
}

/** How many more times each line is added than removed. One that was only moved or re-indented comes to nothing. */
function balanceOf(hunks: ReadonlyArray<Diff.Hunk>): Map<string, number> {
  const balance = new Map<string, number>()
  for (const line of hunks.flatMap(({ lines }) => lines)) {
    const text = line.slice(1).trim()
    if (/^[+-]/.test(line)) balance.set(text, (balance.get(text) ?? 0) + (line.startsWith("+") ? 1 : -1))
  }
  return balance
}

/** Finds comments such as "rest unchanged" that a model wrote instead of the code that it was to keep. */
import * as Diff from "./Diff.ts"
import { readsAsPlaceholder } from "./internal/placeholderWords.ts"
import { commentOf, type Language, languageOf } from "./Language.ts"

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

/** The placeholders that a change from `before` to `after` adds where it removes code. Both texts are LF. */
export function find(path: string, before: string, after: string): Placeholder[] {
  if (before === "") return []
  const language = languageOf(path)
  const isCode = (line: string) => line.trim() !== "" && comment(line.trim(), language) === undefined
  const found: Placeholder[] = []
  // One line of context joins changes that only a blank line or a brace holds apart.
  const hunks = Diff.hunks(before, after, { context: 1 })
  let moved: Map<string, number> | undefined
  for (const { lines, newStart } of hunks) {
    let line = newStart - 1
    const suspects: Placeholder[] = []
    for (const each of lines) {
      if (each.startsWith(" ") || each.startsWith("+")) line++
      const remark = each.startsWith("+") ? remarkOf(each.slice(1), language) : undefined
      if (remark !== undefined && readsAsPlaceholder(remark)) suspects.push({ line, text: each.slice(1).trim() })
    }
    if (suspects.length === 0) continue
    const balance = (moved ??= balanceOf(hunks))
    const losesCode = lines.some(
      (each) => each.startsWith("-") && isCode(each.slice(1)) && (balance.get(each.slice(1).trim()) ?? 0) < 0,
    )
    for (const suspect of suspects) if (losesCode && (balance.get(suspect.text) ?? 0) > 0) found.push(suspect)
  }
  return found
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

/** What a file's type says about its text: what is a comment or a string, and which whitespace has meaning. */
import { byExtension, byName, type Language, unknown } from "./internal/edit/languages.ts"

export type { Language }

/** The language of a file, by its name. An unknown type has no comments, and its indentation counts as syntax. */
export function languageOf(path: string): Language {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase()
  const parts = name.split(".")
  const extension = parts.length > 1 ? parts.at(-1) : undefined
  return byName.get(name) ?? byExtension.get(extension ?? "") ?? byName.get(parts[0] ?? "") ?? unknown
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

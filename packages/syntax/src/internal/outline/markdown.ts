/** The headings of Markdown. A section runs to the next heading of its level or above. */
import type { Found, Outliner } from "./definition.ts"

interface Heading {
  readonly level: number
  readonly name: string
  readonly start: number
}

/** What ends the fenced code, comment or front matter that a line opens. */
function closerOf(line: string, isFirst: boolean): RegExp | undefined {
  const fence = /^\s*(?:(?:[-*+]|\d+\.) +)?(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1]
  if (fence) return new RegExp(`^\\s*${fence}+\\s*$`)
  if (isFirst && /^(?:---|\+\+\+)\s*$/.test(line)) return /^(?:---|\+\+\+|\.\.\.)\s*$/
  return /^ {0,3}<!--(?!.*-->)/.test(line) ? /-->/ : undefined
}

function* headingsOf(text: string): Generator<Heading> {
  let closer: RegExp | undefined
  let paragraph: number | "other" | undefined
  let start = 0
  for (const line of text.split("\n")) {
    const marks = /^ {0,3}(#{1,6})[ \t]/.exec(line)
    const before = paragraph
    paragraph = undefined
    if (closer) closer = closer.test(line) ? undefined : closer
    else if (marks) {
      const name = line.slice(marks[0].length).trim()
      yield { level: marks[1]?.length ?? 1, name: name.replace(/\s#+$/, "").trimEnd(), start }
    } else if (typeof before === "number" && /^ {0,3}(?:=+|-+)\s*$/.test(line)) {
      yield {
        level: line.includes("=") ? 1 : 2,
        name: text.slice(before, start).trim().replace(/\s+/g, " "),
        start: before,
      }
    } else {
      closer = closerOf(line, start === 0)
      const isOther = /^(?: {4}|\t| {0,3}(?:[>|<]|[-*+] |\d+[.)] ))/.test(line)
      if (!closer && /[^\s*_-]/.test(line)) paragraph = before ?? (isOther ? "other" : start)
    }
    start += line.length + 1
  }
}

export const outline: Outliner = (text) => {
  // Where the next heading of each level or above starts.
  const ends = Array.from({ length: 7 }, () => text.length)
  const found = [...headingsOf(text)].toReversed().map(({ level, name, start }): Found => {
    const end = ends[level] ?? text.length
    ends.fill(start, level)
    return { kind: "section", name, nameAt: start, start, end, head: `${"#".repeat(level)} ${name}` }
  })
  return { found: found.filter(({ name }) => name !== ""), comments: [] }
}

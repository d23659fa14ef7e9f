/** How far an anchor reaches: over the block or the section that its line opens. Lines count from 0. */
import type { Source } from "../../source/source.ts"
import { indentOf, isBlank } from "../../source/text.ts"

const linesSearched = 2000

/** What goes on with a heading at the heading's own depth. */
const continuesHeading = /^\s*(?:[){]|where\b|\][^\s,;])/
/** Directives and labels, which stand at the margin of a block in braces. */
const ignoresDepth = /^\s*(?:#|\w+:\s*$)/
const closesBlock = /^\s*(?:[}\]]|<\/|(?:end|fi|done|esac)\b)/

/** What lines of one kind start with: a sign, or else a first word such as `"id` or `def`. */
const stemOf = (line: string) => /^\s*(?:[^\w\s"']+\s?|["']?\w*)/.exec(line)?.[0]

export function blocksIn(source: Source) {
  const { language } = source
  const known = new Map<number, number | undefined>()
  const isInLiteral = (line: number) => source.literalAt(source.span(line).start - 1) !== undefined

  function firstBelow(anchor: number, ends: (text: string, line: number) => boolean): number {
    let line = anchor + 1
    while (line < source.starts.length && !ends(source.line(line), line)) line++
    return line
  }

  function measure(anchor: number): number | undefined {
    const heading = source.line(anchor)
    const level = language.prose ? /^(#+) /.exec(heading)?.[1] : undefined
    if (level !== undefined) {
      const nextHeading = new RegExp(`^#{1,${level.length}} `)
      return firstBelow(anchor, (text, line) => nextHeading.test(text) && !isInLiteral(line))
    }
    const table =
      !language.prose && !language.lineComments.includes("//") ? /^\[+([^[\]]+)\]+\s*$/.exec(heading)?.[1] : undefined
    if (table !== undefined) return firstBelow(anchor, (text) => text.startsWith("[") && !text.includes(`[${table}.`))

    const depth = indentOf(heading).length
    const isDeeper = (text: string) => !isBlank(text) && indentOf(text).length > depth
    const isAside = (text: string, line: number) =>
      isBlank(text) ||
      continuesHeading.test(text) ||
      (!language.nestsByIndentation && ignoresDepth.test(text)) ||
      source.literalAt(source.span(line).start + indentOf(text).length)?.kind === "comment" ||
      isInLiteral(line)
    const end = firstBelow(anchor, (text, line) => !isDeeper(text) && !isAside(text, line))
    if (firstBelow(anchor, (text, line) => line >= end || isDeeper(text)) >= end) return undefined
    return closesBlock.test(source.line(end)) ? end + 1 : end
  }

  /** The line after what an anchor opens, if it opens anything. */
  function endOf(anchor: number): number | undefined {
    if (!known.has(anchor)) known.set(anchor, measure(anchor))
    return known.get(anchor)
  }

  /** Where an anchor's reach ends, if above `line`. One that opens nothing reaches to the next line of its kind. */
  function endAbove(anchor: number, line: number): number | undefined {
    const stem = stemOf(source.line(anchor))
    const isPast = (next: number) => next > Math.min(line, anchor + linesSearched)
    const end = endOf(anchor) ?? firstBelow(anchor, (text, next) => isPast(next) || stemOf(text) === stem)
    return end <= line && (endOf(anchor) !== undefined || !isPast(end)) ? end : undefined
  }

  return { endOf, endAbove }
}

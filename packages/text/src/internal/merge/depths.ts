/** Works out, for one match, how deep each new line belongs. */
import type { Change } from "../source/change.ts"
import { type Depth, type Translate, translation, unitsOf } from "./indentation.ts"
import type { Counterpart, Site } from "./site.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank } from "../source/text.ts"

export interface Depths {
  /** Whether the quote nests as the file does: one shift and scale explains all its lines. */
  readonly regular: boolean
  /** The indentation for line `index` of the new text, which takes the place of the quote's lines `from` to `to`. */
  of(index: number, from: number, to: number): string | undefined
}

const depthOf = ({ quoted, actual }: Counterpart): Depth => ({ quoted: indentOf(quoted), actual: indentOf(actual) })
const isExact = ({ quoted, actual }: Depth) => quoted === actual
const opensBlock = (line: string) => /[:{([=>\\&|+]\s*$|^\s*(?:[-*] |(?:if|else|for|while|do)\b)/.test(line)
const isComplete = (line: string) => /[;)\]"'\d]\s*$/.test(line) && !/\b(?:def|function)\b/.test(line)

export function depthsAt(source: Source, change: Change, site: Site): Depths {
  const { before, after } = change
  const lines = change.filled
    .flatMap((index) => site.counterparts.get(index) ?? [])
    .filter(({ start }) => source.startsLine(start))
  const opening = lines[0]?.index === 0 ? lines[0] : undefined
  const newIndent = (index: number) => indentOf(after[index] ?? "")
  const all = lines.map(depthOf)

  const later = opening && afterLostIndentation(source, change, opening, all)
  const units = unitsOf(later ? [before.slice(0, 1), after.slice(0, 1)] : [before, after], source, site.start)
  const translate = later ?? (all.length > 0 ? translation(all, units) : (indent: string) => indent)

  // Unless the quote shows that it has one for the other, tabs and spaces are not exchanged where they differ.
  const isLiteral = (indent: string) =>
    source.language.tabsAreSyntax === true &&
    (all.every(isExact) ||
      (indent.includes("\t") && !all.some(({ quoted, actual }) => (quoted + actual).includes("\t"))))
  const isUnclear = opening !== undefined && hidesDepth(change, all, later)

  return {
    regular: translate !== undefined,
    of(index, from, to) {
      const indent = newIndent(index)
      if ((index === 0 && !source.startsLine(site.start)) || isLiteral(indent)) return indent
      if (index === 0 && later) return translation(all.slice(0, 1), units)?.(indent)
      if (isUnclear) return undefined
      return translate ? translate(indent) : likeNeighbours(lines, indent, from, to)
    },
  }
}

/** If the first line alone lost indentation, as a trimmed quote's does: the translation for the other lines. */
function afterLostIndentation(
  source: Source,
  change: Change,
  opening: Counterpart,
  [first, ...rest]: ReadonlyArray<Depth>,
): Translate | undefined {
  if (!first?.actual.startsWith(first.quoted)) return undefined
  const second = rest[0]
  if (!second) return continuesAtFileDepth(change, first) ? (indent) => indent : undefined

  const units = unitsOf([change.before.slice(1), change.after.slice(1)], source, opening.start)
  const translate = translation(rest, units)
  const shifted = ({ quoted, actual }: Depth) => actual === first.actual.slice(first.quoted.length) + quoted
  if (!translate || rest.every(shifted) || translate(first.quoted) === first.actual) return undefined

  const step = (side: keyof Depth) => Math.sign(second[side].length - first[side].length)
  if (rest.every(isExact)) {
    // At another scale, the later lines can have the file's depth by chance.
    const isScaled =
      units.request !== units.file && Math.abs(second.quoted.length - first.quoted.length) === units.request
    if (isScaled && translation([first, ...rest], units)) return undefined
    const mayMislead = source.language.nestsByIndentation && first.quoted !== ""
    return mayMislead && step("quoted") !== step("actual") ? undefined : translate
  }
  // Unless the first line sticks out, the quote shows a nesting of its own, which is not the file's.
  const sticksOut = first.quoted === "" && rest.every(({ quoted }) => quoted !== "")
  const losesBlock = /:\s*$/.test(opening.quoted) && step("actual") <= 0
  return sticksOut && !losesBlock ? translate : undefined
}

/** With one line quoted, only the new text can show whether its later lines are at the file's depth already. */
function continuesAtFileDepth({ after }: Change, { quoted, actual }: Depth): boolean {
  const [first = "", second] = after.filter((line) => !isBlank(line))
  if (second === undefined || indentOf(first) !== quoted || quoted === actual) return false
  const indent = indentOf(second)
  if (!opensBlock(first)) return indent === actual && /^\s*[^\s.?:&|+]/.test(second)
  return indent.startsWith(actual) && indent !== actual && (indent.length - quoted.length > 4 || /\t\t/.test(indent))
}

/** After a first line that lost indentation, whether the new text's second line has no depth that makes sense. */
function hidesDepth({ after }: Change, [first, ...rest]: ReadonlyArray<Depth>, later: Translate | undefined): boolean {
  const [head = "", second] = after.filter((line) => !isBlank(line))
  if (!first || second === undefined || isExact(first) || indentOf(head) !== first.quoted) return false
  const indent = indentOf(second)
  if (indent.length <= first.quoted.length) return false
  // The block that the first line opens would be empty.
  if (later) return first.quoted !== "" && /[:{]\s*$/.test(head) && (later(indent) ?? "").length <= first.actual.length
  // A statement would be indented below one that is complete.
  return first.quoted === "" && rest.length === 0 && !opensBlock(head) && isComplete(head) && /^\s*\w/.test(second)
}

/** Where the quote's indentation follows no rule, a new line can only join lines that it is level with. */
function likeNeighbours(lines: ReadonlyArray<Counterpart>, indent: string, from: number, to: number) {
  const replaced = lines.filter(({ index }) => index >= from && index < to)
  const adjacent = [lines.findLast(({ index }) => index < from), lines.find(({ index }) => index >= to)]
  for (const group of [replaced, adjacent, lines]) {
    const level = group.flatMap((line) => (line && indentOf(line.quoted) === indent ? indentOf(line.actual) : []))
    if (level.length > 0) return new Set(level).size === 1 ? level[0] : undefined
  }
  return undefined
}

/** A quote often starts after some of its first line's indentation. Its later lines then show no shift, or another. */
import type { Source } from "../source/source.ts"
import { indentOf, isBlank } from "../source/text.ts"
import { type Depth, isExact, type Translate, translation, unitsOf } from "./indentation.ts"
import { closesBlock, enclosing, isComplete, opensBlock } from "./nesting.ts"
import type { Counterpart } from "./site.ts"

/** The old and the new text, with the content of their literals blanked. */
export interface Texts {
  readonly before: ReadonlyArray<string>
  readonly after: ReadonlyArray<string>
}

const filled = (lines: ReadonlyArray<string>) => lines.filter((line) => !isBlank(line))

/** If the first line alone lost indentation: the translation for the other lines. */
export function afterLostIndentation(
  source: Source,
  texts: Texts,
  opening: Counterpart,
  [first, ...rest]: ReadonlyArray<Depth>,
): Translate | undefined {
  if (!first?.actual.startsWith(first.quoted)) return undefined
  const second = rest[0]
  if (!second) return continuesAtFileDepth(texts, first) ? (indent) => indent : undefined

  const units = unitsOf([texts.before.slice(1), texts.after.slice(1)], source, opening.start)
  const translate = translation(rest, units)
  const shifted = ({ quoted, actual }: Depth) => actual === first.actual.slice(first.quoted.length) + quoted
  if (!translate || rest.every(shifted) || translate(first.quoted) === first.actual) return undefined

  // Closers and directives at the margin have no indentation to lose, so the whole quote may have been shifted.
  const [[, ...others], [, next = ""]] = [filled(texts.before), filled(texts.after)]
  const staysAtMargin = (line: string) => indentOf(line) === "" && (closesBlock(line) || line.startsWith("#"))
  const mayBeShifted =
    !source.literalAt(opening.start) && indentOf(next) === "" && rest.every(isExact) && others.every(staysAtMargin)
  if (mayBeShifted && !source.language.nestsByIndentation) return undefined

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
function continuesAtFileDepth({ after }: Texts, { quoted, actual }: Depth): boolean {
  const [first = "", second] = filled(after)
  if (second === undefined || indentOf(first) !== quoted || quoted === actual) return false
  const indent = indentOf(second)
  if (!opensBlock(first)) return indent === actual && /^\s*[^\s.?:&|+]/.test(second)
  return indent.startsWith(actual) && indent !== actual && (indent.length - quoted.length > 4 || /\t\t/.test(indent))
}

/** After a first line that lost indentation, whether the later lines of the new text have no depth, or two. */
export function hidesDepth(
  source: Source,
  { after }: Texts,
  opening: Counterpart,
  [first, ...rest]: ReadonlyArray<Depth>,
  later: Translate | undefined,
): boolean {
  const [head = "", second] = filled(after)
  if (!first || second === undefined || first.quoted === first.actual || indentOf(head) !== first.quoted) return false
  const isAlone = rest.length === 0 && !later
  if (isAlone && first.actual.startsWith(first.quoted) && fitsAsSent(source, after, opening)) return true
  const indent = indentOf(second)
  if (indent.length <= first.quoted.length) return false
  // The block that the first line opens would be empty.
  if (later) return first.quoted !== "" && /[:{]\s*$/.test(head) && (later(indent) ?? "").length <= first.actual.length
  // A statement would be indented below one that is complete.
  return first.quoted === "" && isAlone && isComplete(head) && /^\s*\w/.test(second)
}

const leadingWord = (line: string) => /\w+|\S/.exec(line)?.[0]

/** Whether a later line, left as it was sent, would end or follow a block around the quoted line, and reads so. */
function fitsAsSent(source: Source, after: ReadonlyArray<string>, opening: Counterpart): boolean {
  const depth = indentOf(opening.quoted).length
  let heads: ReadonlyArray<string> | undefined
  let previous = after[0] ?? ""
  return after.some((line, index) => {
    if (index === 0 || isBlank(line)) return false
    const [indent, above] = [indentOf(line), previous]
    previous = line
    if (indent.length > depth) return false
    const closesNothing = closesBlock(line) && indentOf(above) === indent && !opensBlock(above) && /\w/.test(above)
    const leavesBlock = source.language.nestsByIndentation && indent.length < depth
    const defines = /^\s*(?:@|(?:async|def|class)\b)/.test(line)
    if (!closesNothing && !leavesBlock && !defines && !isBlank(after[index - 1] ?? "")) return false
    heads ??= enclosing(source, opening.start).map((head) => source.line(head))
    const head = heads.find((head) => indentOf(head) === indent)
    if (head === undefined) return false
    // A new definition beside a quoted one is its sibling.
    const followsHead = defines
      ? !/^\s*(?:@|(?:async|def|class)\b)/.test(opening.quoted)
      : leadingWord(head) === leadingWord(line)
    return closesNothing || leavesBlock || followsHead
  })
}

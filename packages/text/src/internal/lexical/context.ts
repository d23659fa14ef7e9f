/** Reads lines as if they stood at a place in a file, and tells what each of them starts in. */
import type { Source } from "../source/source.ts"
import { countWhile, type Span } from "../source/text.ts"
import { isDocstring, literalsOf } from "./literals.ts"

/** A string that spans lines, so that the indentation of its later lines is content. */
export interface Content {
  /** The line that opens it, or -1 if it is open before the first. */
  readonly opener: number
  /** Its margin is set by the line that opens it. */
  readonly hangs: boolean
  /** Whether it runs on below the last line. */
  readonly runsOn: boolean
  readonly text: string
}

export interface Context {
  readonly content: Content | undefined
  /** Whether the line starts in a comment or a docstring, whose indentation follows the code. */
  readonly inRemark: boolean
  /** The innermost bracket that is open where the line starts, if it was opened nearby. */
  readonly bracket: string | undefined
  /** The line with each character of a comment turned into a space, and each of a string into `inString`. */
  readonly code: string
}

export const inString = "\0"

const reach = 400

/**
 * The contexts of `lines`, were they to take the place of `span`. However deep line `outside` is, it and those after
 * it lie outside a block scalar above.
 */
export function contextsAt(source: Source, span: Span, lines: ReadonlyArray<string>, outside = -1): Array<Context> {
  const lead = leadTo(source, span.start)
  const rest = source.text.slice(span.end, Math.min(span.end + reach, source.span(source.lineAt(span.end)).end))
  const padded = lines.map((line, index) => (index === outside ? `.\n${line}` : line))
  // Only a literal that is not closed takes in the last line.
  const text = `${lead}${padded.join("\n")}${rest}\n.`
  let offset = lead.length
  const starts = padded.map((line, index) => (offset += line.length + 1) - (lines[index] ?? "").length - 1)

  const literals = [...literalsOf(text, source.language)]
  const masks = literals.map(
    ({ kind, start, end }, index) =>
      text.slice(literals[index - 1]?.end ?? 0, start) + (kind === "string" ? inString : " ").repeat(end - start),
  )
  const code = masks.join("") + text.slice(literals.at(-1)?.end ?? 0)

  const contents = new Map<number, Content | undefined>()
  const brackets: Array<string> = []
  return starts.map((start, line) => {
    for (const [sign] of code.slice(starts[line - 1] ?? 0, start).matchAll(/[()[\]{}]/g)) {
      if ("([{".includes(sign)) brackets.push(sign)
      else brackets.pop()
    }
    const index = countWhile(literals, ({ end }) => end <= start)
    const next = literals[index]
    const literal = next && next.start < start ? next : undefined
    if (literal?.kind === "string" && !contents.has(index)) {
      const content = {
        opener: countWhile(starts, (other) => other <= literal.start) - 1,
        hangs: literal.hangs === true,
        runsOn: literal.end === text.length,
        text: text.slice(literal.start, literal.end),
      }
      contents.set(index, brackets.length === 0 && isDocstring(text, literal, source.language) ? undefined : content)
    }
    const content = literal && contents.get(index)
    return {
      content,
      inRemark: literal !== undefined && !content,
      bracket: brackets.at(-1),
      code: code.slice(start, start + (lines[line]?.length ?? 0)),
    }
  })
}

/** Enough of the text before `offset` to read on from there. It starts in code, and its length is bounded. */
function leadTo(source: Source, offset: number): string {
  const { text } = source
  const lineStart = (at: number) => Math.max(source.span(source.lineAt(Math.max(0, at))).start, at - reach)
  const opening = Math.min(offset, source.literalAt(offset - 1)?.start ?? offset)
  const near = lineStart(opening - reach)
  const start = Math.min(opening, Math.max(near, source.literalAt(near - 1)?.end ?? 0))
  // Only the very start of a file opens front matter.
  const prefix = start > 0 ? "\n" : ""
  if (offset - opening < 10 * reach) return prefix + text.slice(start, offset)
  return `${prefix}${text.slice(start, lineStart(opening + reach))}\n${text.slice(lineStart(offset - reach), offset)}`
}

/**
 * Re-indents lines for another place by the rules of an edit: code takes the place's depth and style, literals stay.
 * @unstable
 */
import { type Context, contextsAt } from "./internal/lexical/context.ts"
import { languageOf } from "./internal/lexical/languages.ts"
import { holdAsSent, substitution, type Treatment } from "./internal/merge/content.ts"
import { depthsOf, nestAsSent } from "./internal/merge/depths.ts"
import { isStatement } from "./internal/merge/evidence.ts"
import { translation, type Units, unitsOf, widthOf } from "./internal/merge/indentation.ts"
import { Source } from "./internal/source/source.ts"
import { indentOf, isBlank } from "./internal/source/text.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"

/** Whole lines of an LF text, from the start of the first to the end of the last, with or without its line break. */
export interface Block {
  readonly path: string
  readonly text: string
  readonly start: number
  readonly end: number
}

/** The start of a line of an LF text, and the indentation that a block's outermost lines are to have there. */
export interface Destination {
  readonly path: string
  readonly text: string
  readonly offset: number
  readonly indent: string
}

const cutsLiteral = "The lines start or end inside a multi-line string, so they cannot be re-indented."
const altersMeaning = "The lines cannot be re-indented for that place without changing a string or how they nest."

const stepOf = (unit: Units["file"]) => (unit === "tab" ? "\t" : " ".repeat(unit ?? 0))

/** The text of a block as it should stand at its destination, or why that cannot be told. */
export function reindent(block: Block, to: Destination): Outcome<string, string> {
  const [source, target] = [new Source(block.text, languageOf(block.path)), new Source(to.text, languageOf(to.path))]
  const lines = source.slice(block).split("\n")
  const read = contextsAt(source, block, lines).map((context, index) => ({ index, sent: lines[index] ?? "", context }))
  const filled = read.filter(({ sent }) => !isBlank(sent))
  const statements = filled.filter(({ context }) => isStatement(context, source.language))
  const indents = (statements.length > 0 ? statements : filled).map(({ sent }) => indentOf(sent))
  const margin = indents.reduce((a, b) => (widthOf(b, 8) < widthOf(a, 8) ? b : a), indents[0] ?? to.indent)
  // Each outermost line takes the place of one that stands where the block is to go.
  const rows = read.map((row) => ({
    ...row,
    replaced: indentOf(row.sent) === margin ? [{ quoted: row.sent, actual: to.indent }] : [],
  }))

  const code = statements.map(({ sent }) => sent)
  const units = { ...unitsOf([code], target, to.offset), request: unitsOf([code], source, block.start).file }
  const depths = [{ quoted: margin, actual: to.indent }]
  if (units.request && units.file && units.request !== units.file) {
    depths.push({ quoted: margin + stepOf(units.request), actual: to.indent + stepOf(units.file) })
  } else if (margin === to.indent) return succeed(lines.join("\n"))
  const isCut = (offset: number) => {
    const literal = source.literalAt(offset)
    return literal?.kind === "string" && literal.start < offset
  }
  if (isCut(block.start) || isCut(block.end)) return fail(cutsLiteral)

  const site = { start: to.offset, end: to.offset }
  const evidence = { depths, units, translate: translation(depths, units) ?? translation(depths.slice(0, 1), units) }
  const placed = depthsOf(target, site, rows, evidence)
  if (!placed) return fail(altersMeaning)

  const treatments = new Map<NonNullable<Context["content"]>, Treatment>()
  const written = rows.flatMap((row) => {
    const { sent, context } = row
    const { content } = context
    const opener = rows[content?.opener ?? -1]
    if (content && opener && !treatments.has(content)) {
      const quoted = indentOf(opener.sent)
      const shift = { quoted, actual: (content.hangs ? placed.get(opener) : undefined) ?? quoted }
      treatments.set(content, { isNew: true, translate: substitution(shift) })
    }
    if (isBlank(sent)) return [sent]
    const indent = content ? treatments.get(content)?.translate(indentOf(sent)) : placed.get(row)
    return indent === undefined ? [] : [indent + sent.trimStart()]
  })
  const isSound =
    written.length === rows.length &&
    holdAsSent(rows, contextsAt(target, site, written), treatments) &&
    nestAsSent(target.language, rows, written, evidence)
  return isSound ? succeed(written.join("\n")) : fail(altersMeaning)
}

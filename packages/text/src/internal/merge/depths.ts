/** Works out how deep each new line of code belongs: level with its siblings, and below its parent as it was sent. */
import type { Language } from "../lexical/languages.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, type Span } from "../source/text.ts"
import { type Evidence, isAside, isStatement, isStrict } from "./evidence.ts"
import { type Depth, isExact, translation } from "./indentation.ts"
import { closesBlock, enclosing, isComplete, levelsOf, opensBlock, shapeOf } from "./nesting.ts"
import type { Read } from "./read.ts"
import { inMakefile } from "./recipes.ts"
import type { Row } from "./rows.ts"

/** A level that is open, with the line that stands at it. */
interface Open extends Depth {
  readonly column: number
  readonly row: Read<Row>
}

/** The file's indentation for a row that repeats a quoted line's. */
const ownIndent = ({ sent, counterpart }: Row) =>
  counterpart && indentOf(sent) === indentOf(counterpart.quoted) ? indentOf(counterpart.actual) : undefined

/** The indentation of each row of code that was sent and is not blank. Nothing, if one cannot be derived. */
export function depthsOf(
  source: Source,
  site: Span,
  rows: ReadonlyArray<Read<Row>>,
  evidence: Evidence,
): Map<Row, string> | undefined {
  const { language } = source
  const code = rows.filter(({ index, sent, context }) => index !== undefined && !isBlank(sent) && !context.content)
  const nested = code.filter(({ index }) => !(index === 0 && evidence.first))
  const siblings = siblingsBelow(source, site, nested)
  const isAsSent = evidence.depths.every(isExact)
  const depths = new Map<Row, string>()
  const directives = new Map<string, string>()
  const open: Array<Open> = []

  for (const [at, row] of code.entries()) {
    const { sent, context } = row
    const first = row.index === 0 ? evidence.first : undefined
    const levels = levelsOf(sent, language)
    const [{ column, indent }] = levels
    const [above, previous] = [open.at(-1), code[at - 1]]
    const takesPart = !first && !isAside(context, language)
    if (takesPart) while ((open.at(-1)?.column ?? -1) > column) open.pop()

    const isDirective = !language.prose && /^\s*#/.test(context.code)
    let depth = ownIndent(row) ?? first?.(indent) ?? (isDirective ? directives.get(indent) : undefined)
    if (isDirective && !first && depth !== undefined) directives.set(indent, depth)
    if (depth === undefined && !first && !evidence.isUnclear) {
      const parent = open.findLast((level) => level.column <= column)
      depth = depthAmong(source, site, row, { above, parent, sibling: siblings.get(row) }, evidence)
      if (language.tabsAreSyntax && depth !== undefined) {
        const line = previous && {
          sent: previous.sent,
          written: depths.get(previous) + previous.sent.trimStart(),
          isAdjacent: previous.index === (row.index ?? 0) - 1,
          isNew: !previous.counterpart,
        }
        depth = isAsSent ? indent : inMakefile(sent, depth, line)
      }
    }
    if (depth === undefined) return undefined
    depths.set(row, depth)
    if (!takesPart) continue
    if (open.at(-1)?.column === column) open.pop()
    const written = levelsOf(depth + (row.counterpart?.actual ?? sent).trimStart(), language)
    const own = written.length === levels.length ? written : levelsOf(depth + sent.trimStart(), language)
    for (const [step, level] of levels.entries()) {
      open.push({ column: level.column, quoted: level.indent, actual: own[step]?.indent ?? depth, row })
    }
  }
  return depths
}

interface Neighbours {
  /** The level of the line of code above. */
  readonly above: Open | undefined
  /** The deepest open level that is not deeper than the line. */
  readonly parent: Open | undefined
  /** The file's indentation for a sibling that follows the line. */
  readonly sibling: string | undefined
}

function depthAmong(source: Source, site: Span, row: Read<Row>, neighbours: Neighbours, evidence: Evidence) {
  const { language } = source
  const { parent, sibling } = neighbours
  const { depths, units, translate } = evidence
  const [{ column, indent }] = levelsOf(row.sent, language)
  const level = parent?.column === column ? parent : undefined
  const quotedLevel = () => depths.find(({ quoted }) => quoted === indent)?.actual

  const replaced = [...(levelsIn(row.replaced, language).get(column) ?? [])]

  if (!isStrict(language)) {
    if (!language.prose && !level && isAtFileDepth(row, neighbours, language)) return indent
    if (!translate && replaced.length > 0) return replaced.length === 1 ? replaced[0] : undefined
    // A quote that is flatter than the file hides the step into a block, and out of it.
    const entersBlock = level && sibling !== undefined && opensBlock(level.row.context.code) !== closesBlock(row.sent)
    if (entersBlock && !translate) return sibling
  }
  const joined = level?.actual ?? sibling
  if (joined !== undefined) return joined
  const [former = "", ...others] = replaced
  const isBelowParent = !parent || former.length - parent.actual.length >= (indent === parent.quoted ? 0 : 1)
  if (language.dashesNest && replaced.length > 0 && others.length === 0 && isBelowParent) return former
  if (parent) {
    // The line would come back to a level that its parent's block never had.
    if (language.dashesNest && neighbours.above !== parent && isStatement(row.context, language)) return undefined
    // The siblings of a quoted line may go on below the quote.
    const quoted = language.dashesNest && indent !== parent.quoted && depths.findLast((line) => line.quoted === indent)
    if (quoted && quoted.actual.length > parent.actual.length) return quoted.actual
    const followsRule = translate?.(parent.quoted) === parent.actual
    return (followsRule ? translate : translation([parent], units))?.(indent)
  }

  const nearest = neighbours.above ?? depths[0]
  const depth = translate ? translate(indent) : (quotedLevel() ?? (nearest && translation([nearest], units)?.(indent)))
  if (!isStrict(language) || !isStatement(row.context, language)) return depth ?? ""
  if (language.tabsAreSyntax || (!language.dashesNest && quotedLevel() !== undefined)) return depth
  // No quoted line is this one's parent or sibling. It has to join a block that is open in the file, by a known scale.
  if (depth === undefined || !evidence.isScaleKnown?.({ quoted: indent, actual: depth })) return undefined
  const joins = (line: number) => levelsOf(source.line(line), language).some((level) => level.indent === depth)
  return depth === "" || [source.lineAt(site.start), ...enclosing(source, site.start, Infinity)].some(joins)
    ? depth
    : undefined
}

/** Whether a new line has the depth that the line above has in the file, and would fit nowhere if it were shifted. */
function isAtFileDepth({ sent, context }: Read<Row>, { above, sibling }: Neighbours, { layout }: Language) {
  if (!above?.row.counterpart || sibling !== undefined || indentOf(sent) !== above.actual || isExact(above))
    return false
  const { code, bracket } = above.row.context
  const endsItem = /[;}]\s*$/.test(code) || (bracket && /,\s*$/.test(code)) || (layout === "go" && isComplete(code))
  return endsItem && context.bracket === bracket && /^\s*[\w$"'`]/.test(sent) && !/:\s*$/.test(context.code)
}

const replacedLevels = new WeakMap<ReadonlyArray<Depth>, Map<number, Set<string>>>()

/** The file's indentations for each column of the quote. All the rows of a run ask for the same. */
function levelsIn(lines: Row["replaced"] = [], language: Language): ReadonlyMap<number, ReadonlySet<string>> {
  const known = replacedLevels.get(lines)
  if (known) return known
  const levels = new Map<number, Set<string>>()
  for (const { quoted, actual } of lines.filter(({ quoted }) => !isBlank(quoted))) {
    const [{ column }] = levelsOf(quoted, language)
    levels.set(column, (levels.get(column) ?? new Set()).add(indentOf(actual)))
  }
  replacedLevels.set(lines, levels)
  return levels
}

/** For each new row, the file's indentation of the next line of its block that is level with it and stays. */
function siblingsBelow(source: Source, site: Span, rows: ReadonlyArray<Read<Row>>): Map<Row, string | undefined> {
  const { language } = source
  const siblings = new Map<Row, string | undefined>()
  const code = rows.filter(({ context }) => !isAside(context, language))
  const below = childBelow(source, site, code)
  for (const row of code.toReversed()) {
    const [{ column }] = levelsOf(row.sent, language)
    while ((below.at(-1)?.column ?? -1) > column) below.pop()
    const indent = ownIndent(row)
    if (indent !== undefined) below.push({ column, indent })
    else if (below.at(-1)?.column === column) siblings.set(row, below.at(-1)?.indent)
  }
  return siblings
}

/** Where the last quoted line has children in the file, and gets a new first one: the level that they share. */
function childBelow(source: Source, site: Span, rows: ReadonlyArray<Row>) {
  const { language } = source
  const last = rows.findLastIndex((row) => ownIndent(row) !== undefined)
  const [parent, child] = [rows[last], rows[last + 1]]
  const next = source.filled[source.rankOf(source.lineAt(site.end - 1) + 1)]
  if (!isStrict(language) || !parent?.counterpart || !child || next === undefined) return []
  const quotesMore = ({ counterpart, replaced = [] }: Row) =>
    counterpart || replaced.some(({ quoted }) => !isBlank(quoted))
  if (rows.slice(last + 1).some(quotesMore)) return []
  const innermost = (line: string) => levelsOf(line, language).at(-1)?.column ?? 0
  const [[sent], [actual]] = [levelsOf(child.sent, language), levelsOf(source.line(next), language)]
  const areChildren = sent.column > innermost(parent.sent) && actual.column > innermost(parent.counterpart.actual)
  const opens = /:\s*$/.test(parent.counterpart.actual) && !source.literalAt(source.spaceAfter(source.span(next).start))
  return areChildren && opens && sent.column % 2 === actual.column % 2 ? [{ ...sent, indent: actual.indent }] : []
}

/** Whether the written lines nest as the sent ones do, where that is syntax. */
export function nestAsSent(
  language: Language,
  rows: ReadonlyArray<Read<Row>>,
  written: ReadonlyArray<string>,
  { first }: Evidence,
): boolean {
  if (!isStrict(language) || language.tabsAreSyntax) return true
  const counts = rows.map(
    ({ index, sent, context }) =>
      index !== undefined && !(index === 0 && first) && !isBlank(sent) && isStatement(context, language),
  )
  const shape = (lines: ReadonlyArray<string>) =>
    shapeOf(
      lines.filter((_, at) => counts[at]),
      language,
    )
  return shape(rows.map(({ sent }) => sent)) === shape(written)
}

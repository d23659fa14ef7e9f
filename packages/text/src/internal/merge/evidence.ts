/** Learns from the quoted lines how the request's indentation relates to the file's. */
import type { Context } from "../lexical/context.ts"
import type { Language } from "../lexical/languages.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, type Span } from "../source/text.ts"
import { afterLostIndentation, hidesDepth, type Texts } from "./firstLine.ts"
import { type Depth, depthOf, isExact, type Translate, translation, type Units, unitsOf } from "./indentation.ts"
import { enclosing, shapeOf, stepsInto } from "./nesting.ts"
import type { Read } from "./read.ts"
import type { Counterpart } from "./site.ts"

/** What the quoted lines show of the way from the request's indentation to the file's. */
export interface Evidence {
  readonly depths: ReadonlyArray<Depth>
  readonly units: Units
  /** The one shift and scale that explains them, if there is one. */
  readonly translate: Translate | undefined
  /** For the first line, if it alone lost indentation or starts inside a line. */
  readonly first?: Translate | undefined
  /** Whether `translate` can be trusted with a line beyond the quoted levels. */
  readonly isScaleKnown?: (line: Depth) => boolean
  /** The new text has no reading, or two. */
  readonly isUnclear?: boolean
}

/** A comment or a directive stands outside the nesting of the code. */
export const isAside = ({ code, inRemark }: Context, { prose }: Language) =>
  inRemark || (!prose && /^\s*(?:#|$)/.test(code))

/** Whether a line's indentation says which block it belongs to, where indentation is syntax. */
export const isStatement = (context: Context, language: Language) =>
  !context.content && !isAside(context, language) && !(language.layout === "python" && context.bracket)

/** Whether indentation is syntax. */
export const isStrict = ({ nestsByIndentation, prose }: Language) => nestsByIndentation && !prose

/** `quoted` are the filled lines that start a line of the file. Nothing, if they nest otherwise than the file's. */
export function evidenceOf(
  source: Source,
  site: Span,
  texts: Texts,
  quoted: ReadonlyArray<Read<Counterpart>>,
): Evidence | undefined {
  const { language } = source
  const code = quoted.filter(({ context }) => !context.content)
  const lines = code.length > 0 ? code : quoted
  const opening = lines[0]?.index === 0 ? lines[0] : undefined
  const depths = lines.map(depthOf)
  const later = opening && afterLostIndentation(source, texts, opening, depths)
  const { before, after } = texts
  const units = unitsOf(later ? [before.slice(0, 1), after.slice(0, 1)] : [before, after], source, site.start)
  const asSent = (indent: string) => indent
  const first = later ? translation(depths.slice(0, 1), units) : source.startsLine(site.start) ? undefined : asSent
  const isUnclear =
    (opening !== undefined && hidesDepth(source, texts, opening, depths, later)) ||
    (lines.length === 1 && lines[0] === quoted[0] && hangsTooDeep(quoted))

  let translate = later ?? (depths.length > 0 ? translation(depths, units) : asSent)
  const statements = code.filter(({ context }) => isStatement(context, language))
  if (isStrict(language) && !later && statements.length > 0) {
    translate ??= translation(statements.map(depthOf), units)
    // A dash is two columns wide at any scale, so YAML can nest alike without a common one.
    if (language.dashesNest ? !nestAlike(statements, language) : !translate) return undefined
  }
  const shown = later ? depths.slice(1) : depths
  function isScaleKnown(line: Depth): boolean {
    const isAsSent = shown.every(isExact)
    if ((later && depths[0]?.quoted) || (code.length === 0 && !isAsSent)) return false
    const sent = after.filter((line, index) => !isBlank(line) && !(index === 0 && first))
    const steps = stepsInto(sent, language)
    if (!language.dashesNest) return isAsSent || steps.size > 0 || new Set(shown.map(({ quoted }) => quoted)).size > 1
    const heads = enclosing(source, site.start, Infinity).map((line) => source.line(line))
    // One line can have the file's depth by chance, so the lines of block scalars have a say too.
    const scalars = quoted.filter(({ context, index, quoted }) => context.content && (index > 0 || indentOf(quoted)))
    const shifts = new Set([...shown, ...scalars.map(depthOf), line].map(shiftOf))
    const isOneStep = new Set([...steps, ...stepsInto(heads.toReversed(), language)]).size === 1
    return shifts.size <= 1 && (steps.size > 0 ? isOneStep : isAsSent)
  }
  return { depths: shown, units, translate, first, isScaleKnown, isUnclear }
}

const shiftOf = ({ quoted, actual }: Depth) => indentOf(actual).length - indentOf(quoted).length

/** Whether lines of YAML nest in the quote as in the file. A first dash may have lost its indentation, and must not differ. */
function nestAlike(lines: ReadonlyArray<Counterpart>, language: Language): boolean {
  const sides = [lines.map(({ quoted }) => quoted), lines.map(({ actual }) => actual)]
  const views = [sides, ...(lines[0]?.quoted.startsWith("-") ? [sides.map((side) => side.map(indentOf))] : [])]
  return views.every(([ours = [], theirs = []]) => shapeOf(ours, language) === shapeOf(theirs, language))
}

/** Whether a block scalar lies deeper below the first line than in the file, as if that line had lost indentation. */
function hangsTooDeep([opening, ...rest]: ReadonlyArray<Read<Counterpart>>): boolean {
  return rest.some((line) => opening && line.context.content?.hangs && shiftOf(line) < shiftOf(opening))
}

/** Places the lines that lie inside a literal. Their indentation is content, so the code's says nothing about it. */
import type { Content, Context } from "../lexical/context.ts"
import { indentOf, isBlank, sharedEnd } from "../source/text.ts"
import type { Evidence } from "./evidence.ts"
import { type Depth, depthOf, isExact, type Translate, translation } from "./indentation.ts"
import type { Quoted, Read } from "./read.ts"
import type { Row } from "./rows.ts"
import type { Counterpart } from "./site.ts"

/** How the lines of one literal are written. */
export interface Treatment {
  /** The edit makes the literal, so nothing in it is taken from the file. */
  readonly isNew: boolean
  readonly translate: Translate
  /** The lines of the quote that lie in it. A changed line that was paired with another has no depth to keep. */
  readonly quoted?: ReadonlySet<number>
}

const unknown: Translate = () => undefined

interface Placed extends Quoted {
  readonly rows: ReadonlyArray<Read<Row>>
  readonly evidence: Evidence
  /** The indentation of the rows of code. */
  readonly depths: ReadonlyMap<Row, string>
}

/** The treatment of each literal that the rows lie in. */
export function treatmentsOf({ rows, quoted, evidence, depths, openAfter }: Placed): Map<Content, Treatment> {
  const inFile = byContent(quoted)
  const homes = new Map(quoted.map(({ index, context }) => [index, context.content]))
  const shiftsContent = quoted.some((line) => line.context.content && !isExact(depthOf(line)))
  const isAsSent = evidence.depths.every(isExact) && !evidence.first

  function treat(content: Content, lines: ReadonlyArray<Read<Row>>): Treatment {
    const opener = rows[content.opener]
    const old =
      (opener && !opener.counterpart ? undefined : openAfter(opener?.counterpart)) ??
      lines.map(({ counterpart }) => homes.get(counterpart?.index ?? -1)).find((home) => home)
    const shown = old && inFile.get(old)
    if (shown) {
      const translate = asShown(shown, lines, content, evidence, quoted)
      return { isNew: false, translate, quoted: new Set(shown.map(({ index }) => index)) }
    }

    const margin = opener && { quoted: indentOf(opener.sent), actual: depths.get(opener) ?? indentOf(opener.sent) }
    const shift = content.opener === 0 && evidence.first ? evidence.depths[0] : margin
    if (!shift || isAsSent || (isExact(shift) && content.hangs)) return { isNew: !old, translate: (indent) => indent }
    // The rest of such a literal is not in the request, so nothing shows what its margin is.
    if (old || content.runsOn) return { isNew: false, translate: unknown }
    if (content.hangs) return { isNew: true, translate: substitution(shift) }
    // Where the request has other content too deep or too shallow, or all of this as deep as its code, that may be a slip.
    const isTooDeep = shift.quoted.startsWith(shift.actual) && !isExact(shift)
    const maySlip =
      shiftsContent || (isTooDeep && lines.every(({ sent }) => isBlank(sent) || sent.startsWith(shift.quoted)))
    return { isNew: true, translate: maySlip ? unknown : (indent) => indent }
  }
  return new Map([...byContent(rows)].map(([content, lines]) => [content, treat(content, lines)]))
}

/** The indentation of a line in a literal, which is changed or new. `head` is the first quoted line. */
export function depthInside(row: Row, { translate, quoted }: Treatment, head: Read<Counterpart> | undefined) {
  const indent = indentOf(row.sent)
  const translated = translate(indent)
  // The first line starts where the quote does, which may be partway through the indentation.
  const isFirst = row.index === 0 && head?.index === 0 && head.context.content !== undefined
  const own = isFirst ? head : quoted?.has(row.counterpart?.index ?? -1) ? row.counterpart : undefined
  // Where the quoted lines follow no rule, it is not known what a changed one was meant to hold.
  return own && indentOf(own.quoted) === indent && (isFirst || translated !== undefined)
    ? indentOf(own.actual)
    : translated
}

function byContent<A extends { readonly context: Context }>(lines: ReadonlyArray<A>): Map<Content, Array<A>> {
  const groups = new Map<Content, Array<A>>()
  for (const line of lines) {
    const { content } = line.context
    if (content && !groups.get(content)?.push(line)) groups.set(content, [line])
  }
  return groups
}

/** Exchanges one margin for another, and leaves what lies beyond it alone. */
export function substitution({ quoted, actual }: Depth): Translate {
  const shared = sharedEnd(quoted, actual, 0)
  const [from, to] = [quoted.slice(0, quoted.length - shared), actual.slice(0, actual.length - shared)]
  return (indent) => (indent.startsWith(from) ? to + indent.slice(from.length) : undefined)
}

/** In a literal that the file has, a new line differs from what was sent just as the quoted lines do. */
function asShown(
  shown: ReadonlyArray<Counterpart>,
  rows: ReadonlyArray<Row>,
  { hangs }: Content,
  evidence: Evidence,
  quoted: Quoted["quoted"],
): Translate {
  const [head, ...rest] = shown.map(depthOf)
  if (!head) return unknown
  const mayBeCut = shown[0] === quoted[0] && head.actual.startsWith(head.quoted) && !isExact(head)
  const hasCode = quoted.some(({ context }) => !context.content)
  const followsCode = hasCode && evidence.translate?.(head.quoted) === head.actual
  if (mayBeCut && rest.length === 0 && !followsCode) {
    // The later lines may be at the file's depth already.
    const later = rows.filter(
      ({ index, sent, counterpart }) =>
        index !== 0 && !isBlank(sent) && !(counterpart && indentOf(sent) === head.quoted),
    )
    if (later.some(({ sent }) => !hangs || hasCode || sent.startsWith(head.actual))) return unknown
  }
  const depths = mayBeCut && rest.length > 0 && rest.every(isExact) ? rest : [head, ...rest]
  if (depths.every(isExact)) return (indent) => indent

  const known = new Map(depths.map((depth) => [depth.quoted, depth.actual]))
  const shift = substitution(depths.reduce((a, b) => (b.quoted.length < a.quoted.length ? b : a)))
  if (depths.some((depth) => shift(depth.quoted) !== depth.actual))
    return (mayBeCut && hangs ? undefined : translation(depths, evidence.units)) ?? unknown
  // If the code's scale explains these lines too, it is a second reading.
  const rival = hangs ? undefined : translation([...evidence.depths, ...depths], evidence.units)
  return (indent) => known.get(indent) ?? (!rival || rival(indent) === shift(indent) ? shift(indent) : undefined)
}

/** Whether each written line lies in the literal that it was sent in, and each new literal holds what was sent. */
export function holdAsSent(
  rows: ReadonlyArray<Read<Row>>,
  written: ReadonlyArray<Context>,
  treatments: ReadonlyMap<Content, Treatment>,
): boolean {
  return rows.every(({ sent, context: { content } }, at) => {
    const result = written[at]?.content
    if (isBlank(sent)) return true
    if (!content || !result) return content === result
    const isFirst = rows[at - 1]?.context.content !== content
    return !isFirst || content.hangs || !treatments.get(content)?.isNew || content.text === result.text
  })
}

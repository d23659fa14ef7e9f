/**
 * Carries a change over to the place where its quote matched, writing only the difference. The result is then read
 * again: its literals must hold what was sent, and its lines must nest as they were sent.
 */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { contextsAt, inString } from "../lexical/context.ts"
import { splicesFor } from "../source/align.ts"
import type { LineEdit } from "../source/change.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, plain, type Span, trailerOf } from "../source/text.ts"
import { depthInside, holdAsSent, treatmentsOf } from "./content.ts"
import { depthsOf, nestAsSent } from "./depths.ts"
import { evidenceOf } from "./evidence.ts"
import { type Read, readFile, readSent } from "./read.ts"
import { type Row, rowsOf } from "./rows.ts"
import { type Counterpart, forgivenAt, type Site, siteOf } from "./site.ts"
import { restyler } from "./typography.ts"
import { piecesOf, weave } from "./weave.ts"

export interface Merged {
  readonly splices: ReadonlyArray<Splice>
  readonly forgiven: ReadonlyArray<string>
}

/** Why a match cannot be used. */
export type Hazard = "nesting" | "depth" | "string" | "content" | "respacing"

/** `spans` are the first and last line of the file for each filled line of the quote, unless they pair one for one. */
export function merge(
  source: Source,
  change: LineEdit,
  match: Span,
  spans?: ReadonlyArray<Span>,
): Outcome<Merged, Hazard> {
  const site = siteOf(source, change, match, spans)
  const forgiven = forgivenAt(source, change, site)
  const lines = mergedLines(source, change, site)
  if (!lines.ok) return lines
  if (forgiven.includes("indentation") && isUnanchoredShift(change, site)) return fail("respacing")
  const text = lines.value.join("\n")
  const span = text === "" && change.after.length === 1 ? withLineBreak(source, site) : site
  return succeed({ splices: splicesFor(source.slice(span), text, span.start), forgiven })
}

/** What deleting a span removes: if it is whole lines, one line break too. */
export function withLineBreak(source: Source, { start, end }: Span): Span {
  const { text } = source
  const [from, to] = [source.spaceBefore(start), source.spaceAfter(end)]
  const hasBreak = text[start] === "\n" || text[end - 1] === "\n"
  if (hasBreak || isBlank(source.slice({ start, end })) || !source.startsLine(from) || !source.endsLine(to))
    return { start, end }
  return to < text.length ? { start: from, end: to + 1 } : { start: Math.max(0, from - 1), end: to }
}

/** An edit of indentation alone has a known result only beside a line that stays, and at the file's own scale. */
function isUnanchoredShift({ before, after, filled, kept }: LineEdit, { counterparts }: Site): boolean {
  const bodies = (lines: ReadonlyArray<string>) => lines.map((line) => line.trimStart()).join("\n")
  if (bodies(before) !== bodies(after)) return false
  const shifts = filled.map(
    (index) => indentOf(counterparts.get(index)?.actual ?? "").length - indentOf(before[index] ?? "").length,
  )
  return !filled.some((index) => kept.has(index)) || new Set(shifts).size > 1
}

function differsInString(source: Source, { quoted, actual, start }: Counterpart): boolean {
  const isInside = (offset: number) => {
    const literal = source.literalAt(offset)
    return literal?.kind === "string" && literal.start < offset
  }
  if (isBlank(quoted) || quoted.trim() === actual.trim()) return false
  const theirs = piecesOf(plain(quoted))
  const ours = piecesOf(plain(actual))
  return (
    ours.length === theirs.length &&
    ours.slice(1, -1).some((piece, index) => piece.gap !== theirs[index + 1]?.gap && isInside(start + piece.start))
  )
}

function mergedLines(source: Source, change: LineEdit, site: Site): Outcome<Array<string>, Hazard> {
  const { language } = source
  const counterparts = [...site.counterparts.values()]
  if (counterparts.some((line) => !change.kept.has(line.index) && differsInString(source, line))) return fail("string")

  const { quoted, openAfter } = readFile(source, site)
  const all = readSent(source, site, rowsOf(change, site), quoted)
  const blanked = (lines: ReadonlyArray<string>, read: ReadonlyArray<Read<{ readonly index?: number }>>) => {
    const content = new Set(read.filter(({ context }) => context.content).map(({ index }) => index))
    return lines.map((line, index) => (content.has(index) ? "" : line))
  }
  const texts = { before: blanked(change.before, quoted), after: blanked(change.after, all) }
  const evidence = evidenceOf(source, site, texts, quoted)
  if (!evidence) return fail("nesting")
  const depths = depthsOf(source, site, all, evidence)
  if (!depths) return fail("depth")
  const treatments = treatmentsOf({ rows: all, quoted, evidence, depths, openAfter })
  const treatmentOf = ({ context }: Read<Row>) => context.content && treatments.get(context.content)

  const restyle = restyler(source, counterparts)
  // Trailing whitespace that the quote made up is made up in the new lines, too.
  const isPadded = counterparts.some(
    ({ quoted, actual }) => !isBlank(quoted) && trailerOf(quoted) !== "" && trailerOf(actual) === "",
  )

  function write(row: Read<Row>): string | undefined {
    const { index, sent, context } = row
    const treatment = treatmentOf(row)
    const counterpart = treatment?.isNew ? undefined : row.counterpart
    if (index === undefined) return treatment?.isNew ? undefined : sent
    if (sent === counterpart?.quoted) return counterpart.actual
    if (sent === "") return sent
    if (isBlank(sent)) {
      // As the last line, it is the indentation of the text that follows the match.
      const translate = treatment?.translate ?? (index === change.after.length - 1 ? evidence?.translate : undefined)
      return translate?.(sent) ?? sent
    }
    const indent = indentOf(sent)
    const depth = treatment ? depthInside(row, treatment, quoted[0]) : depths?.get(row)
    if (depth === undefined) return undefined
    const body = restyle(sent, context.code).slice(indent.length)
    if (!counterpart) return depth + (isPadded && !context.code.endsWith(inString) ? body.trimEnd() : body)
    return (
      depth + weave(counterpart.actual.trimStart(), counterpart.quoted.trimStart(), sent.trimStart(), body, language)
    )
  }

  const rows = all.filter((row) => !row.isMadeUp || treatmentOf(row)?.isNew)
  const lines = rows.flatMap((row) => write(row) ?? [])
  if (lines.length < rows.length || !holdAsSent(rows, contextsAt(source, site, lines), treatments))
    return fail("content")
  return nestAsSent(language, rows, lines, evidence) ? succeed(lines) : fail("depth")
}

/**
 * Carries a change over to the place where its quote matched, writing only the difference. The result is then read
 * again: its literals must hold what was sent, and its lines must nest as they were sent.
 */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { type Context, contextsAt, inString } from "../lexical/context.ts"
import { splicesFor } from "../source/align.ts"
import type { Change } from "../source/change.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, plain, type Span, trailerOf } from "../source/text.ts"
import { holdAsSent, treatmentsOf } from "./content.ts"
import { depthsOf, nestAsSent } from "./depths.ts"
import { evidenceOf, type Read } from "./evidence.ts"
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
  change: Change,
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
function isUnanchoredShift({ before, after, filled, kept }: Change, { counterparts }: Site): boolean {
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

function withContexts<A>(lines: ReadonlyArray<A>, contexts: ReadonlyArray<Context>): Array<Read<A>> {
  return contexts.flatMap((context, at) => (lines[at] === undefined ? [] : [{ ...lines[at], context }]))
}

/** The file's own lines at a site, and an empty one after them, which shows what is open at the end. */
function readFile(source: Source, site: Site) {
  const lines = [...site.counterparts.values()].sort((a, b) => a.index - b.index)
  const texts = lines.map((line, at) => source.text.slice(line.start, (lines[at + 1]?.start ?? line.end + 1) - 1))
  const rest = source.filled[source.rankOf(source.lineAt(site.end) + 1)]
  const next = rest === undefined ? "" : source.line(rest).slice(0, 200)
  const contexts = contextsAt(source, site, [...texts, next])
  const following = new Map(lines.map(({ index }, at) => [index, contexts[at + 1]?.content]))
  return {
    quoted: withContexts(lines, contexts).filter(({ quoted, start }) => !isBlank(quoted) && source.startsLine(start)),
    openAfter: (line: Counterpart | undefined) => (line ? following.get(line.index) : contexts[0]?.content),
  }
}

/** The rows as they were sent. Those in a literal that hangs from a line above them are first moved to its margin. */
function readSent(source: Source, site: Site, rows: ReadonlyArray<Row>, quoted: ReadonlyArray<Read<Counterpart>>) {
  const isInside = ({ context: { content } }: Read<Counterpart>) => content?.hangs === true && content.opener < 0
  const [shown, beyond] = [quoted.findLast(isInside), quoted.find((line) => !isInside(line))]
  const above = source.span(source.filled[source.rankOf(source.lineAt(site.start + 1)) - 1] ?? 0)
  const followsOne = source.literalAt(above.end - 1)?.hangs === true
  const firstBeyond = rows.findIndex(({ counterpart }) => beyond && counterpart && counterpart.index >= beyond.index)
  // A hunk starts with the line break above it.
  const firstWhole = source.startsLine(site.start) ? 0 : rows[0]?.sent === "" ? 1 : -1
  const outside = shown ? firstBeyond : followsOne ? firstWhole : -1
  const shift = shown ? indentOf(shown.actual).length - indentOf(shown.quoted).length : 0
  const moved = rows.map(({ index, sent, counterpart }, at) => {
    const stays = (outside >= 0 && at >= outside) || isBlank(sent) || (index === 0 && !source.startsLine(site.start))
    if (!shown || stays) return sent
    const width = index === 0 && counterpart ? indentOf(counterpart.actual).length : indentOf(sent).length + shift
    return " ".repeat(Math.max(0, width)) + sent.trimStart()
  })
  return withContexts(rows, contextsAt(source, site, moved, outside)).map((row) => {
    const { sent, context } = row
    const body = context.code.slice(context.code.length - sent.trimStart().length)
    return { ...row, context: { ...context, code: indentOf(sent) + body } }
  })
}

function mergedLines(source: Source, change: Change, site: Site): Outcome<Array<string>, Hazard> {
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
    if (isBlank(sent)) {
      const leadsOn = index === change.after.length - 1 && sent !== ""
      return (leadsOn || treatment ? (treatment ?? evidence)?.translate?.(sent) : undefined) ?? sent
    }
    const indent = indentOf(sent)
    const isOwn = treatment && counterpart && indent === indentOf(counterpart.quoted)
    // Where the quoted lines of a literal follow no rule, it is not known what a changed one was meant to hold.
    const translated = treatment ? treatment.translate(indent) : depths?.get(row)
    const depth = isOwn && (translated !== undefined || index === 0) ? indentOf(counterpart.actual) : translated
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

/** Carries a change over to the place where its quote matched, writing only the difference. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { type Run, runsOf, splicesFor } from "../source/align.ts"
import type { Change } from "../source/change.ts"
import { type Depths, depthsAt } from "./depths.ts"
import { isDocstring, literalsOf } from "../lexical/literals.ts"
import { type Counterpart, forgivenAt, type Site, siteOf } from "./site.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank, plain, type Span, trailerOf } from "../source/text.ts"
import { restyler } from "./typography.ts"
import { piecesOf, weave } from "./weave.ts"

export interface Merged {
  readonly splices: ReadonlyArray<Splice>
  readonly forgiven: ReadonlyArray<string>
}

/** Why a match cannot be used. */
export type Hazard = "nesting" | "depth" | "string" | "new-string" | "respacing"

export function merge(source: Source, change: Change, match: Span): Outcome<Merged, Hazard> {
  const site = siteOf(source, change, match)
  const forgiven = forgivenAt(source, change, site)
  const depths = depthsAt(source, change, site)
  const changed = [...site.counterparts.values()].filter(({ index }) => !change.kept.has(index))

  if (source.language.nestsByIndentation && !source.language.prose && !depths.regular) return fail("nesting")
  if (changed.some((line) => differsInString(source, line, depths))) return fail("string")
  if (forgiven.includes("indentation") && isUnanchoredShift(change, site)) return fail("respacing")

  const lines = mergedLines(source, change, site, depths)
  if (!lines.ok) return lines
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

function differsInString(source: Source, { quoted, actual, start }: Counterpart, depths: Depths): boolean {
  const inString = (offset: number) => {
    const literal = source.literalAt(offset)
    return literal?.kind === "string" && literal.start < offset
  }
  if (quoted === actual || isBlank(quoted)) return false
  if (!depths.regular && indentOf(quoted) !== indentOf(actual) && inString(start)) return true
  if (quoted.trim() === actual.trim()) return false
  const theirs = piecesOf(plain(quoted))
  return piecesOf(plain(actual))
    .slice(1, -1)
    .some((piece, index) => piece.gap !== theirs[index + 1]?.gap && inString(start + piece.start))
}

function mergedLines(source: Source, change: Change, site: Site, depths: Depths): Outcome<Array<string>, Hazard> {
  const { before, after } = change
  const restyle = restyler(source, [...site.counterparts.values()])
  const inNewString = linesInNewStrings(source, change)
  const hazards: Array<Hazard> = []
  // Trailing whitespace that the quote made up is made up in the new lines, too.
  const isPadded = [...site.counterparts.values()].some(
    ({ quoted, actual }) => !isBlank(quoted) && trailerOf(quoted) !== "" && trailerOf(actual) === "",
  )

  function indentFor(index: number, from: number, to: number): string {
    const indent = depths.of(index, from, to)
    if (indent === undefined) hazards.push("depth")
    else if (inNewString.has(index) && indent !== indentOf(after[index] ?? "")) hazards.push("new-string")
    return indent ?? ""
  }

  function added(index: number, run: Run): string {
    const line = after[index] ?? ""
    if (line === "" || (isBlank(line) && index < after.length - 1)) return line
    return indentFor(index, run.before.start, run.before.end) + restyle(isPadded ? line.trim() : line.trimStart())
  }

  function carried({ index: origin, quoted, actual }: Counterpart, index: number): string {
    const line = after[index] ?? ""
    if (line === quoted) return actual
    const indent = indentOf(line) === indentOf(quoted) ? indentOf(actual) : indentFor(index, origin, origin + 1)
    const body = line.trimStart()
    return indent + weave(actual.trimStart(), quoted.trimStart(), body, restyle(body), source.language)
  }

  const lines = [...runsOf(change.origins, before.length)].flatMap((run) => {
    const next = site.counterparts.get(run.before.end)
    const fresh = after.slice(run.after.start, run.after.end).map((_, step) => added(run.after.start + step, run))
    return [...amongSkipped(fresh, run, change, site), ...(next ? [carried(next, run.after.end)] : [])]
  })
  return hazards[0] ? fail(hazards[0]) : succeed(lines)
}

/** Puts the blank lines that the quote left out back around the lines that a run adds. */
function amongSkipped(fresh: ReadonlyArray<string>, run: Run, change: Change, site: Site): ReadonlyArray<string> {
  const skippedAt = (index: number) => site.counterparts.get(index)?.skipped ?? []
  const [above, below] = [skippedAt(run.before.start), skippedAt(run.before.end)]
  if (run.before.start < run.before.end) {
    return fresh.length === 0 && below.length > 0 ? below : [...above, ...fresh, ...below]
  }
  if (below.length === 0 || fresh.length === 0) return [...fresh, ...below]

  // Blank lines that the edit adds where the file has some already are the same ones.
  const [first, last] = [fresh.findIndex((line) => !isBlank(line)), fresh.findLastIndex((line) => !isBlank(line))]
  if (last < fresh.length - 1) return [...fresh.slice(0, last + 1), ...below]
  if (first > 0) return [...below, ...fresh.slice(first)]

  const [previous, next] = [run.before.start - 1, run.before.end]
  const isLevelWith = (index: number) =>
    indentOf(change.before[index] ?? "") === indentOf(change.after[run.after.start] ?? "")
  const belongsBelow =
    isLevelWith(next) && (!isLevelWith(previous) || (change.kept.has(previous) && !change.kept.has(next)))
  return belongsBelow ? [...below, ...fresh] : [...fresh, ...below]
}

/** The new lines that start inside a string which the edit itself opens. Their indentation is the string's content. */
function linesInNewStrings(source: Source, { before, after, origins }: Change): ReadonlySet<number> {
  const lines = new Set<number>()
  if (source.language.prose || after.every((_, index) => origins[index] !== undefined)) return lines
  const spanning = (text: string) =>
    [...literalsOf(text, source.language)].filter(
      (literal) => literal.kind === "string" && text.slice(literal.start, literal.end).includes("\n"),
    )
  // A quote that has such a string, or starts inside one, shows by matching how that string is indented.
  if (spanning(`${before.join("\n")}\n`).length > 0) return lines
  const text = after.join("\n")
  const strings = spanning(text).filter((literal) => !isDocstring(text, literal, source.language))
  let start = 0
  for (const [index, line] of after.entries()) {
    const isInside = strings.some((literal) => literal.start < start && start < literal.end)
    if (isInside && origins[index] === undefined) lines.add(index)
    start += line.length + 1
  }
  return lines
}

/** Hunks whose context was copied without its prefix, and how to tell them from those with other indentation. */
import { contextsAt } from "../../lexical/context.ts"
import { isStatement, isStrict } from "../../merge/evidence.ts"
import { enclosing, levelsOf, stepsInto } from "../../merge/nesting.ts"
import type { Source } from "../../source/source.ts"
import { indentOf, isBlank, type Span } from "../../source/text.ts"
import { type Line, newSide, oldSide } from "../model.ts"

/**
 * Context that is copied without its prefix loses a space to it, and is then out of step with the changed lines. These
 * are the hunk with that space given back: to the lines that are out of step, or to all.
 */
export function withPrefixes(lines: ReadonlyArray<Line>): Array<ReadonlyArray<Line>> {
  const outOfStep = lines.filter(isOddlyIndented)
  if (outOfStep.length === 0 || outOfStep.some(({ kind }) => kind !== "keep")) return []
  const restoring = (lacks: (line: Line) => boolean) =>
    lines.map((line): Line => (line.kind === "keep" && lacks(line) ? { ...line, text: ` ${line.text}` } : line))
  return [restoring(isOddlyIndented), restoring(({ text }) => text !== "")]
}

function isOddlyIndented({ text }: Line): boolean {
  // The stars of a block comment stand one column in.
  const inset = /^\s+\*(?:[\s/]|$)/.test(text) ? 1 : 0
  return !isBlank(text) && !text.startsWith("\t") && (indentOf(text).length + inset) % 2 === 1
}

/**
 * Whether the lines that a hunk adds at `place` stand at the file's depths: each joins a level that is open, or steps
 * into a block as the file does. Otherwise the hunk has an indentation of its own, which its context is part of.
 */
export function isInStep(source: Source, lines: ReadonlyArray<Line>, place: Span): boolean {
  const { language } = source
  if (!isStrict(language) || language.tabsAreSyntax) return true
  const heads = enclosing(source, place.start).map((line) => source.line(line))
  const next = source.filled[source.rankOf(source.lineAt(place.end) + 1)]

  function outline(side: ReadonlyArray<string>): Array<string> {
    const own = next === undefined ? side : [...side, source.line(next)]
    const contexts = contextsAt(source, place, own)
    const counts = (line: string, at: number) => !isBlank(line) && contexts[at] && isStatement(contexts[at], language)
    return [...heads.toReversed(), ...own.filter(counts)]
  }
  const [before, after] = [outline(oldSide(lines)), outline(newSide(lines))]
  const steps = stepsInto(before, language)
  const kept = new Set(before)
  const known = new Set(before.map(indentOf))
  // Three columns out, as sent, is one level to whoever indents by three, and may be two in the file.
  // A removed line that fits as it was sent rules that out.
  const top = indentOf(source.line(source.filled[source.rankOf(source.lineAt(place.start))] ?? 0)).length
  const removes = lines.some(({ kind, text }) => kind === "remove" && !isBlank(text))
  // Dashes add columns of their own, so in YAML any way out of the quoted lines is in doubt.
  const margin = oldSide(lines).reduce(
    (least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line).length)),
    top,
  )
  const isUnclear = (depth: number) =>
    !removes &&
    ((top - 1 - depth) % 3 === 0 || (language.dashesNest && depth < margin)) &&
    heads.some((head) => indentOf(head).length > depth)
  const open: Array<number> = []
  return after.every((line) => {
    const { length } = indentOf(line)
    while ((open.at(-1) ?? -1) > length) open.pop()
    const step = length - (open.at(-1) ?? 0)
    open.push(...levelsOf(line, language).map(({ indent }) => indent.length))
    if (!kept.has(line) && isUnclear(length)) return false
    return step === 0 || steps.has(step) || known.has(indentOf(line))
  })
}

/** Tries an edit on one text: the first matcher that finds anything decides, and two places are an error. */
import { fail, type Outcome, succeed } from "../../Outcome.ts"
import type { Splice } from "../../TextFile.ts"
import { splitsPair } from "../lines.ts"
import { type LineEdit, changeOf } from "../source/change.ts"
import { anchorOf, matches } from "./locate.ts"
import { looseMatchers, spacingMatchers } from "./matchers.ts"
import { merge, type Merged, withLineBreak } from "../merge/merge.ts"
import { realigned } from "./realign.ts"
import { readingsOf } from "./readings.ts"
import { alreadyApplied, ambiguous, miss, placesListed, type Refusal, unsafe } from "../explain/report.ts"
import type { Source } from "../source/source.ts"
import { cutsNumber, indentOf, isBlank, plain, type Span, take, withoutSpace } from "../source/text.ts"
import { piecesOf } from "../merge/weave.ts"

/** A way to find a quote that a host adds. It is asked only if no built-in matcher finds anything. */
export interface Matcher {
  readonly name: string
  /** Every place where `quote` matches, as UTF-16 offsets. Both texts have LF endings. */
  find(text: string, quote: string): Iterable<{ readonly start: number; readonly end: number }>
}

export interface Edit {
  readonly oldText: string
  readonly newText: string
  readonly replaceAll: boolean
}

export interface Landing extends Merged {
  readonly matcher: string
  readonly places: ReadonlyArray<Span>
}

/** Nothing, if the quote is not there. */
export type Attempt = Outcome<Landing, Refusal> | undefined

const quoteMore = "Quote more of the text around the one you mean"

export function exactly(source: Source, edit: Edit): Attempt {
  const { oldText, newText, replaceAll } = edit
  const places = take(occurrences(source.text, oldText, replaceAll), replaceAll ? Infinity : placesListed + 1)
  const [first] = places
  if (!first) return undefined
  if (places.length > 1 && !replaceAll) return fail(ambiguous(source, places, `${quoteMore}, or set replace_all.`))
  if (places.length === 1 && (cutsNumber(source.text, first.start) || cutsNumber(source.text, first.end))) {
    return fail(unsafe("number", source, oldText, first))
  }

  const indent = indentOf(oldText)
  const isIndented = indent !== "" && !indent.includes("\n") && !isBlank(oldText)
  const staysOnItsLine = !`${oldText}${newText}`.includes("\n") && indentOf(newText) === indent
  let change: LineEdit | undefined
  return landAll("exact", places, (place) => {
    const startsInIndentation =
      isIndented && !source.startsLine(place.start) && source.startsLine(source.spaceBefore(place.start))
    if (startsInIndentation && !staysOnItsLine) {
      return land(source, (change ??= changeOf(oldText, newText)), visible(source, place))
    }
    const { start, end } = newText === "" ? withLineBreak(source, place) : place
    return succeed({ splices: [{ start, end, text: newText }], forgiven: [] })
  })
}

function* occurrences(text: string, quote: string, apart: boolean): Generator<Span> {
  for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + (apart ? quote.length : 1))) {
    const end = at + quote.length
    if (!splitsPair(text, at) && !splitsPair(text, end)) yield { start: at, end }
  }
}

export function loosely(source: Source, { oldText, newText, replaceAll }: Edit): Attempt {
  for (const reading of take(readingsOf(oldText, newText), replaceAll ? 1 : Infinity)) {
    const change = changeOf(reading.oldText, reading.newText, reading.startsLine)
    const anchor = anchorOf(source, change)
    for (const matcher of replaceAll ? spacingMatchers : looseMatchers) {
      const places = take(
        matches(source, change, anchor, matcher, !replaceAll),
        replaceAll ? Infinity : placesListed + 1,
      )
      if (places.length === 0) continue
      if (places.length > 1 && !replaceAll) return fail(ambiguous(source, places, `None is exact. ${quoteMore}.`))
      const landed = landAll(matcher.name, places, (place) => land(source, change, place))
      return landed.ok ? succeed(afterReading(landed.value, reading.forgiven)) : landed
    }
  }
  return undefined
}

/** Adds what a reading of the request forgave. If the matcher forgave nothing more, the reading gives it its name. */
export function afterReading(landing: Landing, forgiven: ReadonlyArray<string>): Landing {
  const name = landing.forgiven.length === 0 ? forgiven.at(-1)?.replace(" ", "-") : undefined
  return { ...landing, matcher: name ?? landing.matcher, forgiven: [...forgiven, ...landing.forgiven] }
}

/** A host's match is merged like any other if it has the quote's lines, and is otherwise replaced as given. */
export function withHost(source: Source, edit: Edit, matchers: ReadonlyArray<Matcher>): Attempt {
  const isInText = ({ start, end }: Span) => 0 <= start && start < end && end <= source.text.length
  for (const matcher of matchers) {
    const places = take(matcher.find(source.text, edit.oldText), placesListed + 1).filter(isInText)
    if (places.length === 0) continue
    if (places.length > 1) return fail(ambiguous(source, places, `None is exact. ${quoteMore}.`))
    const change = changeOf(edit.oldText, edit.newText)
    return landAll(matcher.name, places, (place) => {
      const lines = source
        .slice(place)
        .split("\n")
        .filter((line) => !isBlank(line))
      const landed =
        lines.length > 0 && lines.length === change.filled.length
          ? land(source, change, visible(source, place))
          : succeed({ splices: [{ start: place.start, end: place.end, text: edit.newText }] })
      return landed.ok ? succeed({ splices: landed.value.splices, forgiven: [matcher.name] }) : landed
    })
  }
  return undefined
}

/** A shorter new text is found in files by chance. */
const distinctiveLength = 8

/** Why a quote is nowhere: its change was made already, or the nearest lines differ. */
export function explainMiss(source: Source, { oldText, newText }: Edit): Refusal {
  const added = withoutSpace(newText)
  // What is left of a quote after a deletion was in the file before the edit, too.
  if (added.length >= distinctiveLength && !withoutSpace(oldText).includes(added)) {
    const present = loosely(source, { oldText: newText, newText, replaceAll: false })
    if (present?.ok && present.value.places[0]) return alreadyApplied(source, present.value.places[0])
  }
  return miss(source, oldText)
}

/** Merges a change at one inexact match, unless that is unsafe or the change is there already. */
export function land(source: Source, change: LineEdit, place: Span): Outcome<Merged, Refusal> {
  if (holdsAddition(source, change, place)) return fail(alreadyApplied(source, place))
  const laid = realigned(source, change, place)
  const merged = merge(source, laid?.change ?? change, place, laid?.lines)
  if (merged.ok) return merged
  const newText = change.after.join("\n")
  const [oldIndent, newIndent] = [change.before, change.after].map((lines) =>
    indentOf(lines.find((line) => line) ?? ""),
  )
  const hasNewIndent = oldIndent === newIndent || indentOf(source.line(source.lineAt(place.start))) === newIndent
  const holdsNewText = hasNewIndent && source.slice(place) === newText.trim()
  return fail(
    holdsNewText ? alreadyApplied(source, place) : unsafe(merged.error, source, change.before.join("\n"), place),
  )
}

/** An edit that only adds around its quote still matches once it is made. The file then has all of the new text. */
function holdsAddition(source: Source, { before, after }: LineEdit, { start, end }: Span): boolean {
  const tokens = (text: string) =>
    piecesOf(plain(text))
      .map((piece) => ` ${piece.text}`)
      .join("")
  const newText = after.join("\n")
  if (withoutSpace(newText).length <= withoutSpace(before.join("")).length) return false
  const [old, added] = [tokens(before.join("\n")), tokens(newText)]
  const at = added.indexOf(old)
  if (at < 0) return false
  const reach = 2 * newText.length + 200
  const above = tokens(source.text.slice(Math.max(0, start - reach), start))
  const below = tokens(source.text.slice(end, end + reach))
  return above.endsWith(added.slice(0, at + 1)) && below.startsWith(added.slice(at + old.length - 1))
}

function landAll(
  matcher: string,
  places: ReadonlyArray<Span>,
  landAt: (place: Span) => Outcome<Merged, Refusal>,
): Outcome<Landing, Refusal> {
  const splices: Array<Splice> = []
  const forgiven = new Set<string>()
  for (const place of places) {
    const landed = landAt(place)
    if (!landed.ok) return landed
    for (const kind of landed.value.forgiven) forgiven.add(kind)
    // Neighbouring places can both claim the line break between them.
    for (const { start, end, text } of landed.value.splices) {
      splices.push({ start: Math.max(start, splices.at(-1)?.end ?? 0), end, text })
    }
  }
  return succeed({ matcher, places, splices, forgiven: [...forgiven] })
}

function visible(source: Source, span: Span): Span {
  const text = source.slice(span)
  return { start: span.end - text.trimStart().length, end: span.start + text.trimEnd().length }
}

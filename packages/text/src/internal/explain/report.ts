/** Refusals, worded so that the next call can succeed without another read. */
import type { Hazard } from "../merge/merge.ts"
import { comparison, filledLines } from "./comparison.ts"
import { cut, linesAt } from "./listing.ts"
import { twins } from "./twins.ts"
import { nearestRank } from "./nearest.ts"
import type { Source } from "../source/source.ts"
import type { Span } from "../source/text.ts"

/** Why an edit was not made. `message` is the whole report for the model, without the path. Lines count from 1. */
export type Refusal =
  | {
      readonly reason: "no-match"
      readonly message: string
      readonly alreadyApplied: boolean
      readonly nearestLine?: number | undefined
    }
  | { readonly reason: "ambiguous"; readonly message: string; readonly lines: ReadonlyArray<number> }
  | { readonly reason: "unsafe"; readonly message: string }
  | { readonly reason: "no-change"; readonly message: string }

/** How many places an ambiguous quote is reported at. */
export const placesListed = 20
const soughtShown = 200

const causes: Record<Hazard | "number", string> = {
  number: "The text matches only by cutting a number in two.",
  nesting: "The text matches only with other nesting, and indentation has meaning in this file.",
  depth: "The quote's indentation is not the file's, and the depth of a new line cannot be derived from it.",
  string: "The text matches only with other whitespace inside a string on a line to be changed.",
  content: "The quote's whitespace is not the file's, so what a multi-line string or block is to hold cannot be told.",
  respacing: "The edit changes only indentation, but the indentation that it quotes is not the file's.",
}

export const noChange: Refusal = {
  reason: "no-change",
  message: "The old and the new text are the same, so there is nothing to change.",
}

export const onlyEndings: Refusal = {
  reason: "no-change",
  message: "The old and the new text differ only in line endings, which an edit keeps as the file has them.",
}

export function unsafe(cause: keyof typeof causes, source: Source, quote: string, place: Span): Refusal {
  const { text: lines } = comparison(source, quote, source.rankOf(source.lineAt(place.start)))
  return { reason: "unsafe", message: `${causes[cause]} The file has:\n${lines}\nQuote these lines exactly.` }
}

/** The lines that were seen are now at `place`, and differ. The quote may fit some `other` place by chance. */
export function outdated(source: Source, place: Span, other: Span | undefined): Refusal {
  const next = other
    ? `The text does match at line ${source.lineAt(other.start) + 1}, but that is another place. If you mean it, read the file again.`
    : "Quote them as they are now."
  const cause = "These lines have changed since you saw them, in a way that may matter."
  return { reason: "unsafe", message: `${cause} The file has:\n${linesAt(source, place)}\n${next}` }
}

export function ambiguous(source: Source, places: ReadonlyArray<Span>, next: string): Refusal {
  const lines = places
    .slice(0, placesListed)
    .map(({ start }) => source.lineAt(source.text[start] === "\n" ? start + 1 : start) + 1)
  const count = places.length > placesListed ? `more than ${placesListed}` : places.length
  const distinct = [...new Set(lines)]
  const where = `${distinct.length > 1 ? "lines" : "line"} ${distinct.join(", ")}${places.length > placesListed ? ", …" : ""}`
  const message = `The text matches ${count} places, at ${where}:\n${twins(source, places.slice(0, placesListed))}\n${next}`
  return { reason: "ambiguous", lines, message }
}

export function alreadyApplied(source: Source, place: Span): Refusal {
  const lines = linesAt(source, place)
  const message = `The change seems to be already applied. The file has:\n${lines}\nIf so, do not send it again.`
  return { reason: "no-match", alreadyApplied: true, nearestLine: source.lineAt(place.start) + 1, message }
}

export function miss(source: Source, quote: string): Refusal {
  const sought = `The text was not found:\n${cut(quote, 0, soughtShown)}`
  const nearest = nearestRank(source, filledLines(quote))
  if (nearest === undefined) {
    const finding = source.text === "" ? "The file is empty." : "Nothing in the file resembles it."
    const message = `${sought}\n${finding} Check the path, or read the file again.`
    return { reason: "no-match", alreadyApplied: false, message }
  }
  const { first, text } = comparison(source, quote, nearest)
  const message = `${sought}\nThe nearest lines are:\n${text}\nQuote the file's text, without the line numbers.`
  return { reason: "no-match", alreadyApplied: false, nearestLine: first + 1, message }
}

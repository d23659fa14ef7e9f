import { fail, type Outcome, succeed } from "../../../Outcome.ts"
import { countWhile, plain } from "../../source/text.ts"
import { indexLines } from "../../lines.ts"
import { excerpt } from "../model.ts"

/** Each takes a pass over the file, and a patch may have thousands of hunks. */
const HINTS = 8

const loosely = (line: string): string => plain(line).trim().replace(/\s+/g, " ")

function indexBy(text: string, key: (line: string) => string): (line: string) => ReadonlyArray<number> {
  let index: ReturnType<typeof indexLines> | undefined
  return (sought) => (index ??= indexLines(text, key)).get(key(sought)) ?? []
}

const firstFrom = (places: ReadonlyArray<number>, from: number): number | undefined =>
  places[countWhile(places, (place) => place < from)]

/** Finds the lines, from 0, of a hunk's anchors, given where the previous hunk ended and where its anchors were. */
export function anchorFinder(text: string) {
  const exact = indexBy(text, (line) => line)
  const similar = indexBy(text, loosely)

  let hintsLeft = HINTS

  function hintAt(anchor: string, from: number): string {
    if (hintsLeft-- <= 0) return ""
    const lines = text.split("\n")
    const part = loosely(anchor)
    const near = lines.findIndex((line, index) => index >= from && loosely(line).includes(part))
    return near < 0 ? "" : `It is part of line ${near + 1}, ${excerpt(lines[near] ?? "")}. `
  }

  function outermost(anchor: string, cursor: number, previous: ReadonlyArray<number>): number | undefined {
    const below = firstFrom(exact(anchor), cursor) ?? firstFrom(similar(anchor), cursor)
    if (below !== undefined) return below
    // A second hunk in one function names it again, and a hunk out of order may still name just one line.
    const above = similar(anchor)
    return previous.find((line) => firstFrom(above, line) === line) ?? (above.length === 1 ? above[0] : undefined)
  }

  function find(
    anchors: ReadonlyArray<string>,
    cursor: number,
    previous: ReadonlyArray<number>,
  ): Outcome<number[], string> {
    const found: number[] = []
    for (const anchor of anchors) {
      const outer = found.at(-1)
      // An inner anchor is often quoted without its indentation, and then must not prefer a later line that has none.
      const line = outer === undefined ? outermost(anchor, cursor, previous) : firstFrom(similar(anchor), outer + 1)
      if (line === undefined) {
        const from = outer === undefined ? cursor : outer + 1
        return fail(
          `The anchor ${excerpt(anchor)} is not a line of the file${from > 0 ? ` below line ${from}` : ""}. ` +
            hintAt(anchor, from) +
            'After "@@", quote a whole line that comes before the change, or nothing.',
        )
      }
      found.push(line)
    }
    return succeed(found)
  }

  /** The last line up to `line` that an anchor names. */
  function lastUpTo(anchor: string, line: number): number | undefined {
    const places = similar(anchor)
    return places[countWhile(places, (place) => place <= line) - 1]
  }

  return { find, lastUpTo }
}

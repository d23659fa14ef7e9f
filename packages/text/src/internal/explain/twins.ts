/** Shows what tells apart the places that one quote matches, so that the next quote can include it. */
import { enclosing } from "../merge/nesting.ts"
import type { Source } from "../source/source.ts"
import { isBlank, type Span } from "../source/text.ts"
import { cut, listing, range, type Shown } from "./listing.ts"

const linesSearched = 60
/** Up to this far from a place, the lines between are shown too, so that they can be quoted. */
const linesBridged = 8
const budget = 4000
const beside = 60

/** Each place with the nearest lines that no other place has, under the line that heads its block. */
export function twins(source: Source, places: ReadonlyArray<Span>): string {
  const edges = places.map(({ start, end }) => {
    const first = source.lineAt(source.text[start] === "\n" ? start + 1 : start)
    return { start, end, first, last: Math.max(first, source.lineAt(end - 1)) }
  })
  const above = distances(
    edges.map(({ first }) => first),
    -1,
    source,
  )
  const below = distances(
    edges.map(({ last }) => last),
    1,
    source,
  )
  const heads = edges.map(({ first }) => enclosing(source, source.span(first).start))
  const isShared = (line: number) => heads.every((lines) => lines.includes(line))

  const ownHeads = heads.map((lines) => lines.findLast((line) => !isShared(line)))
  const names = ownHeads.map((line) => (line === undefined ? "" : source.line(line).trim()))

  const blocks = edges.map(({ start, end, first, last }, at) => {
    const { start: lineStart, end: lineEnd } = source.span(first)
    if (edges.some((other, index) => index !== at && other.first === first)) {
      const from = Math.max(0, start - lineStart - beside)
      const length = Math.min(end, start + beside, lineEnd) - lineStart + beside - from
      return `${first + 1}\t${cut(source.line(first), from, length)}`
    }
    const [up = Infinity, down = Infinity] = [above[at], below[at]]
    const head = ownHeads[at]
    // What lies above says more about a place, so it is preferred unless it is much farther.
    const telling =
      up <= Math.max(down, 3) || (up < Infinity && down > linesBridged)
        ? reaching(source, first, -up)
        : reaching(source, last, down)
    // Among records that open alike, what differs above may be the end of the record before.
    const isNamed = names.filter((name) => name === names[at]).length === 1
    if (!isNamed && up > 1 && down <= linesBridged) telling.push(...reaching(source, last, down))
    const column = start - lineStart
    const lines = [...(head === undefined ? [] : [{ line: head }]), ...telling, { line: last }, { line: first, column }]
    return listing(source, last - first > 3 ? lines : [...range(source, first, last), ...lines])
  })

  const distinct = [...new Set(blocks)]
  let size = 0
  const shown = distinct.filter((block, at) => (size += block.length) <= budget || at < 2)
  return shown.join("\n--\n") + (shown.length < distinct.length ? `\n--\n(${distinct.length - shown.length} more)` : "")
}

/** The lines from `line` to one that is `distance` away, or only the latter if it is far. */
function reaching(source: Source, line: number, distance: number): Array<Shown> {
  if (!Number.isFinite(distance)) return []
  const other = line + distance
  if (Math.abs(distance) > linesBridged) return range(source, other, other)
  return range(source, Math.min(line, other), Math.max(line, other))
}

/** For each of `lines`, how far one has to go in a direction until the text passed is that of no other. */
function distances(lines: ReadonlyArray<number>, direction: 1 | -1, source: Source): Array<number> {
  const textAt = (line: number) => (line < 0 || line >= source.starts.length ? undefined : source.line(line).trim())
  return lines.map((line, at) => {
    let rivals = lines.filter((_, index) => index !== at)
    for (let distance = 0; distance <= linesSearched; distance++) {
      const text = textAt(line + direction * distance)
      if (text === undefined) break
      rivals = rivals.filter((rival) => textAt(rival + direction * distance) === text)
      if (rivals.length === 0 && !isBlank(text)) return distance
    }
    return Infinity
  })
}

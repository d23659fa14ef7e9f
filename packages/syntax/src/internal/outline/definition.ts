/** Turns what a language's rules found, by offsets, into nested definitions with names and lines. */

/** A `declaration` is defined elsewhere. A `field` is data in a type. A `section` is a heading, key or style rule. */
export type Kind = "namespace" | "type" | "function" | "variable" | "field" | "declaration" | "section"

/** Something that a file defines. Lines are from 1. @unstable */
export interface Definition {
  readonly name: string
  /** The names around it, then its own. A Go method has its receiver's type first. */
  readonly path: ReadonlyArray<string>
  readonly kind: Kind
  /** Its first line, without decorators or body. */
  readonly head: string
  /** The line of its name. */
  readonly line: number
  /** Where its name starts on that line, from 0, in UTF-16 units. */
  readonly column: number
  /** The first line of all of it, with its decorators and the comment above. */
  readonly start: number
  readonly end: number
  /** Other code stands on its first or last line, so those lines are not its alone. */
  readonly sharesLines: boolean
  /** The parser stumbled inside it, so `end` may be wrong. */
  readonly hasErrors: boolean
  readonly children: ReadonlyArray<Definition>
}

export interface Span {
  readonly start: number
  readonly end: number
}

/** A definition as rules report it. Its span includes its decorators. */
export interface Found extends Span {
  readonly name: string
  readonly kind: Kind
  readonly nameAt: number
  /** Where the head starts and the body starts. The head also ends with the name's line. */
  readonly head: Span | string
  /** The names that it is written under, such as `Cart` in `Cart::total`. */
  readonly owner?: ReadonlyArray<string> | undefined
  /** What its members are named after, if not after it. */
  readonly scope?: ReadonlyArray<string> | undefined
  /** An overload's signature, which is one definition with the next of its name. */
  readonly continues?: boolean | undefined
  readonly hasErrors?: boolean | undefined
}

/** In any order: definitions are nested by their spans. */
export interface Findings {
  readonly found: ReadonlyArray<Found>
  readonly comments: ReadonlyArray<Span>
  /** The first line that did not parse. */
  readonly errorLine?: number | undefined
}

export type Outliner = (text: string, path: string) => Findings | Promise<Findings>

const LONGEST_HEAD = 120
const DEEPEST = 64

/** A comment that speaks for the whole file, if only comments stand before it: a shebang, a licence or a pragma. */
const aboutTheFile =
  /^(?:#!|\/[/*]!\s)|^\W*(?:Copyright\b|SPDX-|-\*-|(?:en)?coding[:=]|frozen_string_literal:|typed:|<reference\s|@(?:ts-(?:no)?check|flow|jsx\w*|license|file\w*)\b|eslint-disable\s|(?:mypy|pyright|ruff|flake8):|shellcheck shell=|yaml-language-server:)/

/** The end of the last such comment. */
function headerEnd(text: string, comments: ReadonlyArray<Span>): number {
  let [previous, end] = [0, 0]
  for (const comment of comments.toSorted((a, b) => a.start - b.start)) {
    if (/\S/.test(text.slice(previous, comment.start))) break
    const opening = text.slice(comment.start, Math.min(comment.end, comment.start + 200))
    if (aboutTheFile.test(opening)) end = comment.end
    previous = comment.end
  }
  return end
}

/** The lines of a text, from 1. */
function linesOf(text: string) {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  const at = (offset: number) => {
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >>> 1
      if ((starts[middle] ?? 0) <= offset) low = middle
      else high = middle
    }
    return low + 1
  }
  const startOf = (offset: number) => starts[at(offset) - 1] ?? 0
  const endOf = (offset: number) => (starts[at(offset)] ?? text.length + 1) - 1
  /** The first offset from `offset` that holds none of `skipped`. */
  const skip = (offset: number, skipped: string) => {
    while (offset < text.length && skipped.includes(text.charAt(offset))) offset++
    return offset
  }
  const trimmedEnd = ({ start, end }: Span) => {
    while (end > start + 1 && /\s/.test(text.charAt(end - 1))) end--
    return end
  }
  const isFirst = (offset: number) => skip(startOf(offset), " \t") >= offset
  return { at, startOf, endOf, skip, trimmedEnd, isFirst }
}

function joinOverloads(found: ReadonlyArray<Found>): Array<Found> {
  const joined: Array<Found> = []
  let open = -1
  for (const each of found) {
    const first = joined[open]
    if (first?.continues && each.start >= first.end && each.name === first.name) {
      joined[open] = { ...first, end: each.end, kind: each.kind, continues: each.continues }
      continue
    }
    if (first === undefined || each.start >= first.end) open = each.continues ? joined.length : -1
    joined.push(each)
  }
  return joined
}

export function definitionsOf(text: string, { found, comments }: Findings): ReadonlyArray<Definition> {
  const lines = linesOf(text)
  const commentStarts = new Set(comments.map(({ start }) => start))
  const isLast = (offset: number) => {
    const next = lines.skip(offset, " \t;,")
    return next >= lines.endOf(offset) || commentStarts.has(next)
  }
  // For each comment that has its lines to itself: its first line, by its last.
  const above = new Map<number, number>()
  const header = headerEnd(text, comments)
  for (const comment of comments) {
    const end = lines.trimmedEnd(comment)
    if (comment.start >= header && lines.isFirst(comment.start) && isLast(end))
      above.set(lines.at(end), lines.at(comment.start))
  }
  const withComment = (line: number) => {
    for (let first = above.get(line - 1); first !== undefined; first = above.get(line - 1)) line = first
    return line
  }
  const headOf = ({ head, nameAt }: Found) => {
    const end = typeof head === "string" ? 0 : Math.min(head.end, lines.endOf(nameAt), head.start + 4 * LONGEST_HEAD)
    const whole = typeof head === "string" ? head : text.slice(head.start, end)
    const short = whole.replace(/\s+/g, " ").replace(/^ |(?: ?(?:[{;\\]| =))? ?$/g, "")
    return short.length > LONGEST_HEAD ? `${short.slice(0, LONGEST_HEAD).toWellFormed()}…` : short
  }

  const top: Array<Definition> = []
  const open: Array<{ found: Found; scope: ReadonlyArray<string>; children: Array<Definition> }> = []
  const sorted = joinOverloads(found.toSorted((a, b) => a.start - b.start || b.end - a.end))
  for (const [index, each] of sorted.entries()) {
    // Names that share one statement, as in `a, b = 1, 2`, are neighbours.
    const holds = ({ start, end }: Span) => each.start < end && (start < each.start || each.end < end)
    for (let last = open.at(-1); last && !holds(last.found); last = open.at(-1)) open.pop()
    const parent = open.at(-1)
    const isLocal = parent?.found.kind === "function" || parent?.found.kind === "variable"
    if (open.length >= DEEPEST || (isLocal && /variable|field|declaration/.test(each.kind))) continue
    const outer = [...(parent?.scope ?? []), ...(each.owner ?? [])]
    const end = lines.trimmedEnd(each)
    const isFirst = lines.isFirst(each.start)
    const hasTwin = [sorted[index - 1], sorted[index + 1]].some(
      (other) => other?.start === each.start && other.end === each.end,
    )
    const children: Array<Definition> = []
    const siblings = parent?.children ?? top
    siblings.push({
      name: each.name,
      path: [...outer, each.name],
      kind: each.kind,
      head: headOf(each),
      line: lines.at(each.nameAt),
      column: each.nameAt - lines.startOf(each.nameAt),
      start: isFirst ? withComment(lines.at(each.start)) : lines.at(each.start),
      end: lines.at(end - 1),
      sharesLines: hasTwin || !isFirst || !isLast(end),
      hasErrors: each.hasErrors ?? false,
      children,
    })
    open.push({ found: each, scope: [...outer, ...(each.scope ?? [each.name])], children })
  }
  return top
}

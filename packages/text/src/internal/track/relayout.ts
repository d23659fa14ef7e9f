/** Writes the edited tokens of a seen version in the layout that the file has now. */
import { type Depth, translation, type Units } from "../merge/indentation.ts"
import type { Passage } from "./passage.ts"
import { indentOf } from "../source/text.ts"
import { isCloser, tokenOrigins, type Words } from "./tokenOrigins.ts"

/** `removed` tokens from `start` on in `seen` became `added` tokens in `edited`. In `current` they start at `at`. */
interface Replacement {
  readonly seen: Passage
  readonly edited: Passage
  readonly current: Passage
  readonly start: number
  readonly at: number
  readonly removed: number
  readonly added: number
}

/** Which of the file's own gaps to keep: between untouched tokens, before new ones, and after them. */
const gapChoices = [
  { between: true, lead: true, trail: true },
  { between: true, lead: true, trail: false },
  { between: true, lead: false, trail: true },
  { between: true, lead: false, trail: false },
  { between: false, lead: false, trail: false },
]

/** The current passage with the replacement made, keeping less of its layout each time. Any may change the meaning. */
export function* relayouts(replacement: Replacement): Generator<string> {
  const { seen, edited, current, start, at, removed, added } = replacement
  const origins = [-1, ...tokenOrigins(linesOf(seen, start, removed), linesOf(edited, start, added)), removed]
  const indentFor = depthsAround(replacement)

  for (const { between, lead, trail } of gapChoices) {
    let next = 0
    const written: Array<Depth> = []
    /** How the edit moved the line that is being written. Lines that the formatter broke off it move too. */
    let moved: Depth | undefined

    const reindent = (gap: string) =>
      gap.replace(/(?<=\n)[ \t]*(?![ \t\n])/g, (indent) => indentFor(indent, written, next))

    function own(origin: number): string {
      const gap = current.gap(at + origin)
      return moved && !seen.startsLine(start + origin) ? gap.replace(`\n${moved.quoted}`, `\n${moved.actual}`) : gap
    }

    /** The semicolon or comma that a formatter put before a comment outlives that comment. */
    function separatorBeforeRemoved(from: number | undefined, to: number): string {
      if (from === undefined || from === to) return ""
      const isRemark = seen.tokens.slice(start + from, start + to).every(({ isCode }) => !isCode)
      return (isRemark && seen.gap(start + from).trim() === "" && /^[;,]/.exec(current.gap(at + from))?.[0]) || ""
    }

    function gapBefore(index: number, above: number | undefined, origin: number | undefined): string {
      const gap = edited.gap(start + index)
      const isAsSeen = (other: number) => seen.gap(start + other) === gap
      const following = above === undefined ? undefined : above + 1
      if (between && origin !== undefined && origin === following && isAsSeen(origin)) return own(origin)

      const startsRemark = edited.tokens[start + index]?.isCode === false
      // The break that a formatter put before a closing bracket is that bracket's alone.
      const isAnothersBreak = (other: number) =>
        !gap.includes("\n") && isCloser(seen.token(start + other)) && !isCloser(edited.token(start + index))
      let layout = reindent(gap)
      if (trail && origin !== undefined && isAsSeen(origin)) {
        const isEnded = edited.tokens[start + index - 1]?.takesSeparator === false
        layout = isEnded ? own(origin).replace(/^[;,]/, "") : separatorBeforeRemoved(following, origin) + own(origin)
      } else if (lead && following !== undefined && isAsSeen(following) && !isAnothersBreak(following)) {
        layout = own(following)
      } else if (lead && following !== undefined && (gap.includes("\n") || startsRemark) && !gap.includes("(")) {
        // The line keeps the semicolon or comma that the formatter ended it with.
        const [ours, theirs] = [current.gap(at + following).trimEnd(), seen.gap(start + following).trimEnd()]
        if (theirs === gap.trimEnd() && !ours.includes("(")) layout = ours + reindent(gap.slice(theirs.length))
      }
      // A line break between two values may be all that ends a statement.
      const partsValues =
        /[\w$)\]}"'`]$/.test(edited.token(start + index - 1)) && /^[\w$"']/.test(edited.token(start + index))
      return (partsValues || startsRemark) && /[\n;]/.test(gap) && !/[\n;]/.test(layout) ? reindent(gap) : layout
    }

    const pieces = origins.slice(1).map((origin, index) => {
      next = origin ?? next
      const layout = gapBefore(index, origins[index], origin)
      if (index === added) return layout
      if (edited.startsLine(start + index)) {
        const actual = layout.includes("\n") ? indentOf(layout.slice(layout.lastIndexOf("\n") + 1)) : undefined
        if (actual !== undefined) written.push({ quoted: edited.indentAt(start + index), actual })
        const isMoved = actual !== undefined && origin !== undefined && current.startsLine(at + origin)
        moved = isMoved ? { quoted: current.indentAt(at + origin), actual } : undefined
      }
      const token = edited.token(start + index)
      if (origin === undefined) return layout + token
      next = origin + 1
      return layout + (token === seen.token(start + origin) ? current.token(at + origin) : token)
    })
    const [from, to] = [current.gapSpan(at).start, current.gapSpan(at + removed).end]
    yield current.text.slice(0, from) + pieces.join("") + current.text.slice(to)
  }
}

function linesOf(passage: Passage, start: number, count: number): Array<Words> {
  const lines: Array<Array<string>> = []
  for (const [step, { word }] of passage.tokens.slice(start, start + count).entries()) {
    if (step === 0 || passage.startsLine(start + step)) lines.push([])
    lines.at(-1)?.push(word)
  }
  return lines
}

/** A token, counted from the first replaced one, that starts a line both as it was seen and now. */
interface LineStart extends Depth {
  readonly offset: number
  readonly isCode: boolean
}

const tokensConsulted = 400

function lineStartsAround({ seen, current, start, at, removed }: Replacement): Array<LineStart> {
  const isShared = (offset: number) =>
    seen.keys[start + offset] !== undefined && seen.keys[start + offset] === current.keys[at + offset]
  let [from, to] = [0, removed]
  while (from > -tokensConsulted && isShared(from - 1)) from--
  while (to < removed + tokensConsulted && isShared(to)) to++
  return Array.from({ length: to - from }, (_, step) => from + step)
    .filter((offset) => seen.startsLine(start + offset) && current.startsLine(at + offset))
    .map((offset) => ({
      offset,
      quoted: seen.indentAt(start + offset),
      actual: current.indentAt(at + offset),
      isCode: seen.tokens[start + offset]?.isCode ?? false,
    }))
}

/** A new line, between those `written` and the token at `offset`, goes level with a sibling or below its parent. */
function depthsAround(replacement: Replacement) {
  const { seen, current, start, at } = replacement
  const lines = lineStartsAround(replacement)
  const [level] = lines
    .filter(({ isCode }) => isCode)
    .flatMap(({ quoted, actual }, index, code) => {
      const above = code[index - 1] ?? { quoted, actual }
      const step = { quoted: quoted.slice(above.quoted.length), actual: actual.slice(above.actual.length) }
      return /\t| {2}/.test(step.quoted) && step.actual !== "" ? [step] : []
    })
    .sort((a, b) => a.quoted.length - b.quoted.length)
  const unitOf = (step: string | undefined) => (step?.includes("\t") ? "tab" : step?.length)
  const units: Units = { request: unitOf(level?.quoted), file: unitOf(level?.actual) }

  return (indent: string, written: ReadonlyArray<Depth>, offset: number): string => {
    const encloses = ({ quoted }: Depth) => quoted.length <= indent.length
    const above = written.findLast(encloses) ?? lines.findLast((line) => line.offset < 0 && encloses(line))
    const below = lines.find((line) => line.offset >= offset && encloses(line))
    const sibling = [above, below].find((line) => line?.quoted === indent)
    if (sibling) return sibling.actual
    const parent = above ?? { quoted: seen.indentAt(start), actual: current.indentAt(at) }
    const child = level ? [{ quoted: parent.quoted + level.quoted, actual: parent.actual + level.actual }] : []
    return (translation([parent, ...child], units) ?? translation([parent], units))?.(indent) ?? indent
  }
}

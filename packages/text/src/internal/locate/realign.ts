/** Lays a quote over lines that it does not match one for one: it leaves out comments, or wraps inside brackets otherwise. */
import { contextsAt } from "../lexical/context.ts"
import { tokensOf } from "../lexical/tokens.ts"
import { type LineEdit, changeOfLines } from "../source/change.ts"
import type { Source } from "../source/source.ts"
import { isBlank, plain, type Span, withoutSpace } from "../source/text.ts"
import { spaced } from "./matchers.ts"

/** Lines `from` to `to` of the quote, which have the text of a span of the file. Both ends are included. */
interface Group extends Span {
  readonly from: number
  readonly to: number
}

/** By how many lines the quote and the file may get out of step. */
export const mostDrift = 60
export const longestLine = 2000
const danglingComma = /,(?=\s*\n\s*[)\]}])/g

/** The groups of a match that starts at `start`. The last one ends where the match does. */
export function groupsAt(source: Source, change: LineEdit, start: number): ReadonlyArray<Group> | undefined {
  const { before, filled } = change
  const { language } = source
  const key = (text: string) => spaced(plain(language.layout ? text.replace(danglingComma, "") : text), language)
  const top = source.rankOf(source.lineAt(start))
  const spanAt = (rank: number) => source.span(source.filled[rank] ?? Infinity)
  const groups: Array<Group> = []

  for (let [at, rank] = [0, top]; at < filled.length; at++, rank++) {
    const from = filled[at] ?? 0
    const isLeftOut = (line: Span) =>
      commentIn(source, line) <= source.spaceAfter(line.start) && key(source.slice(line)) !== key(before[from] ?? "")
    while (at > 0 && isLeftOut(spanAt(rank)) && staysWhole(change, filled[at - 1] ?? 0, from)) rank++
    const begin = at === 0 ? start : spanAt(rank).start

    for (let size = 0; ; size++) {
      const [to, { end }] = [filled[at], spanAt(rank)]
      const isOff = Math.max(size, Math.abs(rank - top - at)) > mostDrift || end - spanAt(rank).start > longestLine
      if (to === undefined || rank >= source.filled.length || isOff) return undefined
      const [ours, theirs] = [key(source.text.slice(begin, end)), key(before.slice(from, to + 1).join("\n"))]
      const lacksComment = () =>
        size === 0 && change.kept.has(from) && key(source.text.slice(begin, commentIn(source, spanAt(rank)))) === theirs
      const endsInside = to === before.length - 1 && ours.startsWith(theirs)
      if (ours === theirs || endsInside || lacksComment()) {
        const rest = endsInside ? withoutSpace(ours.slice(theirs.length)).length : 0
        groups.push({ from, to, start: begin, end: visibleBefore(source, end, rest) })
        break
      }
      if (language.spacing !== "optional") return undefined
      if (theirs.startsWith(ours.replace(/,$/, ""))) rank++
      else if (ours.startsWith(theirs.replace(/,$/, ""))) at++
      else return undefined
    }
  }
  return groups.every((group) => wrapsFreely(source, change, group)) && keepsCommas(source, change, groups)
    ? groups
    : undefined
}

/** Where the comment that ends a line starts. Past the line's end, if there is none. */
function commentIn(source: Source, { start, end }: Span): number {
  const literal = end > start ? source.literalAt(source.spaceBefore(end) - 1) : undefined
  return literal?.kind === "comment" ? literal.start : end + 1
}

/** The end of the visible text before `offset`, without its last `count` characters. */
function visibleBefore(source: Source, offset: number, count: number): number {
  let end = source.spaceBefore(offset)
  for (let passed = 0; passed < count; passed++) end = source.spaceBefore(end - 1)
  return end
}

const positions = new WeakMap<LineEdit, ReadonlyMap<number | undefined, number>>()

/** Whether the edit leaves lines `from` to `to` of its quote alone, and puts nothing between them. */
function staysWhole(change: LineEdit, from: number, to: number): boolean {
  const places = positions.get(change) ?? new Map(change.origins.map((origin, index) => [origin, index]))
  positions.set(change, places)
  for (let index = from; index <= to; index++) if (!change.kept.has(index)) return false
  return (places.get(to) ?? 0) - (places.get(from) ?? 0) === to - from
}

/** Whether each line break of a group, on both sides, lies in code where it is only a space. */
function wrapsFreely(source: Source, { before }: LineEdit, group: Group): boolean {
  return [source.slice(group).split("\n"), before.slice(group.from, group.to + 1)].every((all) => {
    const lines = all.filter((line) => !isBlank(line))
    if (lines.length === 1) return true
    return contextsAt(source, group, lines).every(({ bracket, content, inRemark, code }, at, contexts) => {
      const above = contexts[at - 1]?.code.trimEnd()
      if (above === undefined) return true
      const endsInComment = above.length < (lines[at - 1] ?? "").trimEnd().length
      // Between braces a line break may end a statement.
      const isFree = bracket === "{" ? /[,{]$/.test(above) || /^\s*\}/.test(code) : bracket !== undefined
      return isFree && !content && !inRemark && !endsInComment
    })
  })
}

/** Whether no comma that was passed over has meaning, as that of `(x,)` has in Python. */
function keepsCommas(source: Source, { before }: LineEdit, groups: ReadonlyArray<Group>): boolean {
  const sides = [
    groups.map((group) => source.slice(group)),
    groups.map(({ from, to }) => before.slice(from, to + 1).join("\n")),
  ]
  const [ours, theirs] = sides.map((texts) => plain(texts.join("\n")))
  if (sides.flat().every((text) => text.search(danglingComma) < 0)) return true
  const words = (text = "") => tokensOf(text, source.language).flatMap(({ word, isCode }) => (isCode ? [word] : []))
  return words(ours).join("\n") === words(theirs).join("\n")
}

/** A change in which each group is one line of the quote, and the file's lines for each. */
export interface Realigned {
  readonly change: LineEdit
  readonly lines: ReadonlyArray<Span>
}

/** Nothing, if the match has the quote's lines one for one. A group that the edit changes is written as it was sent. */
export function realigned(source: Source, change: LineEdit, match: Span): Realigned | undefined {
  const groups = groupsAt(source, change, match.start)
  if (groups?.at(-1)?.end !== match.end) return undefined
  const lines = groups.map(({ start, end }) => ({ start: source.lineAt(start), end: source.lineAt(end) }))
  const top = source.rankOf(lines[0]?.start ?? 0)
  const isOneForOne = (line: Span, rank: number) => line.end === line.start && line.start === source.filled[top + rank]
  if (lines.length === change.filled.length && lines.every(isOneForOne)) return undefined

  const lasts = new Map(groups.map(({ from, to }) => [from, to]))
  const before: Array<string> = []
  /** For each quoted line that stays, the line that it becomes part of. */
  const homes = new Map<number | undefined, number>()
  for (let from = 0; from < change.before.length; from++) {
    const to = lasts.get(from) ?? from
    if (staysWhole(change, from, to)) for (let index = from; index <= to; index++) homes.set(index, before.length)
    before.push(change.before.slice(from, to + 1).join("\n"))
    from = to
  }
  const after: Array<string> = []
  const repeats: Array<number | undefined> = []
  for (const [index, line] of change.after.entries()) {
    const home = homes.get(change.origins[index])
    if (home !== undefined && home === repeats.at(-1)) continue
    after.push(before[home ?? -1] ?? line)
    repeats.push(home)
  }
  return { change: changeOfLines(before, after, repeats, change.startsLine), lines }
}

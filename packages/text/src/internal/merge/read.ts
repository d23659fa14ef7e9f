/** Reads the file's lines at a match, and the sent ones in their place, to learn which of them are code. */
import { type Content, type Context, contextsAt } from "../lexical/context.ts"
import type { Source } from "../source/source.ts"
import { indentOf, isBlank } from "../source/text.ts"
import type { Row } from "./rows.ts"
import type { Counterpart, Site } from "./site.ts"

/** A line with what it starts in. */
export type Read<A> = A & { readonly context: Context }

export interface Quoted {
  /** The quoted lines that are not blank and start a line of the file. */
  readonly quoted: ReadonlyArray<Read<Counterpart>>
  /** The file's literal that is open at the end of a quoted line, or before the first. */
  readonly openAfter: (line: Counterpart | undefined) => Content | undefined
}

function withContexts<A>(lines: ReadonlyArray<A>, contexts: ReadonlyArray<Context>): Array<Read<A>> {
  return contexts.flatMap((context, at) => (lines[at] === undefined ? [] : [{ ...lines[at], context }]))
}

/** The file's own lines at a site, and the next one, which shows what is open at the end. */
export function readFile(source: Source, site: Site): Quoted {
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
export function readSent(
  source: Source,
  site: Site,
  rows: ReadonlyArray<Row>,
  quoted: ReadonlyArray<Read<Counterpart>>,
): Array<Read<Row>> {
  const isInside = ({ context: { content } }: Read<Counterpart>) => content?.hangs === true && content.opener < 0
  const [shown, beyond] = [quoted.findLast(isInside), quoted.find((line) => !isInside(line))]
  const above = source.span(source.filled[source.rankOf(source.lineAt(site.start + 1)) - 1] ?? 0)
  const followsOne = source.literalAt(above.end - 1)?.hangs === true
  const isBeyond = ({ index, sent, counterpart }: Row, line: Counterpart) =>
    counterpart
      ? counterpart.index >= line.index
      : Boolean(index) && !isBlank(sent) && indentOf(sent).length <= indentOf(line.quoted).length
  const firstBeyond = rows.findIndex((row) => beyond && isBeyond(row, beyond))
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

/** What replace tells the model: the count for each file, and a few changes that differ from each other. Pure. */
import type { Splice } from "@emend/text/TextFile"
import { splitsCharacter } from "../read/budget.ts"
import { linesOf } from "../references/lines.ts"
import { printable } from "../search/page.ts"
import { quantity } from "../words.ts"

/** The matches in one file. */
export interface FileCount {
  readonly path: string
  readonly count: number
}

export interface Rewritten extends FileCount {
  readonly text: string
  readonly splices: ReadonlyArray<Splice>
}

const FILES_LISTED = 60
const FORMS_SHOWN = 4
const SPLICES_SAMPLED = 2000
const MARGIN = 30
const WIDTH = 160

export const totalOf = (files: ReadonlyArray<FileCount>): number => files.reduce((sum, { count }) => sum + count, 0)

export const matches = (count: number): string => quantity(count, "match").replace(/s$/, "es")

/** Cuts between characters. */
const slice = (text: string, start: number, end: number) =>
  text.slice(...[start, end].map((at) => (splitsCharacter(text, at) ? at - 1 : at)))

const oneLine = (text: string) => {
  const flat = slice(text, 0, 4 * WIDTH)
    .replace(/\n\s*/g, "⏎")
    .trim()
  return flat.length > WIDTH ? `${slice(flat, 0, WIDTH)}…` : flat
}

/** Changes of one form differ only in their names. The neighbours count, so a match inside a longer word stands out. */
function formOf(text: string, { start, end, text: after }: Splice): string {
  const isWord = (offset: number) => /[\p{L}\p{N}_]/u.test(text.charAt(offset))
  const shapes = [text.slice(start, end), after].map((part) => part.slice(0, WIDTH).replace(/[\p{L}\p{N}_]+/gu, "a"))
  return JSON.stringify([isWord(start - 1), isWord(end), shapes])
}

/** Other matches that reach into the margins are shown whole and rewritten, or they would seem to have been missed. */
function show({ path, text, splices }: Rewritten, splice: Splice): string {
  const { start, end } = splice
  const lead = slice(text, Math.max(0, start - MARGIN), start).replace(/^[^]*\n/, "")
  const trail = slice(text, end, end + MARGIN).replace(/\n[^]*/, "")
  const [left, right] = [start - lead.length, end + trail.length]
  const near = splices.filter((each) => each === splice || (each.end > left && each.start < right))
  const [from, last] = [Math.min(left, near[0]?.start ?? start), near.at(-1)?.end ?? end]
  const rest = text.slice(last, Math.max(last, right))
  const now = near.map((each, index) => text.slice(near[index - 1]?.end ?? from, each.start) + each.text).join("")
  const place = `${printable(path)}:${linesOf(text).numberAt(from)}`
  return `${place}\n-${oneLine(text.slice(from, last) + rest)}\n+${oneLine(now + rest)}`
}

/** The commonest form, and then the rarest, which are the likeliest to be unintended. */
function examples(files: ReadonlyArray<Rewritten>): Array<string> {
  const forms = new Map<string, { file: Rewritten; splice: Splice; count: number }>()
  for (const file of files) {
    for (const splice of file.splices.slice(0, Math.ceil(SPLICES_SAMPLED / files.length))) {
      const form = formOf(file.text, splice)
      const known = forms.get(form) ?? { file, splice, count: 0 }
      forms.set(form, { ...known, count: known.count + 1 })
    }
  }
  const [commonest, ...others] = [...forms.values()].toSorted((a, b) => b.count - a.count)
  const rarest = others.toSorted((a, b) => a.count - b.count).slice(0, FORMS_SHOWN - 1)
  return (commonest ? [commonest, ...rarest] : []).map(({ file, splice }) => show(file, splice))
}

export function summaryOf(files: ReadonlyArray<Rewritten>): Array<string> {
  const rest = files.slice(FILES_LISTED)
  return [
    ...files.slice(0, FILES_LISTED).map(({ path, count }) => `${printable(path)}: ${count}`),
    ...(rest.length > 0 ? [`And ${totalOf(rest)} in ${quantity(rest.length, "more file")}.`] : []),
    "For example:",
    ...examples(files),
  ]
}

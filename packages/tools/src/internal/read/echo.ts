/**
 * Finds what `read` adds to a file's text, where a model has copied it back: line numbers, cut marks and the closing
 * line. Files may really hold text of that shape, so each needs evidence that it came from a read. Pure.
 */
import * as Language from "@emend/text/Language"
import { countLines } from "../seen/lineSet.ts"
import type { Content } from "../seen/seen.ts"

interface Rewrite {
  readonly path: string
  readonly before: string
  readonly after: string
  /** The versions of this file. */
  readonly own: ReadonlyArray<Content>
  /** Other files that the session has seen. A manual may quote them, so only a copy of a whole answer counts. */
  readonly others: ReadonlyArray<Content>
}

interface Echo {
  /** What read added. The rest of the line is not repeated, since it has not been checked for secrets. */
  readonly mark: string
  readonly what: string
}

interface Line {
  readonly at: number
  readonly text: string
}

const numbered = /^[ \t]*(\d+)\t(.*)$/s
const cutMark = /\[cut: (?:columns \d+-\d+ of|the line ends at column) (\d+)(?:; continue with column=\d+)?\]/
const closing = /\. version ([0-9a-f]{10})\]\s*$/
const paging = /\[Lines \d+-\d+(?: of (\d+))?\. Continue with offset=\d+\./
const cellMark = /^(?:--- cell \S+ \((?:code|markdown|raw)(?:, run \d+)?\) ---|\[cut: characters \d+-\d+ of \d+.*\])$/

/** Spares nearly every change the work of gathering evidence. One at a time, each is found by its first character. */
export const mayHoldEcho = (text: string): boolean =>
  ["[cut: ", ". version ", "Continue with offset=", "--- cell "].some((mark) => text.includes(mark)) ||
  (text.includes("\t") && /\d\t/.test(text))

/** The lines of `after` that `before` lacks, apart from blank ones. */
export function freshLines(before: string, after: string): ReadonlyArray<Line> {
  const known = new Set(before.split("\n"))
  return after
    .split("\n")
    .flatMap((text, index) => (known.has(text) || text.trim() === "" ? [] : { at: index + 1, text }))
}

export const looksCopied = ({ text }: Line): boolean =>
  [numbered, cutMark, closing, paging, cellMark].some((shape) => shape.test(text))

export function findEcho(rewrite: Rewrite): Echo | undefined {
  const { before, after, own, others } = rewrite
  const fresh = freshLines(before, after)
  const lastLine = countLines(after.trimEnd())
  const texts = [...own, ...others].flatMap(({ text }) => text ?? [])
  const totals = new Set(own.map(({ text = "" }) => countLines(text)))
  let lengths: ReadonlySet<number> | undefined

  for (const { at: line, text } of fresh) {
    const version = closing.exec(text)?.[1]
    const page = paging.exec(text)
    const named = line === lastLine ? [...own, ...others] : own
    const isClosing = version
      ? named.some(({ hash }) => hash.startsWith(version))
      : page !== null && line === lastLine && (page[1] === undefined || totals.has(Number(page[1])))
    if (isClosing)
      return {
        mark: page?.[0] ?? `version ${version}]`,
        what: "from the last line of a read, so it may be only one page",
      }

    const cut = cutMark.exec(text)
    if (cut === null) continue
    lengths ??= new Set(texts.flatMap((each) => each.split("\n").map(({ length }) => length)))
    if (lengths.has(Number(cut[1]))) return { mark: cut[0], what: "read's mark for a line that it did not show whole" }
  }
  const first = firstNumbered(rewrite, fresh)
  return first && { mark: `${first.number}\t`, what: "one of read's line numbers" }
}

/** Takes the sources of a notebook's cells. No program has such a line, so it needs no evidence. */
export const findEchoInCells = (before: string, after: string): Echo | undefined => {
  const found = freshLines(before, after).find(({ text }) => cellMark.test(text))
  return found && { mark: found.text, what: "read's mark for a cell" }
}

interface Numbered extends Line {
  readonly number: number
  readonly rest: string
}

function firstNumbered({ path, before, own, others }: Rewrite, fresh: ReadonlyArray<Line>): Numbered | undefined {
  const lines = fresh.flatMap((line): Array<Numbered> => {
    const [, number, rest = ""] = numbered.exec(line.text) ?? []
    return number === undefined || rest.trim() === "" ? [] : [{ ...line, number: Number(number), rest: rest.trim() }]
  })
  if (lines.length === 0) return undefined

  // The lines of a program do not start with their own numbers, though those of a table may.
  const language = Language.idOf(path)
  const isProgram = language !== undefined && language !== "text" && language !== "csv" && !/^\d+\t/m.test(before)
  const selfNumbered = lines.filter(({ at, number }) => at === number)
  if (isProgram && 2 * selfNumbered.length >= lines.length) return selfNumbered[0]

  const isWholeAnswer = fresh.every(({ text }) => /^\s*\d+(?:\t|$)/.test(text))
  for (const { text } of isWholeAnswer ? [...own, ...others] : own) {
    const original = text?.split("\n") ?? []
    const placed = lines.filter((line) => isFrom(original, line))
    if (placed[0] === undefined) continue
    // Below an added line, the numbers no longer fit.
    const known = new Set([...original.map((each) => each.trim()), ...placed.map(({ rest }) => rest)])
    if (2 * lines.filter(({ rest }) => known.has(rest)).length >= lines.length) return placed[0]
  }
  return undefined
}

/** Whether a line is the original one under its number, as it was or a little changed. A row's own number is neither. */
function isFrom(original: ReadonlyArray<string>, { at, number, text, rest }: Numbered): boolean {
  const old = original[number - 1]?.trim() ?? ""
  // Rows below a header count from another line than read does.
  if (at !== number && original[at - 1]?.trim() === rest) return false
  if (old === rest) return true
  const kept = shared(old, rest)
  return 2 * kept >= Math.max(old.length, rest.length) && (!numbered.test(old) || kept > shared(old, text.trim()))
}

/** How many characters two texts have in common at their two ends. */
function shared(a: string, b: string): number {
  const most = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < most && a[head] === b[head]) head++
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++
  return head + tail
}

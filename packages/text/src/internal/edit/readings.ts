/** Ways to read a request whose text was mangled on its way from the file to the call. */
import { isBlank } from "./text.ts"

interface Reading {
  readonly oldText: string
  readonly newText: string
  /** A copied line number shows that the quote starts where its line does. */
  readonly startsLine: boolean
  readonly forgiven: ReadonlyArray<string>
}

/** The request as it was sent comes first, so numbers and backslashes that are really in the file stay data. */
export function* readingsOf(oldText: string, newText: string): Generator<Reading> {
  const sent: Reading = { oldText, newText, startsLine: false, forgiven: [] }
  for (const reading of [sent, ...unescaped(sent)]) {
    yield reading
    yield* unnumbered(reading)
  }
}

const everyEscape = /\\([ntr"'`$\\])/g
const escapesButBreaks = /\\([t"'`$\\])/g
const escapedQuotes = /\\(["'`$])/g
const controls: Record<string, string> = { n: "\n", t: "\t", r: "\r" }

const decode = (text: string, escapes: RegExp) =>
  text.replace(escapes, (_, character: string) => controls[character] ?? character).replaceAll("\r\n", "\n")
const hasBareQuote = (text: string) => text.replace(/\\[^]/g, "").includes('"')
const hasOpenString = (text: string) =>
  text.split("\n").some((line) => /^[^"']*(?:(?:"[^"]*"|'[^']*')[^"']*)*["'][^"']*$/.test(line))

function* unescaped(sent: Reading): Generator<Reading> {
  const tried = new Set([sent.oldText])
  // Whoever sends real line breaks does not mean one by `\n`.
  for (const escapes of [sent.oldText.includes("\n") ? escapesButBreaks : everyEscape, escapedQuotes]) {
    const oldText = decode(sent.oldText, escapes)
    if (tried.has(oldText)) continue
    tried.add(oldText)
    const newText = decodeAlike(sent, oldText, escapes)
    if (newText !== undefined) yield { oldText, newText, startsLine: false, forgiven: ["doubled escapes"] }
  }
}

/** The new text, decoded if it was escaped as the old one was. Nothing, where that cannot be told. */
function decodeAlike(sent: Reading, oldText: string, escapes: RegExp): string | undefined {
  const escapedBreaks = oldText.includes("\n") && !sent.oldText.includes("\n")
  const quotesEscaped = oldText.includes('"') && !hasBareQuote(sent.oldText)
  if (quotesEscaped && hasBareQuote(sent.newText)) {
    return escapedBreaks && !sent.newText.includes("\n") && sent.newText.includes("\\n") ? undefined : sent.newText
  }
  if (sent.newText.includes("\n")) {
    if (escapedBreaks && !quotesEscaped) return sent.newText
    return decode(sent.newText, escapes === everyEscape ? escapesButBreaks : escapes)
  }
  const newText = decode(sent.newText, escapes)
  const breaksAString = newText.includes("\n") && hasOpenString(newText) && !hasOpenString(oldText)
  return breaksAString ? undefined : newText
}

/** A blank line may have lost the separator along with its trailing whitespace. */
const numberings = [/^ *(\d+)(?:[\t→]|$)/, /^ *(\d+)(?:: ?| ?[|│] ?)/]

function* unnumbered(reading: Reading): Generator<Reading> {
  const [before, after] = [reading.oldText.split("\n"), reading.newText.split("\n")]
  for (const prefix of numberings) {
    const isNumbered = (line: string) => prefix.test(line)
    // The first line has no number if the quote starts in the middle of it.
    if (!before.slice(1).every((line) => isBlank(line) || isNumbered(line))) continue
    const numbers = before.filter(isNumbered).map((line) => Number.parseInt(line, 10))
    if (numbers.length === 0 || numbers.some((number, index) => number <= (numbers[index - 1] ?? 0))) continue

    // In the new text, a number far from the quoted ones is data.
    const [low, high] = [(numbers[0] ?? 0) - after.length, (numbers.at(-1) ?? 0) + after.length]
    const isCopied = (line: string) => Number.parseInt(line, 10) >= low && Number.parseInt(line, 10) <= high
    const strip = (line: string) => line.replace(prefix, "")
    const numbered = after.filter(isNumbered)
    if (numbered.some(isCopied) && !numbered.every(isCopied)) continue
    // Among lines that spaces indent, the tab before a new line is the separator of a number that was left out.
    const indents = [...before, ...numbered].map((line) => strip(line).charAt(0))
    const tabSeparates = prefix === numberings[0] && !indents.includes("\t")
    const separator = indents.includes(" ") ? /^ *\t/ : /^ *\t(?= )/
    const stripNew = (line: string) => (tabSeparates && !isNumbered(line) ? line.replace(separator, "") : strip(line))
    yield {
      oldText: before.map(strip).join("\n"),
      newText: numbered.some(isCopied) ? after.map(stripNew).join("\n") : reading.newText,
      startsLine: isNumbered(before[0] ?? ""),
      forgiven: [...reading.forgiven, "line numbers"],
    }
  }
}

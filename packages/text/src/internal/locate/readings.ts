/** Ways to read a request whose text was mangled on its way from the file to the call. */
import { type Unnumbered, unnumbered } from "./lineNumbers.ts"

interface Reading extends Unnumbered {
  readonly forgiven: ReadonlyArray<string>
}

/** The request as it was sent comes first, so numbers and backslashes that are really in the file stay data. */
export function* readingsOf(oldText: string, newText: string): Generator<Reading> {
  const sent: Reading = { oldText, newText, startsLine: false, forgiven: [] }
  for (const reading of [sent, ...unescaped(sent)]) {
    yield reading
    for (const texts of unnumbered(reading.oldText, reading.newText)) {
      yield { ...texts, forgiven: [...reading.forgiven, "line numbers"] }
    }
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

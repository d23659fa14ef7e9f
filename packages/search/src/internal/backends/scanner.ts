/** Finds the matching lines in one file's text, which arrives in pieces. */
import type { Found, FoundLine, Query } from "../backend.ts"
import { excerpt, width } from "../excerpt.ts"
import type { Pattern } from "../regex/toJavaScript.ts"

/** A line longer than this is matched piece by piece, so that memory stays bounded. */
const longestWholeLine = 4 * 1024 * 1024
/** The pieces overlap by this much, which is the longest match that is sure to be found in such a line. */
const overlap = 64 * 1024

export class Scanner {
  readonly #query: Query
  readonly #pattern: Pattern
  readonly #stopAtNul: boolean
  #binary = false
  /** The unfinished last line, or in a multiline search all the text. */
  #pending = ""
  /** What to show of an overlong line whose start has been dropped. */
  #overlong: { text: string; matches: boolean } | undefined
  #number = 0
  #count = 0
  #lines: Array<FoundLine> = []
  #recent: Array<string> = []
  #contextDue = 0

  constructor(query: Query, pattern: Pattern, options: { readonly stopAtNul: boolean }) {
    this.#query = query
    this.#pattern = pattern
    this.#stopAtNul = options.stopAtNul
  }

  /** The text was given up at a NUL. */
  get binary(): boolean {
    return this.#binary
  }

  /** More text would not change the result. */
  get done(): boolean {
    return this.#binary || this.#count >= this.#query.countUpTo
  }

  write(text: string): void {
    if (!this.done && this.#stopAtNul) this.#binary = text.includes("\0")
    if (this.done) return
    let start = 0
    if (!this.#query.multiline) {
      for (let end; !this.done && (end = text.indexOf("\n", start)) >= 0; start = end + 1) {
        this.#finishLine(this.#pending + text.slice(start, end))
      }
    }
    this.#pending += text.slice(start)
    if (!this.#query.multiline && this.#pending.length > longestWholeLine) this.#shortenPending()
  }

  end(text: string): Omit<Found, "path"> {
    this.write(text)
    if (!this.done && this.#pending !== "") {
      if (this.#query.multiline) this.#matchAcrossLines(this.#pending)
      else this.#finishLine(this.#pending)
    }
    return this.#binary ? { count: 0, lines: [] } : { count: this.#count, lines: this.#lines }
  }

  #finishLine(line: string): void {
    const shown = withoutCr(line)
    const overlong = this.#overlong
    const at = overlong?.matches ? -1 : this.#find(this.#pattern.regex, this.#query.crlf ? shown : line)
    this.#pending = ""
    this.#overlong = undefined
    if (overlong && at < 0) this.#record(overlong.matches, () => overlong.text)
    else this.#record(at >= 0, () => excerpt(shown, Math.max(at, 0)))
  }

  #shortenPending(): void {
    const piece = this.#pending
    if (!this.#overlong?.matches) {
      const at = this.#find(this.#pattern.withoutLineEnd, piece)
      // A match near the end will be seen again in the next piece, with what follows it.
      if (at >= 0 && at < piece.length - overlap) this.#overlong = { text: excerpt(piece, at), matches: true }
      else this.#overlong ??= { text: excerpt(piece, 0), matches: false }
    }
    this.#pending = piece.slice(-overlap - 2 * width)
  }

  /** A later piece of a line starts with text that was already searched, which keeps `^` from matching. */
  #find(regex: RegExp, text: string): number {
    regex.lastIndex = this.#overlong ? 2 * width : 0
    return regex.exec(text)?.index ?? -1
  }

  #matchAcrossLines(text: string): void {
    const { regex } = this.#pattern
    regex.lastIndex = 0
    const matches = text.matchAll(regex)
    let match = matches.next().value
    if (!match) return
    for (let start = 0; start < text.length && !this.done;) {
      const lineFeed = text.indexOf("\n", start)
      const end = lineFeed < 0 ? text.length : lineFeed
      while (match && match.index + Math.max(match[0].length, 1) <= start) match = matches.next().value
      const at = match && match.index <= end ? Math.max(match.index - start, 0) : -1
      const line = text.slice(start, end)
      this.#record(at >= 0, () => excerpt(withoutCr(line), Math.max(at, 0)))
      start = end + 1
    }
  }

  #record(matches: boolean, text: () => string): void {
    const { keep, before, after } = this.#query
    const number = ++this.#number
    if (matches) this.#count++
    if (this.#count > keep) return
    if (matches) {
      const first = number - this.#recent.length
      this.#recent.forEach((text, index) => this.#lines.push({ number: first + index, text, matches: false }))
      this.#lines.push({ number, text: text(), matches })
      this.#recent = []
      this.#contextDue = after
    } else if (this.#contextDue > 0) {
      this.#contextDue--
      this.#lines.push({ number, text: text(), matches })
    } else if (before > 0 && this.#recent.push(text()) > before) {
      this.#recent.shift()
    }
  }
}

const withoutCr = (line: string) => (line.endsWith("\r") ? line.slice(0, -1) : line)

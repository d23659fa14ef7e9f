/**
 * Parsers for what ripgrep prints with `--null`. Its JSON format is not used, because that ignores `--max-columns` and
 * so cannot be bounded.
 */
import { fromBytes } from "@emend/fs-service/WorkspacePath"
import type { Found, FoundLine, Query } from "../backend.ts"
import { excerpt, width } from "../excerpt.ts"

const nul = 0
const lineFeed = 10
const carriageReturn = 13
const zero = 48
const colon = 58

/** Takes a byte for each character. */
const decodePath = (raw: string) => (/[\x80-\xff]/.test(raw) ? fromBytes(Buffer.from(raw, "latin1")) : raw)

/** Parses `PATH NUL`, repeated. */
export function pathParser(found: (path: string) => unknown): (chunk: Buffer) => void {
  let rest = ""
  return (chunk) => {
    const paths = (rest + chunk.toString("latin1")).split("\0")
    rest = paths.pop() ?? ""
    for (const path of paths) found(decodePath(path))
  }
}

/** Parses `PATH NUL COUNT LF`, repeated. */
export function countParser(found: (path: string, count: number) => unknown): (chunk: Buffer) => void {
  let rest = ""
  return (chunk) => {
    const text = rest + chunk.toString("latin1")
    let end = 0
    for (const [record, path = "", count] of text.matchAll(/([^\0]*)\0(\d+)\r?\n/gy)) {
      found(decodePath(path), Number(count))
      end += record.length
    }
    rest = text.slice(end)
  }
}

interface Options {
  /** A matching line has the column of its first match after its number. */
  readonly columns: boolean
  accepts(path: string): boolean
  /** `mayHaveCr`: the first line matched, and has a CR inside or is too long to tell. */
  report(found: Found, mayHaveCr: boolean): void
}

/** Enough bytes for more than `width` characters. */
const margin = 4 * width + 4

/**
 * Parses `--heading` output: `PATH NUL`, then lines of `NUMBER:TEXT` (a match) or `NUMBER-TEXT` (context), then an
 * empty line. Of a long line it holds only the start and the bytes around the match.
 */
export class LineParser {
  readonly #query: Query
  readonly #options: Options
  #file:
    | { path: string; wanted: boolean; keep: number; count: number; mayHaveCr: boolean; lines: Array<FoundLine> }
    | undefined
  /** The start of an unfinished record. */
  #pending: Buffer = Buffer.alloc(0)
  /** How many bytes of its text were dropped ahead of the match. */
  #dropped = 0

  constructor(query: Query, options: Options) {
    this.#query = query
    this.#options = options
  }

  write(chunk: Buffer): void {
    const bytes = this.#pending.length > 0 ? Buffer.concat([this.#pending, chunk]) : chunk
    let start = 0
    for (let end; (end = bytes.indexOf(this.#file ? lineFeed : nul, start)) >= 0; start = end + 1) {
      if (this.#file) this.#line(bytes, start, end)
      else this.#open(decodePath(bytes.toString("latin1", start, end)))
      this.#dropped = 0
    }
    this.#pending = this.#shortened(bytes.subarray(start))
  }

  end(): void {
    const file = this.#file
    this.#file = undefined
    if (!file?.wanted || file.count === 0) return
    this.#options.report(
      { path: file.path, count: Math.min(file.count, this.#query.countUpTo), lines: file.lines },
      file.mayHaveCr,
    )
  }

  #open(path: string): void {
    const keep = this.#query.wantsLines?.(path) === false ? 0 : this.#query.keep
    this.#file = { path, wanted: this.#options.accepts(path), keep, count: 0, mayHaveCr: false, lines: [] }
  }

  #line(bytes: Buffer, start: number, end: number): void {
    const file = this.#file
    // Every record is longer than a lone CR.
    if (!file || end - start <= 1) return this.end()
    if (!file.wanted) return
    const { number, matches, textAt, column } = this.#header(bytes, start)
    // Anything else is the warning that a NUL turned up after some matches, which makes the file binary.
    if (number === 0) {
      file.wanted = false
      return
    }
    if (matches) file.count++
    if (matches && number === 1) {
      file.mayHaveCr = end - textAt > width || bytes.subarray(textAt, end - 1).includes(carriageReturn)
    }
    if (file.count > file.keep) return

    const text = bytes.toString("utf8", textAt, bytes[end - 1] === carriageReturn ? end - 1 : end)
    const matchAt = column === 0 ? 0 : bytes.toString("utf8", textAt, Math.min(textAt + column, end)).length
    const unplaced = matches && text.length > width && !this.#options.columns
    file.lines.push({ number, matches, text: excerpt(text, matchAt), unplaced })
  }

  /** `column` counts the bytes that are still held between `textAt` and the match. */
  #header(bytes: Buffer, start: number) {
    let at = start
    const digits = () => {
      let value = 0
      for (let digit; (digit = (bytes[at++] ?? 0) - zero) >= 0 && digit <= 9;) value = value * 10 + digit
      return value
    }
    const number = digits()
    const matches = bytes[at - 1] === colon
    const column = matches && this.#options.columns ? digits() - 1 - this.#dropped : 0
    return { number, matches, column, textAt: at }
  }

  #shortened(record: Buffer): Buffer {
    if (!this.#file || record.length < 4 * margin) return record
    const { textAt, column } = this.#header(record, 0)
    const text = record.subarray(textAt)
    const from = Math.max(0, Math.min(column, text.length) - margin)
    this.#dropped += from
    return Buffer.concat([record.subarray(0, textAt), text.subarray(from, column + margin)])
  }
}

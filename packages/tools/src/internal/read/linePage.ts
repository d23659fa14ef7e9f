/** Collects one page of numbered lines from text that arrives in pieces, holding no more than it will show. */
import { type Budget, splitsCharacter } from "./budget.ts"

export interface Window {
  readonly first: number
  readonly lines: number
  /** Where a line longer than `width` starts, from 1. */
  readonly column: number
  readonly width: number
  readonly budget: Budget
}

const CARRIAGE_RETURN = 13

export class LinePage {
  readonly lines: Array<string> = []
  readonly numbered: Array<string> = []
  readonly cut: Array<number> = []
  /** Set once a line is known to follow the page. Further text is then ignored. */
  more = false

  readonly #window: Window
  #left: number
  /** The line being collected: its number, its length so far, and how much of that is trailing carriage returns. */
  #number: number
  #length = 0
  #returns = 0
  /** Its start, in case it proves short, and its part from the column, with one more unit on either side. */
  #start = ""
  #fromColumn = ""

  /** The text will begin at the start of line `from`, which is not after the window's first. */
  constructor(window: Window, from = 1) {
    this.#window = window
    this.#left = window.budget.total
    this.#number = from
  }

  /** How many lines the text had, once it has ended without `more`. */
  get total(): number {
    return this.#number - 1
  }

  write(text: string): void {
    for (let at = 0; at < text.length && !this.more;) {
      const lineFeed = text.indexOf("\n", at)
      const end = lineFeed < 0 ? text.length : lineFeed
      if (this.lines.length === this.#window.lines) this.more = true
      else if (this.#number < this.#window.first) this.#length += end - at
      else if (lineFeed >= 0 && this.#isPlain(text, at, end)) {
        this.#start = text.slice(at, end)
        this.#length = end - at
      } else this.#extend(text, at, end)
      if (lineFeed >= 0 && !this.more) this.#finish(this.#length - this.#returns)
      at = end + 1
    }
  }

  end(): void {
    if (this.#length > 0 && !this.more) this.#finish(this.#length)
  }

  /** Whether this is a whole line that needs no cutting, as nearly all are. */
  #isPlain(text: string, start: number, end: number): boolean {
    return this.#length === 0 && end - start <= this.#window.width && text.charCodeAt(end - 1) !== CARRIAGE_RETURN
  }

  #extend(text: string, start: number, end: number): void {
    const { column, width } = this.#window
    const between = (from: number, to: number) =>
      text.slice(start + Math.max(0, from - this.#length), Math.min(end, start + Math.max(0, to - this.#length)))
    this.#start += between(0, width)
    this.#fromColumn += between(column - 2, column + width)
    let last = end
    while (last > start && text.charCodeAt(last - 1) === CARRIAGE_RETURN) last--
    this.#returns = end - last + (last === start ? this.#returns : 0)
    this.#length += end - start
  }

  #finish(length: number): void {
    if (this.#number >= this.#window.first) {
      const whole = length <= this.#window.width
      const { line, remark } = whole ? { line: this.#start.slice(0, length), remark: "" } : this.#cutLine(length)
      const numbered = `${this.#number}\t${line}${remark}`
      // Measuring `numbered` itself would copy every line once more.
      const { costOf, unit } = this.#window.budget
      this.#left -= costOf(line) + unit * (numbered.length - line.length + 1)
      // A page always makes progress, however small the budget.
      if (this.#left < 0 && this.lines.length > 0) this.more = true
      else {
        this.lines.push(line)
        this.numbered.push(numbered)
        if (!whole) this.cut.push(this.#number)
      }
    }
    this.#number++
    this.#length = this.#returns = 0
    this.#start = this.#fromColumn = ""
  }

  #cutLine(length: number): { line: string; remark: string } {
    const { column, width } = this.#window
    if (column > length) return { line: "", remark: `[cut: the line ends at column ${length}]` }
    const held = this.#fromColumn
    const origin = Math.max(0, column - 2)
    let from = column - 1 - origin
    let to = Math.min(from + width, length - origin)
    if (splitsCharacter(held, from)) from--
    if (splitsCharacter(held, to)) to += to - from > 1 ? -1 : 1
    const next = origin + to < length ? `; continue with column=${origin + to + 1}` : ""
    return {
      // A copy, since a slice would keep the whole piece that it came from alive.
      line: Buffer.from(held.slice(from, to)).toString(),
      remark: ` [cut: columns ${origin + from + 1}-${origin + to} of ${length}${next}]`,
    }
  }
}

/** Counts the lines of a large file by its bytes, which is several times faster than decoding it. */

/** A place at which a line starts. */
export interface Mark {
  readonly line: number
  readonly position: number
}

const LINE_FEED = 10
const CARRIAGE_RETURN = 13

export class LineIndex {
  /** How far the file has been seen, in bytes. */
  position: number

  /** Which byte of a UTF-16 unit holds the line break. In every other encoding the byte stands alone. */
  readonly #side: number | undefined
  readonly #break: number
  /** One for each chunk that has a line break. */
  readonly #marks: Array<Mark> = []
  readonly #origin: Mark
  #halfUnit: Uint8Array | undefined

  constructor(encoding: string, start: number, onlyCr = false) {
    this.#break = onlyCr ? CARRIAGE_RETURN : LINE_FEED
    this.#side = { "utf-16le": 0, "utf-16be": 1 }[encoding]
    this.#origin = { line: 1, position: start }
    this.position = start
  }

  /** The lines so far, counting one that has begun. */
  get total(): number {
    const { line, position } = this.#marks.at(-1) ?? this.#origin
    return position === this.position ? line - 1 : line
  }

  /** The latest known start of a line that is not after `line`. */
  markBefore(line: number): Mark {
    return this.#marks.findLast((mark) => mark.line <= line) ?? this.#origin
  }

  write(chunk: Uint8Array): void {
    const side = this.#side
    this.position += chunk.length
    const bytes = this.#halfUnit
      ? Buffer.concat([this.#halfUnit, chunk])
      : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
    const whole = side === undefined ? bytes.length : bytes.length - (bytes.length % 2)
    this.#halfUnit = whole < bytes.length ? bytes.subarray(whole) : undefined

    let { line } = this.#marks.at(-1) ?? this.#origin
    let after = 0
    for (let at = bytes.indexOf(this.#break); at >= 0 && at < whole; at = bytes.indexOf(this.#break, at + 1)) {
      if (side !== undefined && (at % 2 !== side || bytes[at ^ 1] !== 0)) continue
      line++
      after = at + (side === 0 ? 2 : 1)
    }
    if (after > 0) this.#marks.push({ line, position: this.position - bytes.length + after })
  }
}

/** Picks one page of matching lines, ordered by path and line, from files that arrive in any order. */
import type { GrepEntry } from "../SearchResult.ts"
import type { Found, FoundLine, Query } from "./backend.ts"
import { byPath } from "./order.ts"

interface Pick {
  readonly file: Found
  readonly line: FoundLine
  readonly index: number
}

export class ContentPage {
  total = 0
  exact = true
  readonly #query: Query
  readonly #offset: number
  #files: Array<Found> = []
  #held = 0
  /** Once the page is full, no path after this one can be on it. */
  #lastPath: string | undefined

  constructor(query: Query, offset: number) {
    this.#query = query
    this.#offset = offset
  }

  wants(path: string): boolean {
    return this.#lastPath === undefined || path <= this.#lastPath
  }

  add(found: Found): void {
    this.total += found.count
    if (found.count >= this.#query.countUpTo) this.exact = false
    if (!this.wants(found.path)) return
    this.#files.push(found)
    this.#held += Math.min(found.count, this.#query.keep)
    if (this.#held > 3 * this.#query.keep) this.#dropFilesPastPage()
  }

  /** The files with a line on the page that still has to be cut around its match. */
  unplacedFiles(): Array<string> {
    return [...new Set(this.#picks().flatMap(({ file, line }) => (line.unplaced ? [file.path] : [])))]
  }

  /** The page, with the text of unplaced lines taken from `placed`. */
  entries(placed: ReadonlyArray<Found>): Array<GrepEntry> {
    const placedLines = new Map(placed.map(({ path, lines }) => [path, lines]))
    const shown = new Set<FoundLine>()
    const plain = ({ number, text }: FoundLine) => ({ number, text })

    const context = ({ file, line, index }: Pick, step: 1 | -1, reach: number) => {
      const lines: Array<FoundLine> = []
      for (let distance = 1; distance <= reach; distance++) {
        const next = file.lines[index + step * distance]
        if (next?.number !== line.number + step * distance || next.matches || shown.has(next)) break
        shown.add(next)
        lines.push(next)
      }
      return lines.map(plain)
    }

    return this.#picks().map((pick) => {
      const { file, line } = pick
      const again = line.unplaced ? placedLines.get(file.path)?.find(({ number }) => number === line.number) : undefined
      const before = context(pick, -1, this.#query.before).reverse()
      return {
        path: file.path,
        match: { before, line: plain(again ?? line), after: context(pick, 1, this.#query.after) },
      }
    })
  }

  #picks(): Array<Pick> {
    this.#dropFilesPastPage()
    return this.#files
      .flatMap((file) => file.lines.flatMap((line, index) => (line.matches ? [{ file, line, index }] : [])))
      .slice(this.#offset, this.#query.keep)
  }

  #dropFilesPastPage(): void {
    const { keep } = this.#query
    this.#held = 0
    this.#files = this.#files.sort(byPath).filter((file) => {
      if (this.#held >= keep) return false
      this.#held += Math.min(file.count, keep)
      return true
    })
    if (this.#held >= keep) this.#lastPath = this.#files.at(-1)?.path
  }
}

/** What the syntax guard needs of a parser. */

/** The first error in a text. `reason` never quotes more than a short token. */
export interface Fault {
  /** From 1. */
  readonly line: number
  readonly reason: string
}

export type Verdict = Fault | "valid" | "unsure"

/** Judges `text`. `before` is the file's earlier content, which may show what dialect it is in. */
export type Parse = (path: string, text: string, before: string) => Verdict | Promise<Verdict>

/** An error at the very end is put on the last line that has text. */
export const faultAt = (text: string, offset: number, reason: string): Fault => ({
  line: text.trimEnd().slice(0, offset).split("\n").length,
  reason,
})

/** What the syntax check needs of a parser. */

/** The first error in a text. `reason` never quotes more than a short token. */
export interface Fault {
  /** From 1. */
  readonly line: number
  readonly reason: string
}

/** `"unsure"`: it does not parse, but it may be in a dialect that the parser does not know. */
export type Verdict = Fault | "valid" | "unsure"

/** Judges `text`. `before` is the file's earlier content, if it had any, which may show what dialect it is in. */
export type Parse = (text: string, path: string, before: string | undefined) => Verdict | Promise<Verdict>

/** An error at the very end is put on the last line that has text. */
export const faultAt = (text: string, offset: number, reason: string): Fault => ({
  line: text.trimEnd().slice(0, offset).split("\n").length,
  reason,
})

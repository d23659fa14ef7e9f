/** What the syntax guard needs of a parser. */

/** The first error in a text. `reason` never quotes more than a short token. */
export interface Fault {
  readonly offset: number
  readonly reason: string
}

/** Judges `text`. `before` is the file's earlier content, which may show what dialect it is in. */
export type Parse = (path: string, text: string, before: string) => Fault | "valid" | "unsure"

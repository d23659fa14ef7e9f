/** Names in source code, as whole words. @unstable */

const PART = String.raw`[\p{L}\p{M}\p{N}_]`

/** A global pattern for any of these words, where it is not part of a longer one. */
export const wholeWords = (words: ReadonlyArray<string>): RegExp => {
  const escaped = words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
  return new RegExp(`(?<!${PART})(?:${escaped.join("|")})(?!${PART})`, "gu")
}

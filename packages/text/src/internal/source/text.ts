/** Small questions about pieces of text, shared by locating, merging and reporting. */

export interface Span {
  readonly start: number
  readonly end: number
}

/** Scripts that put no spaces between words are left out: there, a quote may start anywhere. */
export const wordCharacter = "[\\w\\u00C0-\\u052F]"
const words = new RegExp(`${wordCharacter}+`, "g")
const word = new RegExp(wordCharacter)

export const wordsOf = (text: string): ReadonlyArray<string> => text.match(words) ?? []
export const isWordCharacter = (character: string | undefined): boolean => word.test(character ?? "")
export const isBlank = (line: string): boolean => !/\S/.test(line)
export const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length)
export const trailerOf = (line: string): string => line.slice(line.trimEnd().length)
export const withoutSpace = (text: string): string => text.replace(/\s+/g, "")

/** Whether there is whitespace other than a line break at `offset`. */
export function isSpaceAt(text: string, offset: number): boolean {
  const code = text.charCodeAt(offset)
  return code === 32 || (!(code > 32 && code < 127) && /[^\S\n]/.test(text.charAt(offset)))
}

/** Typographic quotes, dashes and spaces as a keyboard types them. Every offset stays the same. */
export const plain = (text: string): string =>
  text.replace(/[\u00A0\u2000-\u200A\u2010-\u2015\u2018-\u201F\u202F\u205F\u2212\u3000]/g, (character) => {
    if (isBlank(character)) return " "
    if (/[\u2018-\u201B]/.test(character)) return "'"
    return /[\u201C-\u201F]/.test(character) ? '"' : "-"
  })

const number = /0x[\da-f_]+|\d+(?:[._]\d+)*(?:e[+-]?\d+)?/gi

/** Whether `offset` lies between two characters of one number. */
export function cutsNumber(text: string, offset: number): boolean {
  if (!/^[\w.+-]{2}$/.test(text.charAt(offset - 1) + text.charAt(offset))) return false
  const from = Math.max(0, offset - 64)
  return [...text.slice(from, offset + 64).matchAll(number)].some(
    (match) => from + match.index < offset && offset < from + match.index + match[0].length,
  )
}

/** From 0 to 1: the share of character pairs that two lines have in common. Only their starts are compared. */
export const similarity = (left: string, right: string): number => overlapOf(pairsOf(left), pairsOf(right))

export function overlapOf(ours: ReadonlySet<number>, theirs: ReadonlySet<number>): number {
  let shared = 0
  for (const pair of ours) if (theirs.has(pair)) shared++
  return (2 * shared) / (ours.size + theirs.size)
}

export function pairsOf(line: string): ReadonlySet<number> {
  const text = ` ${line.trim().slice(0, 400).toLowerCase().replace(/\s+/g, " ").replaceAll("'", '"')} `
  const pairs = new Set<number>()
  for (let at = 1; at < text.length; at++) pairs.add((text.charCodeAt(at - 1) << 16) | text.charCodeAt(at))
  return pairs
}

/** How many leading items of a sorted list come before a point, found by halving. */
export function countWhile<A>(items: ReadonlyArray<A>, isBefore: (item: A) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    const item = items[middle]
    if (item !== undefined && isBefore(item)) low = middle + 1
    else high = middle
  }
  return low
}

export function sharedStart<A>(left: ArrayLike<A>, right: ArrayLike<A>): number {
  const most = Math.min(left.length, right.length)
  let count = 0
  while (count < most && left[count] === right[count]) count++
  return count
}

/** The length of the shared end, leaving the first `skipped` items of both out. */
export function sharedEnd<A>(left: ArrayLike<A>, right: ArrayLike<A>, skipped: number): number {
  const most = Math.min(left.length, right.length) - skipped
  let count = 0
  while (count < most && left[left.length - 1 - count] === right[right.length - 1 - count]) count++
  return count
}

export function take<A>(items: Iterable<A>, limit: number): Array<A> {
  const taken: Array<A> = []
  for (const item of items) if (taken.push(item) >= limit) break
  return taken
}

export const overlaps = (left: Span, right: Span): boolean => left.start < right.end && right.start < left.end

/** When two file names look the same, and when they are merely near. */

/** Equal for names that a reader cannot tell apart: by Unicode form, quote style, kind of space or outer spaces. */
export const appearanceOf = (name: string): string =>
  name
    .normalize("NFC")
    .replace(/[‘’‚‛ʼ′]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .replace(/\p{Zs}/gu, " ")
    // A byte that is not UTF-8 is shown as the replacement character.
    .replace(/\p{Cs}/gu, "\ufffd")
    .trim()

/** Insertions, deletions, substitutions and swaps of neighbours; any number above `most` once that is certain. */
const editDistance = (a: string, b: string, most: number): number => {
  if (Math.abs(a.length - b.length) > most) return Infinity
  let older: Array<number> = []
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
      row[j] = Math.min(
        (previous[j] ?? Infinity) + 1,
        (row[j - 1] ?? Infinity) + 1,
        (previous[j - 1] ?? Infinity) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? (older[j - 2] ?? Infinity) + 1 : Infinity,
      )
    }
    if (Math.min(...row) > most) return Infinity
    older = previous
    previous = row
  }
  return previous[b.length] ?? Infinity
}

const stemOf = (name: string) => name.replace(/(?<=.)\.[^.]*$/, "")

/** Scores names against `wanted`: lower is nearer, and `undefined` is not near at all. */
export const nearnessTo = (wanted: string): ((name: string) => number | undefined) => {
  const sought = appearanceOf(wanted).toLowerCase()
  const stem = stemOf(sought)
  const most = Math.min(3, Math.floor((stem.length + 2) / 5))
  return (name) => {
    const candidate = appearanceOf(name).toLowerCase()
    if (candidate === sought) return 0
    if (stemOf(candidate) === stem) return 1
    const distance = editDistance(sought, candidate, most)
    return distance <= most ? 1 + distance : undefined
  }
}

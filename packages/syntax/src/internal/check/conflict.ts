/** Finds what is left of a merge conflict that was only partly resolved. */
import { type Fault, faultAt } from "./verdict.ts"

const marker = /^(?:([<|>])\1{6}(?: .*)?|={7})$/gm

/** Whether a text holds a marker that cannot be a heading's underline. A pattern that starts with text scans faster. */
export const hasConflict = (text: string): boolean => /(?:<<<<<<<|>>>>>>>)(?<=^.{7})(?: |$)/m.test(text)

/** The markers in order, as a word such as `<=>`, and the offset of each. */
function markersOf(text: string) {
  const matches = [...text.matchAll(marker)]
  return { word: matches.map(([line]) => line[0]).join(""), offsets: matches.map(({ index }) => index) }
}

const count = (word: string, sign: string) => word.split(sign).length - 1

/** Each conflict has one `=======`. The others underline headings. */
const underlines = (word: string) => Math.max(0, count(word, "=") - Math.max(count(word, "<"), count(word, ">")))

/** The first marker in `after` that belongs to no whole conflict, if the change took markers away. */
export function leftMarker(before: string, after: string): Fault | undefined {
  if (!hasConflict(before)) return undefined
  const [old, now] = [markersOf(before), markersOf(after)]
  if (now.word.length >= old.word.length) return undefined
  const loose = now.word.replace(/<=*\|?=+>/g, (whole) => " ".repeat(whole.length))
  const index = /[<|>]/.exec(loose)?.index ?? (count(loose, "=") > underlines(old.word) ? loose.indexOf("=") : -1)
  const offset = now.offsets[index]
  return offset === undefined ? undefined : faultAt(after, offset, after.slice(offset, offset + 7))
}

/** Small pieces of the sentences that the model reads. */
import * as Cause from "effect/Cause"

/** "1 line", "2,000 lines". Not `toLocaleString`, whose first use costs more than a whole edit. */
export const quantity = (count: number, noun: string): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`

/** "a", "a and b", "a, b and 3 more". */
export const listed = (items: ReadonlyArray<string>, conjunction = "and", most = 10): string => {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`
}

/** The short form of a content hash, by which the model names a version of a file. */
export const versionOf = (hash: string): string => hash.slice(0, 10)

/** One line about a defect in code that a host supplied. */
export const faultOf = (defect: unknown): string =>
  Cause.prettyErrors(Cause.die(defect))[0]?.message ?? "no reason given"

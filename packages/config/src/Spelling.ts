/**
 * Finds the command, flag or key that a mistyped one may have meant.
 *
 * @unstable
 */
import { diffChars } from "diff"

/** How many characters of the longer name the other lacks. A swap of neighbours counts as one. */
const distance = (a: string, b: string): number =>
  diffChars(a, b).reduce(
    (left, { added, removed, count }) => (added || removed ? left : left - count),
    Math.max(a.length, b.length),
  )

const bare = (name: string) => name.slice(0, 64).toLowerCase().replace(/[-_]/g, "")

/** The known name that is most like `name`, and whether it is close enough to be what was meant. */
export function nearest(name: string, known: ReadonlyArray<string>): { name: string; close: boolean } | undefined {
  const typed = bare(name)
  const cost = (other: string) => {
    const extended = Math.min(typed.length, other.length) >= 3 && (other.startsWith(typed) || typed.startsWith(other))
    return Math.min(distance(typed, other), extended ? 1.5 : Infinity)
  }
  const [best] = known.map((name) => ({ name, cost: cost(bare(name)) })).toSorted((a, b) => a.cost - b.cost)
  return best && { name: best.name, close: best.cost <= Math.max(1.5, typed.length / 3) }
}

/** " Did you mean x?", or nothing if no name is close. */
export function hint(name: string, known: ReadonlyArray<string>): string {
  const found = nearest(name, known)
  return found?.close ? ` Did you mean ${found.name}?` : ""
}

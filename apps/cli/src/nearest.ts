/** Edits between two names, with a swap of neighbours counted as one. */
function distance(a: string, b: string): number {
  let older: Array<number> = []
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
      const at = (cells: ReadonlyArray<number>, index: number) => cells[index] ?? Infinity
      row[j] = Math.min(
        at(previous, j) + 1,
        at(row, j - 1) + 1,
        at(previous, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? at(older, j - 2) + 1 : Infinity,
      )
    }
    older = previous
    previous = row
  }
  return previous[b.length] ?? 0
}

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

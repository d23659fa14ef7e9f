/** `Map.groupBy`, which Node 20 lacks. */
export const groupBy = <A>(items: Iterable<A>, keyOf: (item: A) => string) => {
  const grouped = new Map<string, Array<A>>()
  for (const item of items) {
    const group = grouped.get(keyOf(item)) ?? []
    grouped.set(keyOf(item), group)
    group.push(item)
  }
  return grouped
}

/** The first ten items, and how many more there are. */
export const listed = (items: ReadonlyArray<string>, separator = ", "): string =>
  items.slice(0, 10).join(separator) + (items.length > 10 ? `${separator}and ${items.length - 10} more` : "")

import type { Found } from "./definition.ts"

/** A key of a data file, or the index of an item. Its head shows no value. */
export const key = (name: string | number, start: number, end: number, nameAt = start): Found => ({
  kind: "section",
  name: String(name),
  nameAt,
  start,
  end,
  head: typeof name === "number" ? `[${name}]` : name,
})

/** The order in which a plan's steps are carried out. */
import type { NameStep, Step, Tail } from "../formats.ts"
import { nearest } from "../renames.ts"

/** A step that is still to be placed among the others, which gives it its `scratch`. */
export type Unplaced = { -readonly [Key in keyof NameStep]: NameStep[Key] }

/** Names go first, so that others can take them. What is hardest to take back comes last. */
const ranks: Record<Step["kind"], number> = {
  remove: 1,
  lift: 1,
  keep: 2,
  fetch: 2,
  makeFolder: 3,
  land: 3,
  create: 4,
  update: 5,
  setMode: 6,
  overwrite: 7,
  retract: 8,
  append: 9,
}

/** A folder goes after its entries, and comes before them. What is to be renamed is changed while it has its old name. */
export const inOrder = (steps: ReadonlyArray<Unplaced | Tail>) => {
  const lifted = new Set(steps.filter(({ kind }) => kind === "lift").map(({ path }) => path))
  const rankOf = ({ kind, path }: Unplaced | Tail) =>
    ranks[kind] >= ranks.update && nearest(lifted, path) !== undefined ? 0 : ranks[kind]
  const depthOf = ({ kind, path }: Unplaced | Tail) =>
    ranks[kind] === ranks.remove ? -path.length : ranks[kind] === ranks.makeFolder ? path.length : 0
  return steps.toSorted((a, b) => rankOf(a) - rankOf(b) || depthOf(a) - depthOf(b))
}

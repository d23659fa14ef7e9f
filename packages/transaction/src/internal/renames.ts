/** The renames in a change set, and what they do to paths. Pure. */
import { dirname } from "node:path"

interface Ends {
  readonly path: string
  readonly before?: { readonly kind: string }
  readonly after?: { readonly kind: string }
}

/** Whether a change takes something away from its name, unread. */
export const isDeparture = (change: Ends): boolean => change.before?.kind === "unread"

/** Whether a change brings something to its name, unread. */
export const isArrival = (change: Ends): boolean => change.after?.kind === "unread"

export const isRename = (change: Ends): boolean => isDeparture(change) || isArrival(change)

/** The path itself or its nearest parent, whichever is the first among `names`. */
export const nearest = (
  names: ReadonlySet<string> | ReadonlyMap<string, unknown>,
  path: string,
): string | undefined => {
  if (names.size === 0) return undefined
  for (let at = path; ; at = dirname(at)) {
    if (names.has(at)) return at
    if (dirname(at) === at) return undefined
  }
}

/** A path with its nearest part among the keys of `moves` exchanged for that key's value. */
export const translate = (moves: ReadonlyMap<string, string>, path: string): string => {
  const from = nearest(moves, path)
  return from === undefined ? path : `${moves.get(from)}${path.slice(from.length)}`
}

/** The names that are renamed away, and where each name that is renamed to comes from. */
interface Renames {
  readonly lifted: ReadonlySet<string>
  readonly landed: ReadonlyMap<string, string>
}

/** Where the thing that a name will hold after the renames is now, unless they leave the name empty. */
export const originOf = ({ lifted, landed }: Renames, path: string): string | undefined => {
  const origin = translate(landed, path)
  return nearest(lifted, origin) === landed.get(nearest(landed, path) ?? "") ? origin : undefined
}

/**
 * One transaction's changes. Where it has renames or names a path twice, the order matters: what is new goes first, from
 * the inside out, then what went comes back, and then what was edited.
 */
export const inOrderOfUndoing = <A extends Ends>(changes: ReadonlyArray<A>): ReadonlyArray<A> => {
  if (!changes.some(isRename) && new Set(changes.map(({ path }) => path)).size === changes.length) return changes
  const rankOf = ({ before, after }: A) => (before?.kind === "absent" ? 1 : after?.kind === "absent" ? 2 : 3)
  const depthOf = (change: A) => (rankOf(change) === 1 ? -change.path.length : change.path.length)
  return changes.toSorted((a, b) => rankOf(a) - rankOf(b) || depthOf(a) - depthOf(b))
}

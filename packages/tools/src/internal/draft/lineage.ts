/** An overlay knows only states, so a draft's moves are noted as they are published. */
import type { ChangeSet } from "@emend/transaction/ChangeSet"
import type { Changes } from "./format.ts"

export const makeLineage = () => {
  /** The path on the disk whose file each name holds; `undefined` for one that the draft made, or emptied. */
  const origins = new Map<string, string | undefined>()
  const originOf = (path: string) => (origins.has(path) ? origins.get(path) : path)

  return {
    note(published: ChangeSet): void {
      const renamed = published.flatMap((change) =>
        change.kind === "replace" && change.before.kind !== change.after.kind
          ? [{ path: change.path, origin: change.movedFrom && originOf(change.movedFrom) }]
          : [],
      )
      for (const { path, origin } of renamed) origins.set(path, origin)
    },

    /** A move whose source was filled again, or whose target was there before, stays two plain changes. */
    withMoves: (changes: Changes): Changes => {
      const left = new Set(changes.filter((c) => c.kind === "replace" && c.after.kind === "absent").map((c) => c.path))
      return changes.map((change) => {
        const movedFrom = origins.get(change.path)
        const isMove = change.kind === "replace" && change.before.kind === "absent" && left.has(movedFrom ?? "")
        return isMove ? { ...change, movedFrom } : change
      })
    },
  }
}

/** An overlay knows only states, so a draft's moves are noted as they are published. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import type { ChangeSet, Replace } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import type { DraftedChange, Drafted } from "./format.ts"

export const makeLineage = (overlay: FileSystemService["Service"]) => {
  /** The path on the disk whose file each name holds; `undefined` for one that the draft made, or emptied. */
  const origins = new Map<string, string | undefined>()
  const originOf = (path: string) => (origins.has(path) ? origins.get(path) : path)
  const sourceOf = ({ movedFrom, origin = movedFrom }: Replace) => origin && originOf(origin)

  return {
    note(published: ChangeSet): void {
      const renamed = published.flatMap((change) =>
        change.kind === "replace" && (change.renewed || change.before.kind !== change.after.kind)
          ? [{ path: change.path, origin: sourceOf(change) }]
          : [],
      )
      for (const { path, origin } of renamed) origins.set(path, origin)
    },

    /** A move whose source was filled again, or whose target was there before, is two plain changes. */
    explain: (changes: Drafted) => {
      const left = new Set(changes.filter((c) => c.kind === "replace" && c.after.kind === "absent").map((c) => c.path))
      return Effect.forEach(changes, (change): Effect.Effect<DraftedChange> => {
        const origin = originOf(change.path)
        if (change.kind !== "replace" || change.after.kind === "absent" || origin === change.path) {
          return Effect.succeed(change)
        }
        if (change.before.kind === "absent" && left.has(origin ?? "")) {
          return Effect.succeed({ ...change, movedFrom: origin })
        }
        const found = Effect.orElseSucceed(overlay.stat(change.path), () => undefined)
        return Effect.map(found, (info) => ({ ...change, renewed: true, owner: info?.owner, origin }))
      })
    },
  }
}

export type Lineage = ReturnType<typeof makeLineage>

/** A draft shows the files that it leaves alone as they are now. This does the same for the files that it changes. */
import * as FileState from "@emend/fs-service/FileState"
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import type { ChangeSet } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import type { Drafted } from "./format.ts"
import { merged } from "./merge.ts"
import { tiedTo } from "./part.ts"

type Files = FileSystemService["Service"]

/** Tells, by `stat`, which drafted files may have changed underneath. If it misses one, accepting still merges that. */
export const makeWatch = (base: Files) => {
  const stamps = new Map<string, string>()
  const restamp = Effect.fnUntraced(function* (path: string) {
    const info = yield* Effect.orElseSucceed(base.stat(path), () => undefined)
    const [old, stamp] = [stamps.get(path), [info?.size, info?.mode, info?.modified, info?.changed].join()]
    stamps.set(path, stamp)
    return stamp !== old
  })
  return {
    add: (changes: ChangeSet) =>
      SideBySide.forEach(
        changes.filter((change) => change.kind !== "replace" || change.before.kind === "file"),
        ({ path }) => (stamps.has(path) ? Effect.void : restamp(path)),
      ),
    changed: Effect.suspend(() => SideBySide.filter([...stamps.keys()], restamp)),
  }
}

/**
 * Merges what others have done to these files into the overlay, as accepting would, and gives what each is now made
 * from. A file that cannot be merged stays as it was drafted.
 */
export const takeIn = Effect.fnUntraced(function* (
  drafted: Drafted,
  paths: ReadonlySet<string>,
  { base, overlay }: { readonly base: Files; readonly overlay: Files },
) {
  // The ends of a move are merged together or not at all.
  const files = drafted.filter((change) => change.kind === "replace")
  const changed = files.filter(({ path, before }) => before.kind === "file" && paths.has(path))
  const tied = tiedTo(
    files,
    changed.map(({ path }) => path),
  )
  const affected = files.filter(({ path }) => tied.has(path))
  const { changes, conflicts } = yield* merged(affected)
  const disputed = tiedTo(
    affected,
    conflicts.map(({ path }) => path),
  )
  const results = new Map(changes.flatMap((change) => (change.kind === "replace" ? [[change.path, change]] : [])))
  const origins = new Map<string, FileState.FileState>()
  for (const { path, after: shown } of affected) {
    if (disputed.has(path)) continue
    const result = results.get(path)
    const before = result?.before ?? (yield* FileState.load(base, path))
    const after = result?.after ?? before
    if (after.kind !== shown.kind) continue
    if (after.kind === "file" && !FileState.equals(after, shown)) {
      yield* overlay.writeFile(path, after.bytes, { mode: after.mode })
    }
    origins.set(path, before)
  }
  return origins
})

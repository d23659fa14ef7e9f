/** What has become of the files under a draft. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Access } from "../access/access.ts"
import type { DraftedChange, Drafted } from "./format.ts"

/** The changes, each with what its path holds now. A link that they replace hides nothing beneath its name. */
export const rebased = (changes: Drafted, fs: FileSystemService["Service"]) => {
  const links = changes.filter((change) => change.kind === "replace" && change.before.kind === "symlink")
  return Effect.forEach(changes, (change) =>
    change.kind === "append" || links.some(({ path }) => change.path.startsWith(path + Path.sep))
      ? Effect.succeed<DraftedChange>(change)
      : Effect.map(FileState.load(fs, change.path), (before) => ({ ...change, before })),
  )
}

/** The paths that are not as the draft found them, and the new entries of the folders that it removes. */
export const changedUnder = Effect.fnUntraced(function* (changes: Drafted) {
  const [fs, { denied }] = [yield* FileSystemService, yield* Access]
  const drafted = new Set(changes.map(({ path }) => path))
  const paths = new Set<string>()
  for (const [index, now] of (yield* rebased(changes, fs)).entries()) {
    const then = changes[index]
    if (now.kind !== "replace" || then?.kind !== "replace") continue
    if (!FileState.equals(now.before, then.before)) paths.add(now.path)
    else if (now.before.kind === "folder" && now.after.kind !== "folder") {
      for (const { name } of yield* fs.list(now.path)) {
        const entry = Path.join(now.path, name)
        if (!drafted.has(entry)) paths.add(denied(entry) ? now.path : entry)
      }
    }
  }
  return [...paths]
})

/** Where a workspace keeps what was deleted by renaming. */
import * as Effect from "effect/Effect"
import { join } from "node:path"
import { failedAs } from "../effects.ts"
import { type Place, removeTree } from "../trees.ts"
import { inState, namesIn, type Workspace } from "./folder.ts"

const deletedFolder = ({ folder }: Workspace): string => join(folder, "deleted")

export const placeOfDeleted = (workspace: Workspace, id: string): Place => ({
  fs: workspace.state.fs,
  path: join(deletedFolder(workspace), id),
})

/** Removes all the rest, and the folder too if that leaves it empty. */
export const keepOnlyDeleted = Effect.fnUntraced(function* (workspace: Workspace, ids: ReadonlyMap<string, unknown>) {
  const { fs } = workspace.state
  for (const name of yield* namesIn(fs, deletedFolder(workspace))) {
    if (ids.has(name)) continue
    const place = placeOfDeleted(workspace, name)
    // A rename takes along even a folder of root's, which must not keep all else from being pruned.
    yield* Effect.catchIf(
      removeTree(place),
      (failure) => failedAs(failure, "PermissionDenied"),
      () => Effect.logWarning(`${place.path} is no longer needed, but holds another user's files. Remove it by hand.`),
    ).pipe(inState)
  }
  if (ids.size === 0) yield* Effect.ignore(fs.removeFolder(deletedFolder(workspace)))
})

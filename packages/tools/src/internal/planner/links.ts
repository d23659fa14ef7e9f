/** Resolves paths for a plan, in which a link that has been deleted, moved or replaced no longer leads anywhere. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as OverlayFileSystem from "@emend/fs-service/OverlayFileSystem"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { Call } from "../../Call.ts"
import { Access } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"

/** The files without those links. For most plans that is the workspace itself. */
export const plannedFiles = Effect.gen(function* () {
  const [fs, attempt] = [yield* FileSystemService, yield* Attempt]
  for (const link of attempt.links) {
    if (link.now === link.before) continue
    attempt.withoutLinks ??= (yield* OverlayFileSystem.make(fs)).fs
    yield* attempt.withoutLinks.remove(link.path)
    attempt.links.delete(link)
  }
  return attempt.withoutLinks ?? fs
})

export const resolve = Effect.fnUntraced(function* (input: string, lookalike = false) {
  const [fs, access] = [yield* plannedFiles, yield* Access]
  if (fs === (yield* FileSystemService)) {
    const known = lookalike ? undefined : (yield* Attempt).ahead.paths.get(input)
    return known ?? (yield* access.resolve(input, lookalike))
  }
  const { root } = yield* Workspace
  const exact = yield* WorkspacePath.resolve(fs, (yield* Call).folder ?? root, input)
  if (exact.risky === undefined && !lookalike) return exact
  const { given } = yield* access.resolve(input, lookalike)
  return yield* WorkspacePath.resolve(fs, root, given, { approved: true })
})

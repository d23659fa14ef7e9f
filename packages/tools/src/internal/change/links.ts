/** Resolves paths for a plan, in which a link that has been deleted, moved or replaced no longer leads anywhere. */
import * as OverlayFileSystem from "@emend/fs-service/OverlayFileSystem"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import type { ToolContext } from "../tool.ts"
import type { Slot } from "./planner.ts"

export const makeLinks = ({ access, workspace, call }: ToolContext) => {
  const standing = new Set<Slot>()
  let fs = workspace.fs

  /** The files without those links. For most plans that is the workspace itself. */
  const files = Effect.gen(function* () {
    for (const link of standing) {
      if (link.now === link.before) continue
      if (fs === workspace.fs) fs = (yield* OverlayFileSystem.make(workspace.fs)).fs
      yield* fs.remove(link.path)
      standing.delete(link)
    }
    return fs
  })

  const resolve = Effect.fnUntraced(function* (input: string, lookalike: boolean) {
    if ((yield* files) === workspace.fs) return yield* access.resolve(input, lookalike)
    const exact = yield* WorkspacePath.resolve(fs, call.folder ?? workspace.root, input)
    if (exact.risky === undefined && !lookalike) return exact
    const { given } = yield* access.resolve(input, lookalike)
    return yield* WorkspacePath.resolve(fs, workspace.root, given, { approved: true })
  })

  return { watch: (link: Slot) => void standing.add(link), files, resolve }
}

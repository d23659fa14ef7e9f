/** A plan takes its files one by one. Fetching them side by side first spares it a slow layer's latency for each. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { Call } from "../../Call.ts"
import { Access, aliasesOf } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { editorConfigsAbove } from "./editorConfig.ts"

/**
 * Resolves `edited` and `named`, and reads those of `edited` that policy and the limits allow. It asks nobody and never
 * fails: whatever it leaves out, the plan meets in its turn.
 */
export const readAhead = Effect.fnUntraced(function* (
  edited: ReadonlyArray<string>,
  named: ReadonlyArray<string> = [],
) {
  const [fs, { root, settings }, { visible }] = [yield* FileSystemService, yield* Workspace, yield* Access]
  const [{ ahead }, { folder = root }] = [yield* Attempt, yield* Call]
  const wanted = new Set(edited)
  let room = settings.limits.transaction_bytes

  const fetch = Effect.fnUntraced(function* (input: string) {
    const path = yield* WorkspacePath.resolve(fs, folder, input)
    if (path.risky !== undefined) return
    ahead.paths.set(input, path)
    const { real, info } = path
    if (!wanted.has(input) || info?.kind !== "file" || !visible(real, aliasesOf(path))) return
    if (info.size > Math.min(room, settings.limits.file_bytes)) return
    room -= info.size
    ahead.contents.set(real, yield* fs.readFile(real))
  })

  // Space around a path may be a slip, which is for `Access` to judge.
  const inputs = [...new Set([...edited, ...named])].filter((input) => input === input.trim())
  yield* SideBySide.forEach(inputs, (input) => Effect.ignore(fetch(input)))
  yield* editorConfigsAbove(
    [...ahead.paths.values()].flatMap(({ real, info }) => (info === undefined && visible(real) ? real : [])),
  )
})

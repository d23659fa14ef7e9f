/** Publishing where modes cannot be set. A file keeps its own while it lasts, and one that is lost is reported. */
import type { FileState } from "@emend/fs-service/FileState"
import * as SideBySide from "@emend/fs-service/SideBySide"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { relative } from "node:path"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import type { Summary } from "../formats.ts"
import type { Files } from "../state/folder.ts"

const MOST_NAMED = 20

export const modeOf = (state: FileState | Summary): number | undefined => ("mode" in state ? state.mode : undefined)

const cleared = (state: FileState): FileState => ("mode" in state ? { ...state, mode: undefined } : state)

/** Whether the same file or folder is at the name before and after. */
const lasts = ({ before, after, renewed }: Replace) => before.kind === after.kind && !renewed

/** Whether a change gives what stays at its name another mode. */
export const setsMode = (change: Replace): boolean => {
  const [old, wanted] = [modeOf(change.before), modeOf(change.after)]
  return lasts(change) && old !== undefined && wanted !== undefined && old !== wanted
}

/** It keeps only the mode of what goes, so that a rollback or a rewind can name it. */
export const withoutModes = (change: Replace): Replace => ({
  ...change,
  before: lasts(change) ? cleared(change.before) : change.before,
  after: cleared(change.after),
})

/** A warning about the names that published changes have left with another mode than they asked for, if any. */
export const lostModes = Effect.fnUntraced(function* (fs: Files, root: string, changes: ChangeSet) {
  const made = changes.flatMap((change) => (change.kind === "replace" && !lasts(change) ? change : []))
  const lost = yield* SideBySide.forEach(
    made,
    Effect.fnUntraced(function* ({ path, after }) {
      const wanted = modeOf(after)
      if (wanted === undefined) return []
      const found = yield* Effect.orElseSucceed(fs.stat(path), () => undefined)
      const name = isWithin(root, path) ? relative(root, path) : path
      return found?.mode === wanted ? [] : [`${wanted.toString(8)} for ${name}`]
    }),
  )
  const all = lost.flat()
  if (all.length === 0) return []
  const named =
    all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "")
  return [`This file system cannot set modes, so it did not set ${named}. Use chmod, or tell the user.`]
})

/** Publishing where modes cannot be set. A file keeps its own while it lasts, and one that is lost is reported. */
import type { FileState } from "@emend/fs-service/FileState"
import { hasModes } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import type { Change, ChangeSet, Replace } from "../../ChangeSet.ts"
import { shown } from "../attributes.ts"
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

const modeAt = (fs: Files, path: string) =>
  Effect.orElseSucceed(
    Effect.map(fs.stat(path), (info) => info?.mode),
    () => undefined,
  )

/** Before publishing: the modes that names are to have. One that stays counts, since some APIs reset it in writing. */
export const wantedModes = Effect.fnUntraced(function* (fs: Files, changes: ChangeSet) {
  const wanted = Effect.fnUntraced(function* (change: Change) {
    const { path } = change
    const stays = change.kind !== "replace" || lasts(change)
    // A store of texts makes up its modes.
    if (stays && !fs.capabilities.bytes) return []
    const mode =
      change.kind !== "replace"
        ? yield* modeAt(fs, path)
        : (modeOf(change.after) ?? (stays ? modeOf(change.before) : undefined))
    return mode === undefined ? [] : [{ path, mode }]
  })
  return hasModes(fs.capabilities) ? [] : (yield* SideBySide.forEach(changes, wanted)).flat()
})

/** After publishing: a warning about those that they lack, if any. */
export const lostModes = Effect.fnUntraced(function* (
  fs: Files,
  root: string,
  wanted: ReadonlyArray<{ readonly path: string; readonly mode: number }>,
) {
  const lost = yield* SideBySide.forEach(wanted, ({ path, mode }) =>
    Effect.map(modeAt(fs, path), (found) => (found === mode ? [] : [`${mode.toString(8)} for ${shown(root, path)}`])),
  )
  const all = lost.flat()
  if (all.length === 0) return []
  const named =
    all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "")
  return [`This file system cannot set modes, so it did not set ${named}. Use chmod, or tell the user.`]
})

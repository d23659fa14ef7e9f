/** Taking a change out of a file that has changed again since. */
import * as FileState from "@emend/fs-service/FileState"
import { isTail, type Recorded, type Replacement, type Tail } from "../formats.ts"
import { sameSummary } from "./entry.ts"

/**
 * Makes the change from `base` to `ours` in `now`, or gives `undefined` if the two conflict. The caller supplies it,
 * since it takes knowing the file as text.
 */
export type Merge = (
  path: string,
  versions: { readonly base: Uint8Array; readonly ours: Uint8Array; readonly now: Uint8Array },
) => Uint8Array | undefined

type Versions = Readonly<Record<"base" | "ours" | "now", FileState.FileState>>

/** Merges content and mode, each by itself. Anything but three files is a conflict. @unstable */
export const mergeStates = (merge: Merge, path: string, { base, ours, now }: Versions): FileState.File | undefined => {
  if (base.kind !== "file" || ours.kind !== "file" || now.kind !== "file") return undefined
  const changesMode = base.mode !== ours.mode && ours.mode !== undefined && now.mode !== undefined
  if (changesMode && now.mode !== base.mode && now.mode !== ours.mode) return undefined
  const mode = changesMode ? ours.mode : now.mode
  if (ours.hash === base.hash || ours.hash === now.hash) return { ...now, mode }
  if (now.hash === base.hash) return { ...ours, mode }
  const bytes = merge(path, { base: base.bytes, ours: ours.bytes, now: now.bytes })
  return bytes && FileState.file(bytes, mode)
}

/** Replacements that follow one another with nobody's change in between. */
interface Run {
  readonly kind: "run"
  readonly newest: Replacement
  oldest: Replacement
}

/** `changes` are one path's, newest first. */
export const inRuns = (changes: ReadonlyArray<Recorded>): ReadonlyArray<Run | Tail> => {
  const runs: Array<Run | Tail> = []
  for (const change of changes) {
    const last = runs.at(-1)
    if (isTail(change)) runs.push(change)
    else if (last?.kind === "run" && sameSummary(last.oldest.before, change.after)) last.oldest = change
    else runs.push({ kind: "run", newest: change, oldest: change })
  }
  return runs
}

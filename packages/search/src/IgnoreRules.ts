/** The ignore files as a search applies them, for a walk of another package's own. @unstable */
import type { Entry } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { repositoryMarkers } from "./internal/area.ts"
import { type Files, vcsFolders } from "./internal/backend.ts"
import {
  enter,
  ignoreFiles,
  type IgnoreRules,
  isIgnored,
  readRules,
  rulesAbove,
} from "./internal/backends/ignoreRules.ts"

export type { IgnoreRules }

/** Whether the rules of a path's folder leave it out. */
export const ignores = (rules: IgnoreRules, path: string, isFolder: boolean): boolean =>
  isIgnored(rules, path, isFolder ? "folder" : "file")

/** Equal for two sets of one folder's rules that come from the same files with the same content. */
export const keyOf = (rules: IgnoreRules): string =>
  rules.map(({ name, prefixLength, hash }) => `${prefixLength}${name}${hash}`).join()

/** Whether this is the name under which a version control system keeps its own data. */
export const isVcsFolder = (name: string): boolean => vcsFolders.includes(name)

/** The rules in force around a folder. */
export const above = rulesAbove

/** The rules inside `folder`, given those around it and its entries. A nested repository starts afresh. */
export const inside = (
  fs: Files,
  outer: IgnoreRules,
  folder: string,
  entries: ReadonlyArray<Entry>,
): Effect.Effect<IgnoreRules> => {
  const has = (name: string) => entries.some((entry) => entry.name === name)
  return Effect.map(readRules(fs, folder, ignoreFiles.filter(has)), (own) =>
    enter(outer, folder, own, repositoryMarkers.some(has)),
  )
}

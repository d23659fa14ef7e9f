/** Walks a folder through the file system service alone. */
import { join } from "node:path"
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { ancestry, isRepository, repositoryMarkers } from "../area.ts"
import { type Area, type Files, vcsFolders } from "../backend.ts"
import { enter, ignoreFiles, type IgnoreRules, isIgnored } from "./ignoreRules.ts"

/** The accepted files and folders of an area. */
export const walk = Effect.fnUntraced(function* (fs: Files, area: Area) {
  if (area.isFile) return { files: area.accepts(area.path, "file") ? [area.path] : [], folders: [] }

  const files: Array<string> = []
  const folders: Array<string> = []
  const pending = [{ folder: area.path, outer: area.includeIgnored ? [] : yield* rulesAbove(fs, area) }]
  for (let next; (next = pending.pop());) {
    const { folder, outer } = next
    const entries = yield* orReport(fs.list(folder), area, folder)
    if (!entries) continue
    const has = (name: string) => entries.some((entry) => entry.name === name)
    const rules = yield* enter(fs, outer, folder, {
      names: area.includeIgnored ? [] : ignoreFiles.filter(has),
      isRepository: area.inRepository && repositoryMarkers.some(has),
    })
    for (const { name, kind } of entries) {
      if ((kind !== "file" && kind !== "folder") || vcsFolders.includes(name)) continue
      const path = join(folder, name)
      if (isIgnored(rules, path, kind)) continue
      if (kind === "folder") pending.push({ folder: path, outer: rules })
      if (area.accepts(path, kind)) (kind === "file" ? files : folders).push(path)
    }
  }
  return { files, folders }
})

/** One path that cannot be read does not end a search; a file system that stops answering does. */
export const orReport = <A>(read: Effect.Effect<A, Failure>, area: Area, path: string) =>
  Effect.catch(read, (error) =>
    error._tag === "FileSystemError" && error.reason === "Unanswered"
      ? Effect.fail(error)
      : Effect.as(
          Effect.sync(() => area.reportUnreadable(path)),
          undefined,
        ),
  )

const rulesAbove = Effect.fnUntraced(function* (fs: Files, area: Area) {
  let rules: IgnoreRules = []
  for (const folder of ancestry(area.path).slice(0, -1)) {
    rules = yield* enter(fs, rules, folder, { names: ignoreFiles, isRepository: yield* isRepository(fs, folder) })
  }
  return rules
})

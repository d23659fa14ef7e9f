/** Walks a folder through the file system service alone. */
import { join } from "node:path"
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import { repositoryMarkers } from "../area.ts"
import { type Area, type Files, vcsFolders } from "../backend.ts"
import { enter, ignoreFiles, type IgnoreRules, isIgnored, readRules, rulesAbove } from "./ignoreRules.ts"

interface Pending {
  readonly folder: string
  readonly outer: IgnoreRules
}

/** The accepted files and folders of an area. */
export const walk = Effect.fnUntraced(function* (fs: Files, area: Area) {
  if (area.isFile) return { files: area.accepts(area.path, "file") ? [area.path] : [], folders: [] }

  const files: Array<string> = []
  const folders: Array<string> = []
  const visit = Effect.fnUntraced(function* ({ folder, outer }: Pending) {
    const inner: Array<Pending> = []
    const entries = yield* orReport(fs.list(folder), area, folder)
    if (!entries) return inner
    const has = (name: string) => entries.some((entry) => entry.name === name)
    const own = yield* readRules(fs, folder, area.includeIgnored ? [] : ignoreFiles.filter(has))
    const rules = enter(outer, folder, own, area.inRepository && repositoryMarkers.some(has))
    for (const { name, kind } of entries) {
      if ((kind !== "file" && kind !== "folder") || vcsFolders.includes(name)) continue
      const path = join(folder, name)
      if (isIgnored(rules, path, kind)) continue
      if (kind === "folder") inner.push({ folder: path, outer: rules })
      if (area.accepts(path, kind)) (kind === "file" ? files : folders).push(path)
    }
    return inner
  })

  let level: Array<Pending> = [
    { folder: area.path, outer: area.includeIgnored ? [] : yield* rulesAbove(fs, area.path) },
  ]
  while (level.length > 0) level = (yield* SideBySide.forEach(level, visit)).flat()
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

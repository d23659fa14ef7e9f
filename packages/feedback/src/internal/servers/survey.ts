/**
 * Servers count on their client to watch the disk. Looking once before each check needs no watchers, and cannot lag
 * behind a `git checkout`.
 */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { type Dirent, existsSync, readdirSync, statSync } from "node:fs"
import { join, relative } from "node:path"
import { realPath } from "../programs/project.ts"
import { type DiskEvent, FileEvent } from "./protocol.ts"

const ENTRIES = 20_000
const skippedFolder = /^(?:\..*|node_modules|__pycache__|venv|target)$/
const configuration = /\.(?:json|toml|mod|work)$/

/** A stamp for each file, by path. */
export type Survey = ReadonlyMap<string, string>

const list = (folder: string): Array<Dirent> => {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

const stampOf = (path: string): string => {
  try {
    const { ctimeMs, size } = statSync(path)
    return `${ctimeMs} ${size}`
  } catch {
    return "unreadable"
  }
}

/** Shallow folders come first, in case the tree is too large. */
function* entriesIn(root: string): Generator<readonly [path: string, entry: Dirent]> {
  const folders = [root]
  let entries = 0
  for (const folder of folders) {
    for (const entry of list(folder)) {
      if (++entries > ENTRIES) return
      const path = join(folder, entry.name)
      if (entry.isDirectory() && !skippedFolder.test(entry.name)) folders.push(path)
      yield [path, entry]
    }
  }
}

export const survey = (root: string, matches: (path: string) => boolean): Survey => {
  const stamps = new Map<string, string>()
  for (const [path, entry] of entriesIn(root)) {
    if (entry.isFile() && (configuration.test(path) || matches(path))) stamps.set(path, stampOf(path))
  }
  return stamps
}

/** The other paths that symlinks give to these files. */
export const linkedPaths = (root: string, files: ReadonlySet<string>): Array<string> =>
  [...entriesIn(root)].flatMap(([link, entry]) => {
    if (!entry.isSymbolicLink()) return []
    const target = realPath(link)
    return [...files].filter((path) => isWithin(target, path)).map((path) => join(link, relative(target, path)))
  })

export function* differences(earlier: Survey, later: Survey): Generator<DiskEvent> {
  for (const [path, stamp] of later) {
    const old = earlier.get(path)
    if (old !== stamp) yield { path, type: old === undefined ? FileEvent.created : FileEvent.changed }
  }
  for (const path of earlier.keys()) {
    // A file may also have dropped out because the tree grew.
    if (!later.has(path) && !existsSync(path)) yield { path, type: FileEvent.deleted }
  }
}

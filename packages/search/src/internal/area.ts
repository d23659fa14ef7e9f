/** Turns a request's path and filters into the area that a backend searches. */
import { basename, dirname, join, sep } from "node:path"
import { Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { InvalidSearch } from "../SearchError.ts"
import type { Request } from "../SearchRequest.ts"
import type { Area, Backend, Files } from "./backend.ts"
import type { NameFilter } from "./nameFilter.ts"

/** What one attempt at a search runs on. */
export interface Setting {
  readonly fs: Files
  readonly backend: Backend
  readonly includeIgnored: boolean
  readonly singleThread: boolean
}

/** The files in which a transaction stages and backs up content. */
const scratchFile = /[\\/]\.emend-[^\\/]*\.tmp$/

export const repositoryMarkers = [".git", ".jj"]

export const openArea = Effect.fnUntraced(function* (
  { fs, includeIgnored, singleThread }: Setting,
  { path, visible = () => true }: Request,
  filters: ReadonlyArray<NameFilter>,
) {
  if (!fs.capabilities.list) return yield* new Unsupported({ operation: "search", path })
  const info = yield* fs.stat(path)
  if (info?.kind !== "file" && info?.kind !== "folder") {
    const problem = info
      ? `It is a ${info.kind}. Name a folder or a regular file.`
      : "It does not exist. Check the path."
    return yield* new InvalidSearch({ field: "path", value: path, problem })
  }

  const isFile = info.kind === "file"
  const prefixLength = join(isFile ? dirname(path) : path, sep).length
  const unreadable = new Set<string>()
  const area: Area = {
    path,
    isFile,
    includeIgnored,
    inRepository: !isFile && !includeIgnored && (yield* isInRepository(fs, path)),
    names: filters.find((filter) => filter.names)?.names,
    singleThread,
    accepts: (found, kind) => {
      const relative = withSlashes(found.slice(prefixLength))
      return filters.every((filter) => filter.test(relative)) && !scratchFile.test(found) && visible(found, kind)
    },
    reportUnreadable: (found) => {
      if (visible(found, "file") && visible(found, "folder") && !scratchFile.test(found)) unreadable.add(found)
    },
  }
  return {
    area,
    /** What the result says about files that were not searched. */
    omissions: () => ({ ignoredLeftOut: !includeIgnored && !isFile, unreadable: [...unreadable].sort() }),
  }
})

export const withSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"))

/** The folders from the top of the file system down to `folder` itself. */
export function ancestry(folder: string): Array<string> {
  return basename(folder) === "" ? [folder] : [...ancestry(dirname(folder)), folder]
}

export const isRepository = Effect.fnUntraced(function* (fs: Files, folder: string) {
  for (const marker of repositoryMarkers) {
    if (yield* Effect.orElseSucceed(fs.stat(join(folder, marker)), () => undefined)) return true
  }
  return false
})

const isInRepository = Effect.fnUntraced(function* (fs: Files, path: string) {
  for (const folder of ancestry(path).reverse()) if (yield* isRepository(fs, folder)) return true
  return false
})

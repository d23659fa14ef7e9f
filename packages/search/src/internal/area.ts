/** Turns a request's path and filters into the area that a backend searches. */
import { basename, dirname, join, sep } from "node:path"
import { Unsupported } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { InvalidSearch } from "../SearchError.ts"
import type { Request } from "../SearchRequest.ts"
import type { Area, Backend, Files } from "./backend.ts"
import type { NameFilter } from "./nameFilter.ts"
import { withSlashes } from "./slashes.ts"

/** What one attempt at a search runs on. */
export interface Attempt {
  readonly fs: Files
  readonly backend: Backend
  readonly includeIgnored: boolean
  readonly singleThread: boolean
}

/** The files in which a transaction stages and backs up content. */
const scratchFile = /[\\/]\.emend-[^\\/]*\.tmp$/

export const repositoryMarkers = [".git", ".jj"]

export const openArea = Effect.fnUntraced(function* (
  { fs, includeIgnored, singleThread }: Attempt,
  { path, visible = () => true, roots = [path] }: Request,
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
  const top = isFile ? dirname(path) : path
  const unreadable = new Set<string>()
  const binary = new Set<string>()

  /** `spelled` is the area's folder as the globs name it, from the top folder. */
  const areaAt = Effect.fnUntraced(function* (real: string, spelled: string) {
    const prefixLength = join(isFile ? top : real, sep).length
    const nameOf = (found: string) => spelled + withSlashes(found.slice(prefixLength))
    const isShown = (found: string, kind: "file" | "folder") =>
      !scratchFile.test(found) && visible(found, kind) && (spelled === "" || visible(join(top, nameOf(found)), kind))
    const accepts: Area["accepts"] = (found, kind) => {
      const name = nameOf(found)
      return filters.every((filter) => filter.test(name, kind)) && isShown(found, kind)
    }
    return {
      path: real,
      isFile,
      includeIgnored,
      inRepository: !isFile && !includeIgnored && (yield* holdsMarker(fs, ancestry(real))),
      names: filters.find((filter) => filter.names)?.names,
      singleThread,
      accepts,
      reportUnreadable: (found) => {
        if (isShown(found, "file") && isShown(found, "folder")) unreadable.add(found)
      },
      reportBinary: (found) => {
        if (accepts(found, "file")) binary.add(found)
      },
    } satisfies Area
  })

  const area: Area = yield* areaAt(path, "")
  const linked: Array<Area> = []
  for (const folder of isFile ? [] : filters.flatMap((filter) => filter.folders)) {
    const real = yield* linkedFolder(fs, join(path, folder))
    if (real && roots.some((root) => isWithin(root, real))) linked.push(yield* areaAt(real, `${folder}/`))
  }
  return {
    area,
    /** The folders that a glob reaches through a link, which no backend follows. They may overlap with `area`. */
    linked,
    binary,
    /** What the result says about files that were not searched. */
    omissions: () => ({ ignoredLeftOut: !includeIgnored && !isFile, unreadable: [...unreadable].sort() }),
  }
})

/** Where a folder really is, if that is elsewhere. A name that differs only in case is no link. */
const linkedFolder = Effect.fnUntraced(
  function* (fs: Files, path: string) {
    const real = yield* fs.realPath(path)
    return real.toLowerCase() !== path.toLowerCase() && (yield* fs.stat(real))?.kind === "folder" ? real : undefined
  },
  Effect.orElseSucceed(() => undefined),
)

/** The folders from the top of the file system down to `folder` itself. */
export function ancestry(folder: string): Array<string> {
  return basename(folder) === "" ? [folder] : [...ancestry(dirname(folder)), folder]
}

const holdsMarker = (fs: Files, folders: ReadonlyArray<string>) =>
  SideBySide.forEach(
    folders.flatMap((folder) => repositoryMarkers.map((marker) => join(folder, marker))),
    (path) => Effect.orElseSucceed(fs.stat(path), () => undefined),
  ).pipe(Effect.map((found) => found.some((info) => info !== undefined)))

export const isRepository = (fs: Files, folder: string) => holdsMarker(fs, [folder])

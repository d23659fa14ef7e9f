import * as Effect from "effect/Effect"
import { InvalidSearch, type SearchError } from "../SearchError.ts"
import type { GlobRequest } from "../SearchRequest.ts"
import type { GlobResult } from "../SearchResult.ts"
import { openArea, type Setting } from "./area.ts"
import { walk } from "./backends/walk.ts"
import { parseGlob } from "./nameFilter.ts"
import { newestFirst } from "./order.ts"

export const glob = Effect.fn("Search.glob")(function* (
  setting: Setting,
  request: GlobRequest,
): Effect.fn.Return<GlobResult, SearchError> {
  const { fs, backend } = setting
  const { pattern, kind = pattern.endsWith("/") ? "folders" : "files", offset = 0, limit = 100 } = request
  const { area, omissions } = yield* openArea(setting, request, [yield* parseGlob("pattern", pattern)])
  if (area.isFile) {
    return yield* new InvalidSearch({ field: "path", value: area.path, problem: "It is a file. Name a folder." })
  }

  // ripgrep lists no folders, and its files would not reveal the empty ones.
  const { files, folders } =
    kind === "files" ? { files: yield* backend.list(area), folders: [] } : yield* walk(fs, area)
  const entries = [
    ...(yield* newestFirst(fs, kind === "folders" ? [] : files)).map((path) => ({ path, kind: "file" as const })),
    ...(yield* newestFirst(fs, folders)).map((path) => ({ path, kind: "folder" as const })),
  ]
  return {
    entries: entries.slice(offset, offset + limit),
    total: entries.length,
    exact: true,
    offset,
    backend: kind === "files" ? backend.name : "javascript",
    ...omissions(),
  }
})

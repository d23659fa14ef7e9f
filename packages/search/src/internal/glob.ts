import * as Effect from "effect/Effect"
import { InvalidSearch, type SearchError } from "../SearchError.ts"
import type { GlobRequest } from "../SearchRequest.ts"
import type { GlobResult } from "../SearchResult.ts"
import { type Attempt, openArea } from "./area.ts"
import { walk } from "./backends/walk.ts"
import { parseGlob } from "./nameFilter.ts"
import { newestFirst } from "./order.ts"

export const glob = Effect.fn("Search.glob")(function* (
  attempt: Attempt,
  request: GlobRequest,
): Effect.fn.Return<GlobResult, SearchError> {
  const { fs, backend } = attempt
  const { pattern, kind = pattern.endsWith("/") ? "folders" : "files", offset = 0, limit = 100 } = request
  const { area, linked, omissions } = yield* openArea(attempt, request, [yield* parseGlob("pattern", pattern)])
  if (area.isFile) {
    return yield* new InvalidSearch({ field: "path", value: area.path, problem: "It is a file. Name a folder." })
  }

  // ripgrep lists no folders, and its files would not reveal the empty ones.
  const found = yield* Effect.forEach([area, ...linked], (each) =>
    kind === "files" ? Effect.map(backend.list(each), (files) => ({ files, folders: [] })) : walk(fs, each),
  )
  const files = [...new Set(found.flatMap((each) => each.files))]
  const folders = [...new Set(found.flatMap((each) => each.folders))]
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

import * as Encoding from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import { InvalidSearch, type SearchError } from "../SearchError.ts"
import type { GrepRequest } from "../SearchRequest.ts"
import type { GrepResult } from "../SearchResult.ts"
import { type Attempt, openArea } from "./area.ts"
import type { Area, Backend, Found, Query } from "./backend.ts"
import { readHead, scanFiles } from "./backends/scanFiles.ts"
import { ContentPage } from "./contentPage.ts"
import { typeFilter } from "./fileTypes.ts"
import { type NameFilter, parseGlob } from "./nameFilter.ts"
import { byPath, newestFirst } from "./order.ts"
import { makeQuery } from "./query.ts"
import { matchingSource } from "./strayNul.ts"

export const grep = Effect.fn("Search.grep")(function* (
  attempt: Attempt,
  request: GrepRequest,
): Effect.fn.Return<GrepResult, SearchError> {
  const { fs, backend } = attempt
  const { offset = 0, limit = 250, encodingFor } = request
  const query = yield* makeQuery(request, offset, limit)
  const filters: Array<NameFilter> = []
  if (request.glob) filters.push(yield* parseGlob("glob", request.glob))
  if (request.type) filters.push(yield* typeFilter(backend, request.type))
  const { area, linked, binary, omissions } = yield* openArea(attempt, request, filters)
  if (area.isFile && isBinary(yield* readHead(fs, area.path), encodingFor?.(area.path))) {
    const problem = "It is a binary file. If it is text in another encoding, name that under encodings."
    return yield* new InvalidSearch({ field: "path", value: area.path, problem })
  }

  /** Reports each file once, and gives what every kind of result has in common. */
  const search = Effect.fnUntraced(function* (query: Query, report: (found: Found) => void) {
    const reported = new Set<string>()
    for (const each of [area, ...linked]) {
      yield* searchAllEncodings(attempt, each, query, encodingFor, (found) => {
        if (!reported.has(found.path)) report(found)
        reported.add(found.path)
      })
    }
    const skipped = [...binary].filter((path) => !reported.has(path))
    const matching = yield* matchingSource(fs, area, query, skipped, encodingFor)
    return { mode: query.mode, offset, backend: backend.name, binary: matching, ...omissions() }
  })

  if (query.mode === "content") {
    const page = new ContentPage(query, offset)
    const about = yield* search({ ...query, wantsLines: (path) => page.wants(path) }, (found) => page.add(found))
    const entries = page.entries(yield* placeLongLines(backend, page, query))
    return { ...about, entries, total: page.total, exact: page.exact }
  }

  const files: Array<{ path: string; count: number }> = []
  const about = yield* search(query, ({ path, count }) => files.push({ path, count }))
  const summary = { ...about, total: files.length, exact: true }
  if (query.mode === "count") {
    const matchingLines = files.reduce((sum, { count }) => sum + count, 0)
    return { ...summary, entries: files.sort(byPath).slice(offset, offset + limit), matchingLines }
  }
  const paths = files.map(({ path }) => path)
  return {
    ...summary,
    entries: (yield* newestFirst(fs, paths)).slice(offset, offset + limit).map((path) => ({ path })),
  }
})

const isBinary = (head: Uint8Array, encoding: string | undefined) =>
  Encoding.decoder(Encoding.detect(head, encoding).encoding).write(head).includes("\0")

/** Files with a configured encoding bypass the backend, so that they are decoded exactly as when they are read. */
const searchAllEncodings = Effect.fnUntraced(function* (
  { fs, backend }: Attempt,
  area: Area,
  query: Query,
  encodingFor: GrepRequest["encodingFor"],
  report: (found: Found) => void,
) {
  if (!encodingFor) return yield* backend.grep(area, query, report)
  const isEncoded = (path: string) => !/^utf-?8$/i.test(encodingFor(path) ?? "utf-8")
  const part = (encoded: boolean): Area => ({
    ...area,
    accepts: (path, kind) => isEncoded(path) === encoded && area.accepts(path, kind),
  })
  yield* backend.grep(part(false), query, report)
  const encoded = yield* backend.list(part(true))
  if (encoded.length > 0) yield* scanFiles(fs, area, query, encoded, report, encodingFor)
})

function placeLongLines(backend: Backend, page: ContentPage, query: Query) {
  const paths = page.unplacedFiles()
  return paths.length > 0 && backend.place ? backend.place(paths, query) : Effect.succeed([])
}

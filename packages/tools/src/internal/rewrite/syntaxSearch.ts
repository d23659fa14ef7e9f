/** grep with `syntax`: the lines of each match, in the form that a text search gives. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import type { GrepRequest } from "@emend/search/SearchRequest"
import type { GrepEntry, GrepResult } from "@emend/search/SearchResult"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { textOf } from "../changes/describe.ts"
import { linesOf } from "../references/lines.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Scope } from "./scope.ts"
import { openSyntax, withDeadline } from "./syntax.ts"

type Paging = Pick<GrepRequest, "mode" | "before" | "after" | "offset" | "limit">

const WIDTH = 500

/** The matching lines of a text, each with the offset at which its first match starts. */
function matchingLines(lines: ReturnType<typeof linesOf>, matches: ReadonlyArray<{ start: number; end: number }>) {
  const found = new Map<number, number>()
  let done = 0
  for (const { start, end } of matches) {
    const last = lines.numberAt(end - 1)
    for (let line = Math.max(done + 1, lines.numberAt(start)); line <= last; done = line++) {
      found.set(line, Math.max(start, lines.startOf(line)))
    }
  }
  return found
}

export const syntaxSearch = Effect.fnUntraced(function* (scope: Scope, paging: Paging) {
  const { mode = "files_with_matches", before = 0, after = 0, offset = 0, limit = Infinity } = paging
  const [fs, { settings, encodingFor }] = [yield* FileSystemService, yield* Workspace]
  const { found, paths, run, notes, unparsed } = yield* openSyntax(scope)
  const entries: Array<GrepEntry> = []
  let [total, allLines] = [0, 0]
  const add = (entry: () => GrepEntry) => {
    if (total++ >= offset && entries.length < limit) entries.push(entry())
  }

  for (const path of mode === "files_with_matches" ? paths : paths.toSorted()) {
    const isSmall = ((yield* fs.stat(path))?.size ?? 0) <= settings.limits.file_bytes
    const text = isSmall ? textOf(yield* fs.readFile(path), encodingFor(path)) : undefined
    const { matches } = yield* run(path, text)
    if (text === undefined || matches.length === 0) continue
    const lines = linesOf(text)
    const matching = matchingLines(lines, matches)
    allLines += matching.size
    if (mode !== "content") {
      add(() => (mode === "count" ? { path, count: matching.size } : { path }))
      continue
    }
    const lineAt = (number: number) => {
      const [start, end] = [lines.startOf(number), lines.startOf(number + 1) - 1]
      return {
        number,
        text: end - start > WIDTH ? lines.excerptAt(matching.get(number) ?? start) : text.slice(start, end),
      }
    }
    const lastLine = lines.numberAt(text.length - 1)
    let shown = 0
    for (const number of matching.keys()) {
      add(() => {
        const above = Arr.range(Math.max(1, number - before, shown + 1), number).slice(0, -1)
        const below = Arr.range(number, Math.min(lastLine, number + after)).slice(1)
        const own = Arr.takeWhile(below, (line) => !matching.has(line))
        shown = own.at(-1) ?? number
        const context = above.slice(above.findLastIndex((line) => matching.has(line)) + 1)
        return { path, match: { before: context.map(lineAt), line: lineAt(number), after: own.map(lineAt) } }
      })
    }
  }
  const result: GrepResult = {
    ...found,
    mode,
    entries,
    total,
    offset,
    ...(mode === "count" && { matchingLines: allLines }),
  }
  return { ...result, notes: notes(), unparsed: unparsed() }
}, withDeadline)

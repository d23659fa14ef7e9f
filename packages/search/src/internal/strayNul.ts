/** One NUL makes a file binary. If it is source code and matches, skipping it in silence would hide a result. */
import { isUtf8 } from "node:buffer"
import { basename, extname } from "node:path"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Language from "@emend/text/Language"
import * as Effect from "effect/Effect"
import type { GrepRequest } from "../SearchRequest.ts"
import type { Area, Files, Query } from "./backend.ts"
import { readHead, scanFiles } from "./backends/scanFiles.ts"
import { isSourceName } from "./fileTypes.ts"

const hasKnownName = (path: string) => Language.idOf(path) !== undefined || isSourceName(basename(path))

/** A `.ts` file may also be a video. Only whole lines are judged, since the head may stop inside a character. */
const isSource = (path: string, head: Buffer) => {
  if (!hasKnownName(path) && head.toString("latin1", 0, 2) !== "#!") return false
  const lines = head.subarray(0, head.lastIndexOf("\n") + 1 || head.length)
  return isUtf8(lines) || !lines.some((byte) => byte > 0 && byte < 7)
}

/** Those of the skipped `paths` that are source code and match. */
export const matchingSource = Effect.fnUntraced(function* (
  fs: Files,
  area: Area,
  query: Query,
  paths: ReadonlyArray<string>,
  encodingFor: GrepRequest["encodingFor"],
) {
  const source = yield* SideBySide.filter(
    paths.filter((path) => hasKnownName(path) || extname(path) === "").sort(),
    (path) =>
      Effect.match(readHead(fs, path, 4096), { onSuccess: (head) => isSource(path, head), onFailure: () => false }),
  )
  if (source.length === 0) return source
  const matching: Array<string> = []
  const anyLine = { ...query, keep: 0, countUpTo: 1 }
  // A file that is asked for by name is searched past a NUL.
  return yield* scanFiles(
    fs,
    { ...area, isFile: true },
    anyLine,
    source,
    ({ path }) => matching.push(path),
    encodingFor,
  ).pipe(
    Effect.map(() => matching.sort()),
    // With a pattern that only ripgrep understands, any of them may match.
    Effect.catchTag(["UnsupportedSearch", "InvalidSearch"], () => Effect.succeed(source)),
  )
})

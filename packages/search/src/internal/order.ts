/** The two orders of results. Both are total, so pages never overlap while the files stay as they are. */
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import type { Files } from "./backend.ts"

export const byPath = (a: { readonly path: string }, b: { readonly path: string }): number =>
  a.path < b.path ? -1 : a.path > b.path ? 1 : 0

/** A file whose time cannot be read comes last. */
export const newestFirst = Effect.fnUntraced(function* (fs: Files, paths: ReadonlyArray<string>) {
  const dated = yield* SideBySide.forEach(paths, (path) =>
    Effect.match(fs.stat(path), {
      onSuccess: (info) => ({ path, modified: info?.modified ?? 0 }),
      onFailure: () => ({ path, modified: 0 }),
    }),
  )
  return dated.sort((a, b) => b.modified - a.modified || byPath(a, b)).map(({ path }) => path)
})

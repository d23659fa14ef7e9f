/** The two orders of results. Both are total, so pages never overlap while the files stay as they are. */
import * as Effect from "effect/Effect"
import type { Files } from "./backend.ts"

export const byPath = (a: { readonly path: string }, b: { readonly path: string }): number =>
  a.path < b.path ? -1 : a.path > b.path ? 1 : 0

/** A file whose time cannot be read comes last. */
export const newestFirst = Effect.fnUntraced(function* (fs: Files, paths: ReadonlyArray<string>) {
  const dated: Array<{ path: string; modified: number }> = []
  for (const path of paths) {
    const info = yield* Effect.orElseSucceed(fs.stat(path), () => undefined)
    dated.push({ path, modified: info?.modified ?? 0 })
  }
  return dated.sort((a, b) => b.modified - a.modified || byPath(a, b)).map(({ path }) => path)
})

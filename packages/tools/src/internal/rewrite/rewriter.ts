/** The two ways in which replace works out a file's splices: by a regular expression, and by syntax. */
import type { SearchError } from "@emend/search/SearchError"
import type { GrepResult } from "@emend/search/SearchResult"
import { succeed } from "@emend/text/Outcome"
import { type Splice, toLf } from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import { type EditRefused, type ToolFailed, TooLarge } from "../../ToolError.ts"
import { invalidInput } from "../session/currentTool.ts"
import { Workspace } from "../workspace/workspace.ts"
import { allFiles, type Scope } from "./scope.ts"
import { openSyntax } from "./syntax.ts"
import { templateOf } from "./template.ts"

export interface Rewriter {
  readonly found: GrepResult
  /** The files that may hold a match. */
  readonly paths: ReadonlyArray<string>
  /** `count` includes nested matches. */
  readonly rewrite: (
    path: string,
    text: string,
  ) => Effect.Effect<
    { count: number; splices: ReadonlyArray<Splice> },
    SearchError | EditRefused | ToolFailed | TooLarge
  >
  /** Sentences on what was not searched, once every file has had its turn. */
  readonly notes: () => ReadonlyArray<string>
}

const MOST_MATCHES = 250_000

export const checkCount = (size: number): Effect.Effect<void, TooLarge> => {
  const advice = "Counting stopped there. Narrow it with path, glob or type."
  return size <= MOST_MATCHES
    ? Effect.void
    : Effect.fail(new TooLarge({ subject: "The change", size, limit: MOST_MATCHES, unit: "replacement", advice }))
}

export const byRegex = Effect.fnUntraced(function* ({ request }: Scope, replacement: string) {
  const { limits } = (yield* Workspace).settings
  const { compile } = yield* Effect.promise(() => import("@emend/search/Matches"))
  const matcher = yield* compile(request)
  const text = toLf(replacement)
  const template = request.literal ? succeed(() => text) : templateOf(text, matcher)
  if (!template.ok) return yield* invalidInput(template.error)
  const found = yield* allFiles(request)
  const rewriter: Rewriter = {
    found,
    paths: found.paths,
    notes: () => (/\r|\\r/.test(request.pattern) ? ["Line endings are matched as \\n, and are kept as they are."] : []),
    rewrite: Effect.fnUntraced(function* (_path, content) {
      const splices: Array<Splice> = []
      let written = 0
      yield* matcher.each(content, (start, match) => {
        const splice = { start, end: start + match[0].length, text: template.value(match) }
        written += splice.text.length
        // Past either limit the change is refused, so the rest need not be found.
        return splices.push(splice) <= MOST_MATCHES && written <= limits.file_bytes
      })
      yield* checkCount(splices.length)
      return { count: splices.length, splices }
    }),
  }
  return rewriter
})

export const bySyntax = Effect.fnUntraced(function* (scope: Scope, replacement: string) {
  const { found, paths, run, notes } = yield* openSyntax(scope, replacement)
  const rewriter: Rewriter = {
    found,
    paths,
    notes,
    rewrite: (path, text) =>
      Effect.map(run(path, text), ({ matches, splices }) => ({ count: matches.length, splices })),
  }
  return rewriter
})

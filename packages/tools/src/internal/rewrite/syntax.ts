/** Runs a syntax pattern over the files of a scope, and keeps account of those that it could not wholly search. */
import { InvalidSearch, SearchTimeout } from "@emend/search/SearchError"
import type { BadPattern, ParserMissing, UnsafeRewrite } from "@emend/syntax/ParserError"
import * as Pattern from "@emend/syntax/Pattern"
import * as Effect from "effect/Effect"
import { extname } from "node:path"
import { EditRefused, ToolFailed } from "../../ToolError.ts"
import { linesOf } from "../references/lines.ts"
import { printable } from "../search/page.ts"
import { listed } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { allFiles, type Scope } from "./scope.ts"

const PATIENCE_MS = 60_000

/** For work on many files, each of which is quick. */
export const withDeadline = <A, E, R>(work: Effect.Effect<A, E, R>) =>
  Effect.timeoutOrElse(work, {
    duration: PATIENCE_MS,
    orElse: () => Effect.fail(new SearchTimeout({ milliseconds: PATIENCE_MS })),
  })

/** A sentence that names files, if there are any. */
export const naming = (lead: string, names: ReadonlyArray<string>, most = 10): Array<string> =>
  names.length === 0 ? [] : [`${lead}: ${listed(names.toSorted().map(printable), "and", most)}.`]

export const openSyntax = Effect.fnUntraced(function* (scope: Scope, replacement?: string) {
  const { display } = yield* Workspace
  const invalid = (problem: string) => new InvalidSearch({ field: "pattern", value: scope.request.pattern, problem })
  const explain = (error: BadPattern | ParserMissing | UnsafeRewrite) =>
    error._tag === "ParserMissing"
      ? new ToolFailed({ problem: `Syntax patterns are not available: ${error.message}. Use a regular expression.` })
      : invalid(error.message)
  const pattern = yield* Effect.mapError(Pattern.make(scope.request.pattern, replacement), explain)
  const suited = (paths: ReadonlyArray<string>) =>
    Effect.filter(paths, (path) =>
      pattern.suits(path).pipe(
        Effect.catchTag("NotParsed", () => Effect.succeed(false)),
        Effect.mapError(explain),
      ),
    )

  // Parsing is slow, so only the files that hold the pattern's word are parsed.
  const everything = allFiles({ ...scope.files, pattern: "." })
  const found = yield* pattern.word === undefined ? everything : allFiles({ ...scope.files, pattern: pattern.word })
  const paths = yield* suited(found.paths)
  if (paths.length === 0) {
    // A pattern that cannot match must not pass for one that does not.
    const { paths: all } = found.paths.some(Pattern.supports) ? found : yield* everything
    const samples = new Map(all.filter(Pattern.supports).map((path) => [extname(path), path]))
    if (samples.size === 0 && all.length > 0) {
      return yield* invalid("No file there is in a language that has syntax patterns. Use a regular expression.")
    }
    if (samples.size > 0 && (yield* suited([...samples.values()])).length === 0) {
      const kinds = listed([...samples.keys()].toSorted(), "or", 5)
      return yield* invalid(`It does not parse in ${kinds} files. Give one whole expression, statement or definition.`)
    }
  }

  const searched = new Set(paths)
  const others = found.paths.filter((path) => !searched.has(path))
  const unparsed = new Set<string>()

  /** What the pattern finds in a file's text, which is absent if the file is too large to be loaded. */
  const run = Effect.fnUntraced(function* (path: string, text: string | undefined) {
    yield* Effect.yieldNow
    const searching: Effect.Effect<Pattern.Found | undefined, Pattern.Failure> =
      text === undefined ? Effect.undefined : pattern.run(path, text)
    const result = yield* searching.pipe(
      Effect.catchTag("NotParsed", () => Effect.undefined),
      Effect.mapError((error) => {
        if (error._tag !== "UnsafeRewrite") return explain(error)
        const lines = linesOf(text ?? "")
        const report =
          `Nothing was changed, since at line ${lines.numberAt(error.offset)} ${error.problem}:\n` +
          `${lines.excerptAt(error.offset)}\nChange the pattern or the replacement, or leave this file out with glob and edit it.`
        return new EditRefused({ path: display(path), report })
      }),
    )
    if (result?.isPartial ?? true) unparsed.add(display(path))
    return result ?? { matches: [], splices: [] }
  })

  const notes = () => [
    ...naming("Matches may be missed where code did not parse (errors, macros, or over 1 MiB)", [...unparsed]),
    ...naming(
      "Not searched, as the pattern is not code in their language",
      others.filter(Pattern.supports).map(display),
      5,
    ),
    ...(pattern.word === undefined
      ? []
      : naming(
          `Not parsed, though they hold ${pattern.word}`,
          others.filter((path) => !Pattern.supports(path)).map(display),
          3,
        )),
  ]
  return { found, paths, run, notes, unparsed: () => [...unparsed].toSorted() }
})

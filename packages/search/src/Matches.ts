/**
 * Where grep's pattern matches in a text, with its groups: what a replacement needs and no backend reports.
 * @unstable
 */
import * as Effect from "effect/Effect"
import { makeQuery } from "./internal/query.ts"
import { toJavaScript } from "./internal/regex/toJavaScript.ts"
import { catchRunaway, limited } from "./internal/runaway.ts"
import type { SearchTimeout } from "./SearchError.ts"
import type { GrepRequest } from "./SearchRequest.ts"

/** A compiled pattern. */
export interface Matcher {
  /** How many groups it has, and the names of those that have one. */
  readonly groups: number
  readonly names: ReadonlyArray<string>
  /** Reports the matches in a text with LF endings, in order, while `report` returns true. */
  readonly each: (
    text: string,
    report: (offset: number, match: RegExpExecArray) => boolean,
  ) => Effect.Effect<void, SearchTimeout>
}

/** How much is matched under one time limit. */
const STEP = 256 * 1024

/** Takes the pattern as grep does. */
export const compile = Effect.fnUntraced(function* (
  request: Pick<GrepRequest, "pattern" | "literal" | "word" | "ignoreCase" | "multiline">,
) {
  const query = yield* makeQuery(request, 0, 0, { wholeMatch: true })
  const { regex } = yield* toJavaScript(query)
  const empty = new RegExp(`|${regex.source}`, regex.flags).exec("")

  const each: Matcher["each"] = Effect.fnUntraced(function* (text, report) {
    // No line follows the last line break.
    const last = text.endsWith("\n") && !query.regex.includes("\\z") ? text.length - 1 : text.length
    let start = 0
    const step = () => {
      for (const stop = start + STEP; start < Math.min(stop, text.length);) {
        const lineFeed = query.multiline ? -1 : text.indexOf("\n", start)
        const piece = text.slice(start, lineFeed < 0 ? text.length : lineFeed)
        let previousEnd = -1
        regex.lastIndex = 0
        for (let match; (match = regex.exec(piece));) {
          const isEmpty = match[0] === ""
          // As in ripgrep, an empty match does not count where another has just ended.
          const counts = !isEmpty || (match.index !== previousEnd && start + match.index <= last)
          if (counts && !report(start + match.index, match)) return void (start = text.length)
          previousEnd = regex.lastIndex
          if (isEmpty) regex.lastIndex += (piece.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1
        }
        start += piece.length + 1
      }
    }
    while (start < text.length) {
      yield* catchRunaway(Effect.sync(() => limited(query.given, step)))
      if (start < text.length) yield* Effect.yieldNow
    }
  })

  const matcher: Matcher = { groups: (empty?.length ?? 1) - 1, names: Object.keys(empty?.groups ?? {}), each }
  return matcher
})

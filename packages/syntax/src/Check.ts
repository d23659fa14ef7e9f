/** Whether a change breaks a file's syntax. @unstable */
import * as Effect from "effect/Effect"
import { hasConflict, leftMarker } from "./internal/check/conflict.ts"
import type { Fault } from "./internal/check/verdict.ts"
import { checkLimits, LONGEST } from "./internal/limits.ts"
import { withParser } from "./internal/packages.ts"
import { supportOf } from "./internal/table.ts"
import type { NotParsed, ParserMissing } from "./ParserError.ts"

/** The first thing that a change broke. */
export interface Breakage extends Fault {
  /** A file that parsed, a new one or one whose conflicts were resolved does not parse, or a marker was left. */
  readonly kind: "broken" | "invalid" | "conflict"
}

/** A tag of Jinja, Go's templates or ERB outside any quotes. Such a file need only parse once it is rendered. */
const templateTag = /^(?:[^"'\n]|"[^"\n]*"|'[^'\n]*')*?(?:(?<![\w$=\]{])\{\{[-~ ]*[A-Za-z.$/(]|\{%[-+ ]|<%[-= ])/m

/** Whether `change` parses files of this name, and of this size if that is known. */
export const supports = (path: string, size = 0): boolean => size <= LONGEST && supportOf(path).parser !== undefined

/**
 * Judges a change from `before`, which is absent for a new file, to `after`. Both have LF endings. A file that did not
 * parse before may be in a dialect that the parser lacks, so nothing is said of it.
 */
export const change = Effect.fnUntraced(function* (
  path: string,
  before: string | undefined,
  after: string,
): Effect.fn.Return<Breakage | undefined, ParserMissing | NotParsed> {
  const marker = leftMarker(before ?? "", after)
  if (marker) return { kind: "conflict", ...marker }
  const { parser, dialect } = supportOf(path)
  if (parser === undefined || !/\S/.test(after)) return undefined
  return yield* withParser(async (): Promise<Breakage | undefined> => {
    checkLimits(after)
    const { parse } = await parser()
    const isResolved = before !== undefined && hasConflict(before) && !hasConflict(after)
    const earlier = isResolved || !/\S/.test(before ?? "") ? undefined : before
    const fault = await parse(after, path, earlier)
    if (typeof fault === "string" || dialect?.test(after)) return undefined
    if (earlier === undefined) return templateTag.test(after) ? undefined : { kind: "invalid", ...fault }
    checkLimits(earlier)
    return (await parse(earlier, path, earlier)) === "valid" ? { kind: "broken", ...fault } : undefined
  })
})

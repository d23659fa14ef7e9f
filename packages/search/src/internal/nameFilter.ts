/** Globs, as filters on paths that are relative to the searched folder and written with slashes. */
import * as Effect from "effect/Effect"
import picomatch from "picomatch"
import { InvalidSearch } from "../SearchError.ts"
import { limited } from "./runaway.ts"

export interface NameFilter {
  test(relative: string): boolean
  /** Globs for the file's name alone, of which one must fit, in syntax that ripgrep reads the same way. */
  readonly names: ReadonlyArray<string> | undefined
}

const extglob = /[@+?*!]\(/
const portableName = /^(?:[\w.*-]|\{[\w.*-]+(?:,[\w.*-]+)+\})+$/
/** Commas and spaces that are outside braces and brackets. */
const listSeparator = /[\s,]+(?![^{]*\})(?![^[]*\])/

/** Matches a path that fits any of the globs and none of those that start with `!`. */
export function anyOf(globs: ReadonlyArray<string>): NameFilter {
  const wanted = globs.filter((glob) => !isExclusion(glob))
  const included = wanted.map(compile)
  // Excluding a folder excludes what is in it.
  const excluded = globs
    .filter(isExclusion)
    .map((glob) => anchored(glob.slice(1)))
    .flatMap((glob) => [compile(`/${glob}`), compile(`/${glob}/**`)])
  const names = wanted.map((glob) => glob.slice(glob.lastIndexOf("/") + 1))
  return {
    test: (path) =>
      (included.length === 0 || included.some((fits) => fits(path))) && !excluded.some((fits) => fits(path)),
    names:
      names.length > 0 && names.every((name) => portableName.test(name) && !/\*\*|\.\./.test(name)) ? names : undefined,
  }
}

/** Reads a glob as a person or model wrote it, which may be a list such as `*.ts, *.tsx`. */
export function parseGlob(field: "pattern" | "glob", value: string): Effect.Effect<NameFilter, InvalidSearch> {
  const invalid = (problem: string) => new InvalidSearch({ field, value, problem })
  if (/^!?$/.test(value.trim())) return Effect.fail(invalid("It is empty. Use * to match every name."))
  if (/(^|\/)\.\.(\/|$)/.test(value)) {
    return Effect.fail(invalid("A glob cannot leave the searched folder. Name the folder in path."))
  }
  const parts = value.trim().split(listSeparator)
  const isList = parts.every((part) => part.includes("*") || isExclusion(part))
  return Effect.try({
    try: () => anyOf(isList ? parts : [value]),
    catch: () => invalid("It is not a valid glob. Close each bracket and brace, or escape it with a backslash."),
  })
}

const isExclusion = (glob: string) => glob.startsWith("!") && !glob.startsWith("!(")

/** As in an ignore file, only a slash before the end ties a glob to the top folder. */
function anchored(glob: string): string {
  const trimmed = glob.replace(/\/$/, "")
  return trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`
}

function compile(glob: string): (path: string) => boolean {
  // picomatch hands these to the regular expression, but in `app/(shop)/*` they are part of a name.
  const plain = extglob.test(glob)
    ? glob
    : glob.replace(/\\.|[()|+]/g, (text) => (text.length === 1 ? `\\${text}` : text))
  const options = {
    dot: true,
    posix: true,
    strictBrackets: true,
    nonegate: true,
    keepQuotes: true,
    flags: "s",
    debug: true,
  }
  const regex = picomatch.makeRe(anchored(plain), options)
  if (!canRunAway(glob)) return (path) => regex.test(path)
  return (path) => {
    let fits = false
    limited(glob, () => (fits = regex.test(path)))
    return fits
  }
}

/** Each wildcard multiplies the ways to try a name. A time limit costs too much to put on every glob. */
const canRunAway = (glob: string) => extglob.test(glob) || glob.split(/\*+/).length > 5

/** A request's globs, as a filter on the paths that a search finds. */
import * as Effect from "effect/Effect"
import { InvalidSearch } from "../SearchError.ts"
import { anchored, anyOf, canRunAway, checkBrackets, isExclusion, type Matcher, slashed, splitList } from "./dialect.ts"
import { limited } from "./runaway.ts"

export interface NameFilter {
  readonly test: Matcher
  /** Globs for the file's name alone, of which one must fit, in syntax that ripgrep reads the same way. */
  readonly names: ReadonlyArray<string> | undefined
  /** The folders that the globs spell out before their first wildcard. */
  readonly folders: ReadonlyArray<string>
}

const portableName = /^(?:[\w.*-]|\{[\w.*-]+(?:,[\w.*-]+)+\})+$/

/** A time limit costs too much to put on every glob. */
const limitedIfNeeded = (regex: RegExp, glob: string) => {
  if (!canRunAway(glob.replace(/^\*\*\/|\/\*\*(?:\/\*)?$/g, ""))) return (path: string) => regex.test(path)
  return (path: string) => {
    let fits = false
    limited(glob, () => (fits = regex.test(path)))
    return fits
  }
}

export function nameFilter(globs: ReadonlyArray<string>): NameFilter {
  const wanted = globs.filter((glob) => !isExclusion(glob))
  const names = wanted.map((glob) => glob.slice(glob.lastIndexOf("/") + 1))
  return {
    test: anyOf(globs, limitedIfNeeded),
    names:
      names.length > 0 && names.every((name) => portableName.test(name) && !/\*\*|\.\./.test(name)) ? names : undefined,
    folders: [...new Set(wanted.flatMap(foldersOf))],
  }
}

/** Reads a glob as a person or model wrote it, which may be a list such as `*.ts, *.tsx`. */
export function parseGlob(field: "pattern" | "glob", value: string): Effect.Effect<NameFilter, InvalidSearch> {
  const invalid = (problem: string) => new InvalidSearch({ field, value, problem })
  if (/^!?$/.test(value.trim())) return Effect.fail(invalid("It is empty. Use * to match every name."))
  if (/(^|\/)\.\.(\/|$)/.test(slashed(value))) {
    return Effect.fail(invalid("A glob cannot leave the searched folder. Name the folder in path."))
  }
  return Effect.try({
    try: () => {
      const globs = splitList(slashed(value))
      globs.forEach(checkBrackets)
      return nameFilter(globs)
    },
    catch: () => invalid("It is not a valid glob. Close each bracket and brace, or escape it with a backslash."),
  })
}

/** Braces multiply, and each spelling costs a look at the disk. */
const mostSpellings = 64

/** `{docs,src}/api/*.md` spells out `docs/api` and `src/api`. */
function foldersOf(glob: string): Array<string> {
  const spellings = [glob.endsWith("/") ? glob.replace(/^\.?\//, "") : anchored(glob)]
  const folders: Array<string> = []
  for (let tried = 0, next; tried < mostSpellings && (next = spellings.pop()) !== undefined; tried++) {
    const [, before = "", choices, after = ""] = /^([^*?]*?)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(next) ?? []
    if (choices !== undefined) spellings.push(...choices.split(",").map((choice) => before + choice + after))
    else folders.push(/^[^*?]*(?=\/)/.exec(next)?.[0].replace(/\\(.)/g, "$1") ?? "")
  }
  return folders.filter((folder) => folder !== "" && !folder.split("/").includes(".."))
}

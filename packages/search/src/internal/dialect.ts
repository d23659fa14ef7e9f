/** What a glob means. Paths are relative to the folder at which globs start, and written with slashes. */
import { sep } from "node:path"
import picomatch from "picomatch"

export type Matcher = (relative: string, kind: "file" | "folder") => boolean

/** Makes the test of one glob out of its regular expression. A search puts its time limit here. */
type Tester = (regex: RegExp, glob: string) => (relative: string) => boolean

const extglob = /[@+?*!]\(/
/** Commas and spaces that are outside braces and brackets. */
const listSeparator = /[\s,]+(?![^{]*\})(?![^[]*\])/

export const isExclusion = (glob: string): boolean => glob.startsWith("!") && !glob.startsWith("!(")

/** Each wildcard multiplies the ways to try a name. */
export const canRunAway = (glob: string): boolean => extglob.test(glob) || glob.split(/\*+/).length > 5

/**
 * On Windows a backslash parts names, as in `src\*.ts` and `src\{a,b}`. It escapes only brackets, and only in a glob that
 * escapes a closing one, as `app/\[id\]/*` does.
 */
export function slashed(glob: string, separator: string = sep): string {
  if (separator === "/") return glob
  return glob.replace(/\\[)\]}]/.test(glob) ? /\\(?![()[\]{}])/g : /\\/g, "/")
}

/** `*.ts, *.tsx` is two globs, and `my file.*` is one. */
export function splitList(written: string): Array<string> {
  const parts = written.trim().split(listSeparator)
  return parts.every((part) => part.includes("*") || isExclusion(part)) ? parts : [written]
}

/** Matches a path that fits any of the globs and none of those that start with `!`. */
export function anyOf(globs: ReadonlyArray<string>, tester: Tester = (regex) => (path) => regex.test(path)): Matcher {
  const compile = (glob: string) => tester(toRegex(glob), glob)
  const included = globs
    .filter((glob) => !isExclusion(glob))
    .map((glob) => {
      const folder = compile(anchored(glob))
      // A final slash names a folder, and so covers the files in it.
      return { folder, file: glob.endsWith("/") ? compile(`${anchored(glob)}/**/*`) : folder }
    })
  const excluded = globs
    .filter(isExclusion)
    .map((glob) => anchored(glob.slice(1)))
    .flatMap((glob) => [compile(glob), compile(`${glob}/**`)])
  return (path, kind) =>
    (included.length === 0 || included.some((fits) => fits[kind](path))) && !excluded.some((fits) => fits(path))
}

/** Throws if a bracket or brace is left open, which `anyOf` takes for plain text. */
export const checkBrackets = (glob: string): void => void toRegex(anchored(glob), true)

/** As in an ignore file, only a slash before the end ties a glob to the top folder. */
export function anchored(glob: string): string {
  const trimmed = glob.replace(/\/$/, "")
  if (trimmed === "" || trimmed === ".") return "**"
  return trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") || "**" : `**/${trimmed}`
}

function toRegex(glob: string, strictBrackets = false): RegExp {
  // picomatch hands these to the regular expression, but in `app/(shop)/*` they are part of a name.
  const plain = extglob.test(glob)
    ? glob
    : glob.replace(/\\.|[()|+]/g, (text) => (text.length === 1 ? `\\${text}` : text))
  const options = { dot: true, posix: true, nonegate: true, keepQuotes: true, flags: "s" }
  // Without `debug`, a regular expression that does not compile becomes one that never matches.
  return picomatch.makeRe(plain, { ...options, strictBrackets, debug: strictBrackets })
}

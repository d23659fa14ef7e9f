/** Finds permission rules that cannot mean what they seem to. Such a rule would match nothing, and protect nothing. */
import type { Settings } from "@emend/tools/Settings"

/** Each is looked for in a pattern without its escaped characters. */
const slips: ReadonlyArray<readonly [sign: RegExp, problem: string]> = [
  [/\{[^{},]*,[^{}]*\}/, "gitignore patterns have no {a,b}. Write one rule for each, or \\{ for a brace in a name"],
  [/(^!?|\/)\.\.(\/|$)/, "a pattern cannot climb with `..`. Write the absolute path, or start it with ~/"],
  [/^!?\.\/?$/, 'a pattern cannot name the root as ".". Write * for everything'],
  [/^#/, "a pattern that starts with # is a comment. Write \\# for that character"],
  [/\[[^[\]]*$/, "its [ is not closed. Write \\[ for that character"],
  [/\\/, "a backslash only escapes a special character. Separate names with /, on Windows too"],
  [/^!?\s|^!$/, "it starts with a space, or is blank. Write \\ before a space that belongs to the name"],
]

const withoutEscapes = (pattern: string) => pattern.replace(/\\[\\*?[\]{}#! ]/g, "_")

/** The first such rule, by its place in the configuration. */
export function slipIn({ permissions = {} }: Settings) {
  for (const list of ["deny", "ask", "allow"] as const) {
    for (const [index, { path }] of (permissions[list] ?? []).entries()) {
      const plain = withoutEscapes(path)
      const problem = slips.find(([sign]) => sign.test(plain))?.[1]
      if (problem !== undefined) return { place: ["permissions", list, index, "path"], problem }
    }
  }
  return undefined
}

/** Finds permission rules that cannot mean what they seem to. Such a rule would match nothing, and protect nothing. */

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

/** What is wrong with a rule's pattern, if anything. */
export const slipIn = (pattern: string): string | undefined =>
  slips.find(([sign]) => sign.test(withoutEscapes(pattern)))?.[1]

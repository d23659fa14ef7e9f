/** The `$1` and `${name}` in the replacement of a regular expression. Pure. */
import { fail, type Outcome, succeed } from "@emend/text/Outcome"
import { quantity } from "../words.ts"

interface Groups {
  readonly groups: number
  readonly names: ReadonlyArray<string>
}

const reference = /\$(?:(\$)|(&|\d+|[A-Za-z_]\w*)|\{(\w+)\})/g

/** Gives the text for a match. Unless the pattern names its groups, `$name` is plain text, as in PHP or a shell. */
export function templateOf(
  replacement: string,
  { groups, names }: Groups,
): Outcome<(match: RegExpExecArray) => string, string> {
  const parts: Array<(match: RegExpExecArray) => string | undefined> = []
  let from = 0
  for (const { 0: written, 1: dollar, 2: bare, 3: braced, index } of replacement.matchAll(reference)) {
    const name = bare ?? braced ?? ""
    const number = name === "&" ? 0 : /^\d+$/.test(name) ? Number(name) : undefined
    if (!dollar && number === undefined && names.length === 0) continue
    if (!dollar && (number === undefined ? !names.includes(name) : number > groups)) {
      return fail(
        `the replacement has ${written}, which is none of the pattern's ${quantity(groups, "group")}. ` +
          "Write $$ for a $, and ${1} before a digit.",
      )
    }
    const text = replacement.slice(from, index)
    parts.push(
      () => text,
      (match) => dollar ?? (number === undefined ? match.groups?.[name] : match[number]),
    )
    from = index + written.length
  }
  const sed = parts.length === 0 ? /(?<!\\)\\([1-9])/.exec(replacement)?.[1] : undefined
  if (Number(sed) <= groups)
    return fail(`write $${sed} for a group, not \\${sed}. If that text is meant, make the group (?:…).`)
  const rest = replacement.slice(from)
  return succeed((match) => parts.map((part) => part(match) ?? "").join("") + rest)
}

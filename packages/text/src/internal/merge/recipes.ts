/** In a Makefile a leading tab makes a line part of a recipe, so a new line gets one only if it is a command. */
import { indentOf, isBlank } from "../source/text.ts"

const conditional = /^\s*(?:ifn?eq|ifn?def|else|endif)\b/
const statement =
  /^\s*(?:(?:export |override )?[\w.$(){}-]+\s*[:+?!]{0,2}=|(?:-?include|define|vpath)\s|\$\((?:error|warning|info|eval) )/
const rule = /^[^\s#="'][^#="']*:(?![:=]*=)/

/** The line nearest above a new one that is not blank: as it was sent, and as it is written. */
export interface Above {
  readonly sent: string
  readonly written: string
  readonly isAdjacent: boolean
  readonly isNew: boolean
}

/** The indentation of a new line that would be `translated`. Nothing, if it may or may not be a command. */
export function inMakefile(line: string, translated: string, above: Above | undefined): string | undefined {
  const indent = indentOf(line)
  const isTabbed = translated.startsWith("\t")
  if (isBlank(line)) return translated
  if (above?.written.endsWith("\\"))
    return isTabbed && above.isNew && !above.written.startsWith("\t") ? indent : translated
  const followsCommand = above === undefined ? isTabbed : above.written.startsWith("\t")
  const followsRule = above !== undefined && rule.test(above.written)
  const goesOn = followsCommand && (above === undefined || (above.isAdjacent && indentOf(above.sent) === indent))
  if (conditional.test(line)) return isTabbed ? indent.replaceAll("\t", "") : translated

  if (indent.startsWith("\t"))
    return isTabbed || (!(followsRule || followsCommand) && statement.test(line)) ? translated : "\t"
  if (indent === "") {
    if (!statement.test(line) && !rule.test(line)) return goesOn || !line.startsWith("#") ? translated : ""
    return goesOn && isTabbed ? undefined : ""
  }
  if (followsRule || goesOn) return isTabbed ? translated : "\t"
  if (rule.test(line.trimStart()) && !statement.test(line) && isTabbed) return undefined
  return isTabbed && statement.test(line) ? indent : translated
}

/** The grammar of C and C++ knows no macros. This blanks out their usual forms, and keeps every offset. */
import type { Found, Outliner } from "./definition.ts"

export const blank = (text: string) => text.replace(/[^\n]/g, " ")

const MACRO = String.raw`(?:_*[A-Z][A-Z0-9]*_[A-Z0-9_]*|__[A-Z]+)\b`
const ARGUMENTS = String.raw`(?:[ \t]*\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))`

const macros = [
  // Alone on a line between statements: `__BEGIN_DECLS`, `Q_OBJECT`.
  String.raw`^(?<=(?:[;{}:\n]|\*/|^[ \t]*(?:#|//).*[^\\\n])\n)[ \t]*${MACRO}${ARGUMENTS}?(?=[ \t]*\n(?!\s*(?:[{}]|\w+ ?\()))`,
  // Before the name of a type: `class API_EXPORT Cart {`.
  String.raw`(?<=\b(?:class|struct) )[A-Z_][A-Z0-9_]+${ARGUMENTS}?(?= \w+(?: final)?\s*[:{])`,
  // Before a return type: `API_EXPORT int total(`.
  String.raw`\b(?=${MACRO})(?<=^[ \t]*(?:(?:static|extern|inline|virtual) )*)${MACRO}(?= [A-Za-z_][\w:<>]*[ *&\n]+[A-Za-z_(])`,
  // After a member: `int size_ GUARDED_BY(mutex_);`.
  String.raw`(?<=[a-z]_ )${MACRO}${ARGUMENTS}`,
  // After the parameters: `int total(void) __THROW __nonnull ((1));`.
  String.raw`(?<=\)(?: const)?)(?=\s+(?:${MACRO}|__))(?<!^[ \t]*#.{0,200})(?:\s+(?:${MACRO}|__\w+)${ARGUMENTS}?){1,8}(?=\s*[;{])`,
].map((source) => new RegExp(source, "gm"))

const directive = /^[ \t]*#[ \t]*(if|el|endif)(?:.*\\\n)*.*/gm

const opened = (text: string) => text.split(/[{(]/).length - text.split(/[})]/).length

/** Keeps all branches of a conditional. Where each opens the same block, it keeps only the first. */
export function withoutConditionals(text: string): string {
  const open: Array<{ depth: number; isHidden: boolean }> = []
  let [result, from, depth] = ["", 0, 0]
  for (const { 0: line, 1: word, index } of text.matchAll(directive)) {
    const code = text.slice(from, index)
    const current = open.at(-1)
    result += (current?.isHidden ? blank(code) : code) + blank(line)
    from = index + line.length
    if (!current?.isHidden) depth += opened(code.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*|"(?:\\.|[^"\\\n])*"|'\\?.'/g, ""))
    if (word === "if") open.push({ depth, isHidden: current?.isHidden === true || /if\s+0\b/.test(line) })
    else if (word === "endif") open.pop()
    else if (current) current.isHidden = depth !== current.depth || open.at(-2)?.isHidden === true
  }
  return result + text.slice(from)
}

export const withoutMacros = (text: string): string =>
  macros.reduce((rest, macro) => rest.replace(macro, blank), withoutConditionals(text))

/** Macros that mark a place, and so are not about the definition below them. */
const landmark = /^#|BEGIN|END|PUSH|POP|Q_OBJECT/

/** Takes in the macros that were blanked before a definition, on its line and on those directly above. */
function startWithMacros(start: number, text: string, blanked: string): number {
  for (let end = start; end > 0;) {
    let from = end
    while (blanked[from - 1] === " " || blanked[from - 1] === "\t") from--
    const followsCode = from > 0 && blanked[from - 1] !== "\n"
    const line = text.slice(from, end).trimStart()
    const isFirst = end === start
    if (followsCode || landmark.test(line) || (line === "" && !isFirst)) break
    start = end - line.length
    end = from - 1
  }
  return start
}

/** A definition that holds only part of a conditional cannot be taken out by its lines. */
const cutsConditional = (text: string) => {
  const words = Array.from(text.matchAll(directive), ([, word]) => word).join(" ")
  return words !== "" && (!/^if.*endif$/.test(words) || words.split(/\bif/).length !== words.split("endif").length)
}

/** Outlines what `prepare` leaves of a text. */
export const preprocessed =
  (prepare: (text: string) => string, outline: Outliner): Outliner =>
  async (text, path) => {
    const blanked = prepare(text)
    const findings = await outline(blanked, path)
    const restore = (each: Found): Found => ({
      ...each,
      start: startWithMacros(each.start, text, blanked),
      hasErrors: each.hasErrors || cutsConditional(text.slice(each.start, each.end)),
    })
    return { ...findings, found: findings.found.map(restore) }
  }

/** JavaScript and TypeScript, by oxc. */
import { extname } from "node:path"
import { type ParserOptions, parseSync } from "oxc-parser"
import type { Parse } from "./parser.ts"

const DEEPEST_NESTING = 500
const LONGEST_CHAIN = 2000

/**
 * oxc recurses without a limit, and overflowing the native stack ends the process. This spots the shapes that get
 * there: deep brackets, and long chains of operators or of `else`.
 */
const mayOverflow = (text: string): boolean => {
  if (text.length < LONGEST_CHAIN) return false
  let depth = 0
  let chain = 0
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index)
    if (character === " " || (character >= "a" && character <= "z")) continue
    if (character === "," || character === ";" || (character === "\n" && text[index + 1] === "\n")) chain = 0
    else if ("([{".includes(character) && ++depth > DEEPEST_NESTING) return true
    else if (")]}".includes(character)) depth = Math.max(0, depth - 1)
    else if ("([.+-*/%&|^?:=<!~`".includes(character) && ++chain > LONGEST_CHAIN) return true
  }
  return text.split("else", LONGEST_CHAIN + 1).length > LONGEST_CHAIN
}

/** A name does not say whether a file is a module, nor whether JavaScript holds JSX, so any reading will do. */
const readings = (path: string): ReadonlyArray<ParserOptions> => {
  const language: ParserOptions = /js/i.test(extname(path)) ? { lang: "jsx" } : {}
  return [
    { ...language, sourceType: "module" },
    { ...language, sourceType: "commonjs" },
  ]
}

export const parse: Parse = (path, text) => {
  if (mayOverflow(text)) return "unsure"
  const faults = []
  for (const options of readings(path)) {
    const [error] = parseSync(path, text, options).errors
    if (error === undefined) return "valid"
    faults.push({ offset: error.labels[0]?.start ?? 0, reason: error.message.slice(0, 120).replace(/\.$/, "") })
  }
  // The reading that got furthest is the likeliest to be the file's own.
  return faults.reduce((best, fault) => (fault.offset > best.offset ? fault : best))
}

/** Makes text safe to show on a terminal, and colours it. */

/** Controls other than tab and line feed, and the marks that reorder text, which can disguise what a line says. */
const unsafe = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, "0")

export const escapeControls = (text: string): string =>
  text.replace(unsafe, (found) => (found > "\xff" ? `\\u${hex(found, 4)}` : `\\x${hex(found, 2)}`))

/** For a name, which must not pass for several lines. */
export const escapeName = (name: string): string => escapeControls(name).replaceAll("\n", "\\n")

/** JSON leaves some of those characters as they are. Escaping them does not alter the value. */
export const safeJson = (value: unknown): string =>
  JSON.stringify(value).replace(unsafe, (found) => `\\u${hex(found, 4)}`)

const codes = {
  bold: [1, 22],
  dim: [2, 22],
  inverse: [7, 27],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const

export type Paint = (style: keyof typeof codes, text: string) => string

export const coloured: Paint = (style, text) => `\x1b[${codes[style][0]}m${text}\x1b[${codes[style][1]}m`

export const plain: Paint = (_style, text) => text

/** How this process may style what it sends to a terminal. */
export const terminalPaint = (): Paint => (process.env.NO_COLOR || process.env.TERM === "dumb" ? plain : coloured)

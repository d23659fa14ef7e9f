/**
 * EditorConfig's glob dialect. A pattern may come from a stranger's repository, so it is not turned into a regular
 * expression, which could backtrack for ever: each step maps the places that the path has been matched up to, to the
 * places that it can be matched up to next.
 */
const token = /\\.|\*\*\/?|\[!?[^\]/]+\]|\{[+-]?\d+\.\.[+-]?\d+\}|./gsu

/** The specification lets a section name be ignored beyond this length. */
const maxLength = 1024

export function matchesGlob(pattern: string, path: string): boolean {
  if (pattern.length > maxLength) return false
  const anchored = pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`
  return advance(anchored.match(token) ?? [], path, [0]).includes(path.length)
}

function advance(tokens: string[], path: string, starts: number[]): number[] {
  let places = starts
  for (let at = 0; at < tokens.length && places.length > 0; at++) {
    const from = places
    const group = tokens[at] === "{" ? alternatives(tokens, at) : undefined
    const next = group
      ? group.choices.flatMap((choice) => advance(choice, path, from))
      : from.flatMap((place) => step(tokens[at] ?? "", path.slice(place)).map((length) => place + length))
    places = [...new Set(next)]
    at = group?.close ?? at
  }
  return places
}

/** The choices of the braces that open at `open`. Braces without a comma or a partner are plain text. */
function alternatives(tokens: string[], open: number): { choices: string[][]; close: number } | undefined {
  const choices: string[][] = []
  let start = open + 1
  for (let at = start, depth = 0; at < tokens.length; at++) {
    if (depth === 0 && (tokens[at] === "," || tokens[at] === "}")) {
      choices.push(tokens.slice(start, at))
      start = at + 1
      if (tokens[at] === "}") return choices.length > 1 ? { choices, close: at } : undefined
    } else if (tokens[at] === "{") depth++
    else if (tokens[at] === "}") depth--
  }
  return undefined
}

const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, length) => length)

/** How many characters of `rest` one token can match. */
function step(token: string, rest: string): number[] {
  if (token === "**") return upTo(rest.length)
  if (token === "**/") return upTo(rest.length).filter((length) => length === 0 || rest[length - 1] === "/")
  if (token === "*") return upTo(`${rest}/`.indexOf("/"))
  const first = /^[^/]/u.exec(rest)?.[0]
  if (token === "?") return first === undefined ? [] : [first.length]
  if (token.length > 2 && token.startsWith("["))
    return first !== undefined && inClass(token, first) ? [first.length] : []
  if (token.length > 2 && token.startsWith("{")) {
    const [low = 0, high = 0] = token.slice(1, -1).split("..").map(Number)
    const digits = /^[+-]?\d+/.exec(rest)?.[0] ?? ""
    const inRange = (number: number) => number >= low && number <= high
    return upTo(digits.length).filter((length) => inRange(parseInt(digits.slice(0, length), 10)))
  }
  const literal = token.replace(/^\\(?=.)/su, "")
  return rest.startsWith(literal) ? [literal.length] : []
}

function inClass(token: string, character: string): boolean {
  const negated = token.startsWith("[!")
  const ranges = [...token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)]
  return ranges.some(([, low = "", high = low]) => character >= low && character <= high) !== negated
}

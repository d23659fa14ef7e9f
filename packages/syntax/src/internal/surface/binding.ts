/** The parts of a surface, and what the languages share in finding them. */
import type { Span } from "../outline/definition.ts"

/**
 * Who can use a name. A `module`'s name may be imported by a path that emend cannot follow, a `global` one needs no
 * import, and the `project` is affected even where it names nothing.
 */
export type Scope = "file" | "importers" | "module" | "global" | "project"

/** Code that gives names their types. */
export interface Binding {
  readonly names: ReadonlyArray<string>
  readonly scope: Scope
  /** The names and marks that those types can depend on. */
  readonly uses: ReadonlySet<string>
  /** Without what other code cannot notice: comments, and bodies whose type is declared. */
  readonly text: string
}

/** What a file offers to other files, and what it takes from them. */
export interface Surface {
  readonly bindings: ReadonlyArray<Binding>
  /** The names and marks in its code, bodies included. */
  readonly mentions: ReadonlySet<string>
  /** The names that it may get by an import. */
  readonly imported: ReadonlySet<string>
  /** The marks of the modules whose names it offers as its own. */
  readonly forwards: ReadonlyArray<string>
  /** For a script: the modules that it brings into the program, as it spells them. */
  readonly modules?: ReadonlySet<string>
}

/** Nothing, for a text with a syntax error. */
export type Reader = (text: string, path: string) => Promise<Surface | undefined>

/** In place of a name: the names are not known, so it may be any. */
export const ANY = "*"

/** The mark that every change to an imported file has. */
export const IMPORTED = "/"

/** The mark of a change to a module, from its path or an import's. That of one of its names has the name before it. */
export const markOf = (module: string): string => IMPORTED + (/([^\\/.]+)[^\\/]*[\\/]?$/.exec(module)?.[1] ?? "index")

export const wordsIn = (text: string): Array<string> => text.match(/[\p{L}_$][\p{L}\p{M}\p{N}_$]*/gu) ?? []

/** What an import of one name depends on. The name alone is for a module whose path is not recognised. */
export const takenFrom = (mark: string, name: string): Array<string> => [name, name + mark, ANY + mark]

/** The words of a text, in chains such as `os.path.join`. */
const chainsIn = (text: string) => (text.replace(/\??\.\s*/g, ".").match(/[\p{L}\p{M}\p{N}_$.]+/gu) ?? []).map(wordsIn)

/** The words that follow any of `owners` after dots. */
export const membersOf = (owners: ReadonlySet<string>, text: string): Array<string> =>
  chainsIn(text).flatMap(([owner = "", ...members]) => (owners.has(owner) ? members : []))

/** The words of a text. Given the marks of `modules` by their local names, `a.b` depends on `b` and not all of `a`. */
export const usesThrough = (modules: ReadonlyMap<string, string>, text: string): Array<string> =>
  chainsIn(text).flatMap((chain) => {
    const [mark, member] = [modules.get(chain[0] ?? ""), chain[1]]
    if (mark === undefined || member === undefined) return chain
    return [...takenFrom(mark, member), ...chain.slice(1).flatMap((each) => [each, markOf(each)])]
  })

/** Makes a function that gives a part of the text without the `hidden` spans and blank lines. */
export function hiding(text: string, hidden: ReadonlyArray<Span>) {
  let masked = ""
  for (const { start, end } of hidden.toSorted((a, b) => a.start - b.start)) {
    if (end > masked.length) masked = (masked + text.slice(masked.length, start)).padEnd(end, "\0")
  }
  masked += text.slice(masked.length)
  return ({ start, end }: Span = { start: 0, end: text.length }): string =>
    masked
      .slice(start, end)
      .replace(/\0+/g, " ")
      .split("\n")
      .map((line) => line.trimEnd())
      .filter(Boolean)
      .join("\n")
}

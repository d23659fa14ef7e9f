/** Tells the errors that a change introduced from those that were there before it. */
import { type Region, regions } from "@emend/text/Diff"
import type { Diagnostic } from "@emend/tools/Result"
import { escape } from "effect/RegExp"
import { basename, dirname, parse } from "node:path"

/** A document, and its errors. */
export interface Checked {
  readonly text: string
  readonly errors: ReadonlyArray<Diagnostic>
}

/** Names a line's place the same way on both sides of a change. All lines of one changed region share a place. */
const placeOf = (changed: ReadonlyArray<Region>, side: "old" | "new", line: number): string => {
  let shift = 0
  for (const [index, { oldStart, oldLines, newStart, newLines }] of changed.entries()) {
    const [start, count] = side === "old" ? [oldStart, oldLines] : [newStart, newLines]
    if (line < start) break
    if (line < start + count) return `region ${index}`
    shift += side === "old" ? newLines - oldLines : 0
  }
  return `line ${line + shift}`
}

/** Some messages cite a position, which moves with the lines. */
const position = /\bline \d+|:\d+(?::\d+)?\b/g

/**
 * An error is older if one with its message stood at the same place or, failing that, on a line with the same text.
 * Each old error accounts for one new one at most, so a second copy of an old mistake is introduced. Messages
 * may differ in the words that `renamed` matches.
 */
export const compare = (before: Checked | undefined, after: Checked, renamed?: RegExp) => {
  if (!before?.errors.length || after.errors.length === 0) return { introduced: after.errors, older: [] }
  const changed = regions(before.text, after.text)
  const lines = { old: before.text.split("\n"), new: after.text.split("\n") }
  const gist = ({ message }: Diagnostic) => (renamed ? message.replace(renamed, "") : message).replace(position, "")
  type Key = (side: "old" | "new", error: Diagnostic) => string
  const place: Key = (side, { line }) => placeOf(changed, side, line)
  const text: Key = (side, { line }) => lines[side][line - 1]?.trim() ?? ""
  const both: Key = (side, error) => `${place(side, error)} ${text(side, error)}`

  let unclaimed = before.errors
  const older = new Set<Diagnostic>()
  for (const key of [both, place, text]) {
    const candidates = new Map<string, Array<Diagnostic>>()
    for (const error of unclaimed) {
      const name = `${key("old", error)}\n${gist(error)}`
      if (!candidates.get(name)?.push(error)) candidates.set(name, [error])
    }
    for (const error of after.errors) {
      if (!older.has(error) && candidates.get(`${key("new", error)}\n${gist(error)}`)?.pop()) older.add(error)
    }
    unclaimed = [...candidates.values()].flat()
  }
  return {
    introduced: after.errors.filter((error) => !older.has(error)),
    older: after.errors.filter((error) => older.has(error)),
  }
}

export const moduleName = (path: string): string => {
  const [name = ""] = parse(path).name.split(".")
  return ["index", "__init__", "mod"].includes(name) ? basename(dirname(path)) : name
}

/** A file that stands for its folder can also be imported by dots alone. */
const spellingsOf = (path: string) => [moduleName(path), ...(basename(path).startsWith(moduleName(path)) ? [] : ["."])]

const wholly = (name: string) => new RegExp(String.raw`(?<![\p{L}\p{N}_-])${escape(name)}(?![\p{L}\p{N}_-])`, "u")

/** The errors that name none of `names` both in their message and on their line. */
const apartFrom = (names: ReadonlyArray<string>, checked: Checked): Checked => {
  const lines = checked.text.split("\n")
  const errors = checked.errors.filter(
    ({ message, line }) =>
      !names.some(
        (name) => message.includes(name) && [message, lines[line - 1] ?? ""].every((text) => wholly(name).test(text)),
      ),
  )
  return { ...checked, errors }
}

/**
 * A server that looks for imports on the disk finds a removed file gone even while it is shown the old text, so its
 * "before" already has the damage. This gives a function that takes the errors about what it `defined` out of a
 * "before", and those about the file if an import of it is now broken.
 */
export const beforeRemoving = (
  removed: ReadonlyArray<string>,
  aliases: Iterable<string>,
  defined: ReadonlyArray<string>,
  after: Iterable<Checked>,
) => {
  const modules = [...new Set([...removed.flatMap(spellingsOf), ...aliases])]
  const isBroken = [...after].some((checked) => apartFrom(modules, checked).errors.length < checked.errors.length)
  return (before: Checked) =>
    removed.length > 0 ? apartFrom([...(isBroken ? modules : []), ...defined], before) : before
}

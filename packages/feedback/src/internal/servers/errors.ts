/** Tells the errors that a change introduced from those that were there before it. */
import { type Region, regions } from "@emend/text/Diff"
import type { Diagnostic } from "@emend/tools/Result"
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
const gist = ({ message }: Diagnostic) => message.replace(/\bline \d+|:\d+(?::\d+)?\b/g, "")

/**
 * An error is older if one with its message stood at the same place or, failing that, on a line with the same text.
 * Each old error accounts for one new one at most, so a second copy of an old mistake is introduced.
 */
export const compare = (before: Checked | undefined, after: Checked) => {
  if (!before?.errors.length || after.errors.length === 0) return { introduced: after.errors, older: [] }
  const changed = regions(before.text, after.text)
  const lines = { old: before.text.split("\n"), new: after.text.split("\n") }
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

const moduleName = (path: string): string => {
  const [name = ""] = parse(path).name.split(".")
  return ["index", "__init__", "mod"].includes(name) ? basename(dirname(path)) : name
}

/**
 * A server that first meets a document after the commit finds a removed file already gone from the disk, and its
 * "before" already has the broken imports. This takes out the errors that name such a file, as does their line.
 */
export const beforeRemoving = (paths: ReadonlyArray<string>, checked: Checked): Checked => {
  if (paths.length === 0 || checked.errors.length === 0) return checked
  const names = paths.map(moduleName)
  const lines = checked.text.split("\n")
  const wordsOf = (text = "") => new Set(text.match(/[\p{L}\p{N}_-]+/gu))
  const errors = checked.errors.filter(({ message, line }) => {
    const [said, written] = [wordsOf(message), wordsOf(lines[line - 1])]
    return !names.some((name) => said.has(name) && written.has(name))
  })
  return { ...checked, errors }
}

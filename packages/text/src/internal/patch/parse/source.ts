import { succeed } from "../../../Outcome.ts"
import { malformed, type Parsed } from "../model.ts"

/** The patch formats. Git's diffs count as unified. */
export type Format = "codex" | "unified" | "search-replace"

export const isFence = (line: string): boolean => /^(?:```|~~~)/.test(line)

/** The first line of a commit in the output of `git show`, `git log` or `git format-patch`. */
export const startsCommit = (line: string): boolean => /^(?:commit|From) [0-9a-f]{40}/.test(line)

export const startsFileNames = (lines: ReadonlyArray<string>, at: number): boolean =>
  lines[at]?.startsWith("--- ") === true && lines[at + 1]?.startsWith("+++ ") === true

export const searchMarker = /^(<{5,9}) ?SEARCH>?\s*$/

const isGitHeader = (line: string): boolean => /^diff --(?:git|cc|combined) /.test(line)

function formatAt(lines: ReadonlyArray<string>, at: number): Format | undefined {
  const line = lines[at] ?? ""
  if (/^\s*\*\*\* (?:Begin Patch|(?:Add|Update|Delete) File:)/.test(line)) return "codex"
  if (isGitHeader(line) || startsCommit(line) || startsFileNames(lines, at)) return "unified"
  return searchMarker.test(line) ? "search-replace" : undefined
}

/**
 * The lines of a patch. If the one that `isMarker` finds first ends in a carriage return, the patch itself was saved
 * as CRLF, and one is taken off every line. Any others belong to the files.
 */
export function patchLines(text: string, isMarker: (lines: string[], at: number) => boolean): string[] {
  const lines = text.replace(/^\uFEFF/, "").split("\n")
  if (lines.at(-1) === "") lines.pop()
  const savedAsCrlf = lines.find((_, at) => isMarker(lines, at))?.endsWith("\r")
  return savedAsCrlf ? lines.map((line) => line.replace(/\r$/, "")) : lines
}

/** The first marker decides the format, since the files that a patch changes may hold markers of any. */
export function readSource(text: string): Parsed<{ format: Format; lines: string[] }> {
  if (/\r./.test(text) && !text.includes("\n")) {
    return malformed(1, "its lines end in carriage returns alone. Send it with LF or CRLF.")
  }
  const lines = patchLines(text, (all, at) => formatAt(all, at) !== undefined)
  for (let at = 0; at < lines.length; at++) {
    const format = formatAt(lines, at)
    if (format !== undefined) return succeed({ format, lines })
  }
  const line = lines.findIndex((each) => each.trim() !== "") + 1 || 1
  return malformed(
    line,
    'no patch starts here or below. Send "*** Begin Patch" … "*** End Patch", a unified diff with its ' +
      '"--- a/FILE" and "+++ b/FILE" lines, or a file name followed by SEARCH/REPLACE blocks.',
  )
}

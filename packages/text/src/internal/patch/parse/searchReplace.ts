/** SEARCH/REPLACE blocks, as Aider writes them. */
import { succeed } from "../../../Outcome.ts"
import { changedRuns } from "../../diff/changedRuns.ts"
import { type Line, malformed, type Parsed, type PatchHunk, type Section, type Update } from "../model.ts"
import { isFence, searchMarker } from "./source.ts"

const replaceMarker = /^>{5,9} ?REPLACE\s*$/
const divider = /^={5,9}\s*$/

export function parseSearchReplace(lines: ReadonlyArray<string>): Parsed<Section[]> {
  const sections: Array<Update & { hunks: PatchHunk[] }> = []
  let path: string | undefined
  for (let at = 0, afterBlock = 0; at < lines.length; at++) {
    const text = lines[at] ?? ""
    if (replaceMarker.test(text) || /^\s*<{3,} ?SEARCH\s*$/.test(text)) {
      if (!searchMarker.test(text)) return malformed(at + 1, 'start each block with exactly "<<<<<<< SEARCH".')
    }
    if (!searchMarker.test(text)) continue
    const line = at + 1
    const between = lines.slice(afterBlock, at).map((each) => each.trim())
    const above = between.filter((each) => !isFence(each) && !/^[-=_*]*$/.test(each))
    const name = nameIn(above.at(-1) ?? "")
    if (name === inSentence) {
      return malformed(line, "the line above the block is a sentence. Put the path alone on that line, in backticks.")
    }
    path = name ?? path
    if (path === undefined) return unnamed(line)
    const block = readBlock(lines, at)
    if (!block.ok) return block
    const { search, replace, next } = block.value
    if (name === undefined && mentionsAnother(between, path, [...search, ...replace].join("\n"))) return unnamed(line)
    // An empty search fits any file, so it cannot confirm that prose still speaks of the previous one.
    if (name === undefined && above.length > 0 && search.length === 0) return unnamed(line)
    const hunk = { line, lines: asHunk(search, replace), standalone: true }
    const last = sections.at(-1)
    if (last?.path === path) last.hunks.push(hunk)
    else sections.push({ kind: "update", path, hunks: [hunk], createIfMissing: search.length === 0, line })
    afterBlock = next
    at = next - 1
  }
  return succeed(sections)
}

const unnamed = (line: number) => malformed(line, "the block names no file. Put the path alone on the line above it.")

const pathLike = /\.[a-zA-Z]|\/\w/
const bareFileName = /^(?:(?:[A-Z]\w+|make|just)file|README|LICENSE|CHANGELOG|BUILD|WORKSPACE)$/

/** Whether prose, or the label of a fence, has anything like a file's name in it, other than `path`. */
function mentionsAnother(lines: ReadonlyArray<string>, path: string, code: string): boolean {
  return lines.some((line) => {
    const words = (line.match(/\.?[\w/-]+(?:\.[\w/-]+)*/g) ?? []).filter((word) => word !== path)
    if (isFence(line)) return words.some((word) => pathLike.test(word))
    const name = nameIn(line)
    if (typeof name === "string") return name !== path
    // "In `deploy`" names a file or a function, and a block would show the function.
    const place = /\b(?:in|file|script) `([\w-]+)`/i.exec(line)?.[1]
    return words.some(
      (word) => pathLike.test(word) || bareFileName.test(word) || (word === place && !code.includes(word)),
    )
  })
}

/** A file is mentioned, but which words are its path, and whether the block is meant for it, would be a guess. */
const inSentence = Symbol()

const opensSentence =
  /^(?:add|also|and|change|create|edit|finally|first|fix|for|here|in|modify|new file|next|now|then|update|write)\b,? /i

/** The path that stands alone on a line. A sentence that names no file is not one. */
function nameIn(line: string): string | typeof inSentence | undefined {
  const marked = line.replace(/^(?:#+ |\/\/ )?(?:(?:file|path): )?/i, "")
  const name = marked.replace(/^[*`]{0,3}/, "").replace(/:?[*`]{0,3}:?$/, "")
  if (/^[-=_*]*$/.test(name)) return undefined
  if (!/\s/.test(name)) return /[.!,]$/.test(name) || /^[A-Z][a-z]+:$/.test(line) ? undefined : name
  if (!/\w\.\w/.test(name)) return undefined
  const isPath = /\.\w+$/.test(name) && !/`|\*\*|: /.test(name)
  return isPath && (marked.startsWith("`") || !(opensSentence.test(name) || line.endsWith(":"))) ? name : inSentence
}

function readBlock(
  lines: ReadonlyArray<string>,
  start: number,
): Parsed<{ search: string[]; replace: string[]; next: number }> {
  const dividers: number[] = []
  let inConflict = false
  let end = start + 1
  for (; end < lines.length && !replaceMarker.test(lines[end] ?? ""); end++) {
    const text = lines[end] ?? ""
    if (searchMarker.test(text)) break
    // A merge conflict in the file has a divider of its own.
    if (/^(?:<{7}|>{7})(?: |$)/.test(text)) inConflict = text.startsWith("<")
    else if (divider.test(text) && !inConflict) dividers.push(end)
  }
  if (!replaceMarker.test(lines[end] ?? "")) {
    return malformed(start + 1, 'the block has no ">>>>>>> REPLACE" line, so it may be cut off. Send it whole.')
  }
  const width = searchMarker.exec(lines[start] ?? "")?.[1]?.length
  const [middle, second] = dividers.length > 1 ? dividers.filter((at) => lines[at]?.trim().length === width) : dividers
  if (middle === undefined) return malformed(start + 1, 'the block needs one "=======" line between its two halves.')
  if (second !== undefined) {
    return malformed(
      second + 1,
      'the block has a second "=======" line, so its halves cannot be told apart. Send this change as a unified diff.',
    )
  }
  return succeed({ search: lines.slice(start + 1, middle), replace: lines.slice(middle + 1, end), next: end + 1 })
}

function asHunk(search: string[], replace: string[]): Line[] {
  const tagged = (kind: Line["kind"], texts: string[]) => texts.map((text) => ({ kind, text }))
  const parts: Line[][] = []
  let kept = 0
  for (const { oldStart, oldEnd, newStart, newEnd } of changedRuns(search, replace)) {
    parts.push(
      tagged("keep", search.slice(kept, oldStart)),
      tagged("remove", search.slice(oldStart, oldEnd)),
      tagged("add", replace.slice(newStart, newEnd)),
    )
    kept = oldEnd
  }
  return [...parts, tagged("keep", search.slice(kept))].flat()
}

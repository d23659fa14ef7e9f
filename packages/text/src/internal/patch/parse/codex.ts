/** The format of Codex's `apply_patch`, which OpenAI calls V4A. */
import { succeed } from "../../../Outcome.ts"
import {
  excerpt,
  hunkHeader,
  hunkLine,
  joinLines,
  type Line,
  malformed,
  type Parsed,
  type PatchHunk,
  type Section,
} from "../model.ts"

const begin = "*** Begin Patch"
const end = "*** End Patch"
const fileHeader = /^\*\*\* (Add|Update|Delete) File:(.*)$/s

/** A marker line without its padding, and without the stars that some models close it with. */
export function markerOf(line = ""): string {
  const marker = line.trim()
  return marker.startsWith("*** ") && marker.endsWith("***") ? marker.slice(0, -3).trimEnd() : marker
}

/** The lines below a header, and the number in the patch of the first. */
interface Body {
  readonly lines: ReadonlyArray<string>
  readonly first: number
}

export function parseCodex(lines: ReadonlyArray<string>): Parsed<Section[]> {
  const sections: Section[] = []
  const lastEnd = lines.findLastIndex((line) => markerOf(line) === end)
  let isOpen = false
  for (let at = 0; at < lines.length; at++) {
    const marker = markerOf(lines[at])
    const [, action, name = ""] = fileHeader.exec(marker) ?? []
    if (action !== undefined) {
      const header = at
      // Within an update, a marker after a space is a context line of a file that holds a patch.
      const padding = lines[header]?.indexOf("*") ?? 0
      const stopsBody = (line: string) =>
        (action !== "Update" || padding > 0 || !line.startsWith(" ")) &&
        (fileHeader.test(markerOf(line)) || markerOf(line) === end)
      while (at + 1 < lines.length && at + 1 !== lastEnd && !stopsBody(lines[at + 1] ?? "")) at++
      const body = { lines: lines.slice(header + 1, at + 1), first: header + 2 }
      isOpen = true
      if (at > lastEnd) break
      const section = parseSection(action, name.trim(), body)
      if (!section.ok) return section
      sections.push(section.value)
    } else if (marker === begin || marker === end) isOpen = marker === begin
    else if (isOpen ? marker !== "" && !marker.startsWith("*** Environment ID:") : marker.startsWith("@@")) {
      return malformed(
        at + 1,
        `expected "*** Add File: PATH", "*** Update File: PATH" or "*** Delete File: PATH", but found ${excerpt(marker)}.`,
      )
    }
  }
  return isOpen
    ? malformed(lines.length, `"${end}" is missing, so the patch may be cut off. Send it whole, ending in that line.`)
    : succeed(sections)
}

function parseSection(action: string, path: string, body: Body): Parsed<Section> {
  const line = body.first - 1
  if (path === "") return malformed(line, `the path is missing. Write it after "*** ${action} File: ".`)
  if (action === "Add") return parseAdd(path, body, line)
  if (action === "Delete") {
    const stray = body.lines.findIndex((text) => text.trim() !== "")
    return stray === -1
      ? succeed({ kind: "delete", path, hunks: [], line })
      : malformed(body.first + stray, '"*** Delete File" takes no lines. Remove them, or use "*** Update File".')
  }
  const moveTo = /^\*\*\* Move to:(.*)$/s.exec(markerOf(body.lines[0]))?.[1]?.trim()
  if (moveTo === "") return malformed(body.first, 'the path is missing. Write it after "*** Move to: ".')
  const rest = moveTo === undefined ? body : { lines: body.lines.slice(1), first: body.first + 1 }
  return parseUpdate(path, rest, line, moveTo)
}

export function parseAdd(path: string, { lines, first }: Body, line: number): Parsed<Section> {
  const length = lines.findLastIndex((text) => text.trim() !== "" && markerOf(text) !== "*** End of File") + 1
  const content = lines.slice(0, length)
  const stray = content.findIndex((text) => text !== "" && !text.startsWith("+"))
  if (stray !== -1) {
    return malformed(
      first + stray,
      `every line of a new file starts with "+", but found ${excerpt(lines[stray] ?? "")}.`,
    )
  }
  return succeed({ kind: "add", path, content: joinLines(content.map((text) => text.slice(1))), line })
}

export function parseUpdate(path: string, body: Body, line: number, moveTo?: string): Parsed<Section> {
  const hunks = parseHunks(body)
  if (!hunks.ok) return hunks
  if (hunks.value.length === 0 && moveTo === undefined) {
    return malformed(line, `the update of ${path} has no hunks. Add "@@" and lines that start with " ", "-" or "+".`)
  }
  return succeed({ kind: "update", path, moveTo, hunks: hunks.value, line })
}

function parseHunks({ lines, first }: Body): Parsed<PatchHunk[]> {
  const hunks: PatchHunk[] = []
  let at = 0
  const skipBlanks = () => {
    while (lines[at] === "") at++
  }
  const isEndOfFile = () => lines[at]?.startsWith("*") === true && markerOf(lines[at]) === "*** End of File"
  for (skipBlanks(); at < lines.length; skipBlanks()) {
    const line = first + at
    const anchors: string[] = []
    let hint: number | undefined
    for (; lines[at]?.startsWith("@@"); at++) {
      const header = hunkHeader(lines[at] ?? "")
      if (header.anchor !== undefined) anchors.push(header.anchor)
      hint = header.hint
    }
    const content: Line[] = []
    // Empty lines at the end only set the hunk apart from what follows.
    let length = 0
    for (; at < lines.length && !lines[at]?.startsWith("@@") && !isEndOfFile(); at++) {
      const text = lines[at] ?? ""
      if (text.startsWith("\\ No newline")) continue
      const parsed = hunkLine(text)
      if (parsed === undefined) {
        return malformed(first + at, `a line of a hunk starts with " ", "-" or "+", but found ${excerpt(text)}.`)
      }
      content.push(parsed)
      if (text !== "") length = content.length
    }
    const atEnd = isEndOfFile()
    if (atEnd) at++
    if (length > 0) hunks.push({ line, lines: content.slice(0, length), anchors, hint, atEnd })
    else if (anchors.length > 0 || at < lines.length || hunks.length === 0) {
      return malformed(line, 'the hunk is empty. Add lines that start with " ", "-" or "+", or remove it.')
    }
  }
  return succeed(hunks)
}

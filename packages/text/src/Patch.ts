/**
 * Reads patches in the Codex, unified and SEARCH/REPLACE formats into one shape, and applies their hunks to a file.
 * @unstable
 */
import type * as Edit from "./Edit.ts"
import { splitLines } from "./internal/lines.ts"
import { isBlob } from "./internal/patch/blob.ts"
import * as Apply from "./internal/patch/place/apply.ts"
import { markerOf, parseAdd, parseCodex, parseUpdate } from "./internal/patch/parse/codex.ts"
import { malformed, oldSide, onlyLeads, type ParseError, type PatchHunk, type Section } from "./internal/patch/model.ts"
import { parseSearchReplace } from "./internal/patch/parse/searchReplace.ts"
import { type Format, patchLines, readSource } from "./internal/patch/parse/source.ts"
import { parseUnified } from "./internal/patch/parse/unified.ts"
import { bytesOf, hasStrayBytes, holdStrayBytes, withStrayBytes } from "./internal/patch/strayBytes.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"
import type { TextFile } from "./TextFile.ts"

export type { Applied, HunkFailure } from "./internal/patch/place/apply.ts"
export type { Format, ParseError, PatchHunk, Section }

/** A whole patch. Its sections are to be applied in this order, which for a git diff may not be the text's. */
export interface Patch {
  readonly format: Format
  readonly sections: ReadonlyArray<Section>
}

/** How much one patch may hold. */
export interface Limits {
  readonly files: number
  readonly hunks: number
}

const parsers = { codex: parseCodex, unified: parseUnified, "search-replace": parseSearchReplace }

const hunksOf = (section: Section): ReadonlyArray<PatchHunk> => (section.kind === "add" ? [] : section.hunks)

const namesOf = (section: Section): string[] => [
  section.path,
  (section.kind === "update" ? section.moveTo : section.kind === "add" && section.symlink && section.content) || "",
]

const changesSomething = (section: Section): boolean =>
  section.kind !== "update" ||
  section.createIfMissing === true ||
  section.moveTo !== undefined ||
  section.mode !== undefined ||
  !section.hunks.every(onlyLeads)

const nothingToDo: ParseError = {
  reason: "malformed",
  message: "it changes nothing. Send lines that are removed or added, or a file to add, move or delete.",
}

/** The text of a patch that is not UTF-8, in a form from which its hunks apply byte for byte. */
export const fromBytes = (bytes: Uint8Array): string => withStrayBytes(bytes)

/** Tells the format and reads the patch, whole or not at all. Prose, fences or a here-document around it are dropped. */
export function parse(text: string, limits: Limits): Outcome<Patch, ParseError> {
  const source = readSource(text)
  if (!source.ok) return source
  const { format, lines } = source.value
  const parsed = parsers[format](lines, text.endsWith("\n"))
  if (!parsed.ok) return parsed
  const misnamed = parsed.value.find((section) => namesOf(section).some(hasStrayBytes))
  if (misnamed !== undefined) return malformed(misnamed.line, "the file's name is not UTF-8. Rename the file first.")
  const sections = parsed.value.map((section) =>
    section.kind === "add" && hasStrayBytes(section.content)
      ? { ...section, bytes: bytesOf(section.content) }
      : section,
  )

  const sizes = {
    files: new Set(sections.map(({ path }) => path)).size,
    hunks: sections.reduce((sum, section) => sum + hunksOf(section).length, 0),
  }
  const passed = (["files", "hunks"] as const).find((what) => sizes[what] > limits[what])
  if (passed !== undefined) {
    const message = `it has ${sizes[passed]} ${passed}, and the limit is ${limits[passed]}. Send it in parts.`
    return fail({ reason: "limit", message })
  }
  return sections.some(changesSomething) ? succeed({ format, sections }) : fail(nothingToDo)
}

/** Reads the `diff` of one operation of OpenAI's `apply_patch` tool: a Codex section without its header. */
export function parseOperation(kind: "create" | "update", path: string, diff: string): Outcome<Section, ParseError> {
  const lines = patchLines(diff, () => true)
  const end = lines.findLastIndex((line) => line !== "")
  const body = { lines: markerOf(lines[end]) === "*** End Patch" ? lines.slice(0, end) : lines, first: 1 }
  const section = kind === "create" ? parseAdd(path, body, 1) : parseUpdate(path, body, 1)
  return section.ok && !changesSomething(section.value) ? fail(nothingToDo) : section
}

/** Applies the hunks of one section, all or none. The failure lists every hunk that does not apply. */
export function applyHunks(
  file: TextFile,
  hunks: ReadonlyArray<PatchHunk>,
  options: Edit.Options,
): Outcome<Apply.Applied, Apply.HunkFailure[]> {
  return Apply.applyHunks(file, hunks, options)
}

/** Whether a file holds what the hunks of a delete section say, apart from line endings and trailing whitespace. */
export function describes(file: TextFile, hunks: ReadonlyArray<PatchHunk>): boolean {
  const [first] = hunks
  if (first?.blobs !== undefined && isBlob(first.blobs.before, file.bytes)) return true
  if (first?.lines.length === 0) return false
  const plain = (lines: string[]) =>
    lines
      .map((line) => line.trimEnd())
      .join("\n")
      .replace(/^\uFEFF/, "")
      .trimEnd()
  const removed = hunks.flatMap(({ lines }) => oldSide(lines))
  const text = holdStrayBytes(hunks) ? withStrayBytes(file.bytes) : file.text
  return hunks.length === 0 || plain(removed) === plain(splitLines(text))
}

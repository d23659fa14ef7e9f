/** Unified diffs, from git, from `diff` or from a model. Text around the files' sections is skipped. */
import { succeed } from "../../../Outcome.ts"
import { cutOff, isBlob } from "../blob.ts"
import { inOrder } from "./gitOrder.ts"
import { excerpt, joinLines, malformed, newSide, oldSide, type Parsed, type PatchHunk, type Section } from "../model.ts"
import { bytesOf } from "../strayBytes.ts"
import { isFence, searchMarker, startsCommit, startsFileNames } from "./source.ts"
import { type FileHeader, readFileHeader } from "./unifiedHeader.ts"
import { type ReadHunk, readHunk, startsSignature } from "./unifiedHunk.ts"

interface File {
  readonly header: FileHeader
  readonly line: number
  readonly hunks: ReadHunk[]
}

const unsupported: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(?:GIT binary patch$|Binary files .* differ$)/, "a binary change cannot be applied. Write that file by itself."],
  [/^diff --(?:cc|combined) /, "the combined diff of a merge cannot be applied. Make the diff against one parent."],
  [/^\*\*\* (?:Add|Update|Delete) File:/, "this is the Codex format, within a unified diff. Use one format."],
  [searchMarker, "this is a SEARCH/REPLACE block, within a unified diff. Use one format."],
]

/** `endsInBreak` is whether the patch's own last line has a line break. */
export function parseUnified(lines: ReadonlyArray<string>, endsInBreak: boolean): Parsed<Section[]> {
  const commits = readCommits(lines)
  if (!commits.ok) return commits
  const ordered: Section[][] = []
  for (const files of commits.value) {
    const sections: Section[] = []
    for (const file of files) {
      const section = toSection(file, lines.length, endsInBreak)
      if (!section.ok) return section
      sections.push(section.value)
    }
    ordered.push(inOrder(sections))
  }
  return succeed(ordered.flat())
}

function readCommits(lines: ReadonlyArray<string>): Parsed<File[][]> {
  let files: File[] = []
  const commits = [files]
  // In a diff, a line that looks like a change but is in no hunk is an error. A commit message may say anything.
  let within: "prose" | "message" | "diff" = "prose"
  let openFence: number | undefined
  for (let at = 0; at < lines.length;) {
    const text = lines[at] ?? ""
    const problem = unsupported.find(([pattern]) => pattern.test(text))?.[1]
    if (within === "message" && !text.startsWith("diff --")) at++
    else if (problem !== undefined) return malformed(at + 1, problem)
    else if (text.startsWith("diff --git ") || startsFileNames(lines, at)) {
      const header = readFileHeader(lines, at)
      if (!header.ok) return header
      files.push({ header: header.value, line: at + 1, hunks: [] })
      within = "diff"
      at = header.value.next
    } else if (text.startsWith("@@")) {
      const file = files.at(-1)
      if (file === undefined) return malformed(at + 1, 'the hunk has no file. Put "--- a/FILE" and "+++ b/FILE" above.')
      const read = readHunk(lines, at, file.header.blobs !== undefined)
      if (!read.ok) return read
      file.hunks.push(read.value)
      within = "diff"
      at = read.value.next
    } else {
      if (startsCommit(text)) {
        commits.push((files = []))
        within = "message"
      } else if (isFence(text)) {
        openFence = openFence === undefined && within !== "diff" ? at : undefined
        within = "prose"
      } else if (startsSignature(lines, at)) within = "prose"
      else if (within === "diff" && /^[+-]/.test(text)) {
        return malformed(at + 1, `${excerpt(text)} is in no hunk. Put "@@" above it, and start context with a space.`)
      }
      at++
    }
  }
  return openFence !== undefined && within === "diff"
    ? malformed(openFence + 1, "the code fence is never closed, so the patch may be cut off. Send it whole.")
    : succeed(commits)
}

function toSection({ header, line, hunks: read }: File, patchLength: number, endsInBreak: boolean): Parsed<Section> {
  const { from, to, blobs, mode, symlink, copy } = header
  const path = from ?? to
  if (!path || to === "") return malformed(line, 'the file has no name. Add "--- a/FILE" and "+++ b/FILE" lines.')

  // Wrong counts are forgiven, but too few lines at the very end are also what a patch that was cut off looks like.
  const last = read.at(-1)?.next === patchLength ? read.at(-1) : undefined
  const isShort = last !== undefined && (last.missing.old > 0 || last.missing.now > 0)
  if (isShort && to !== undefined && last.hunk.lines.at(-1)?.kind === "remove" && last.missing.now > last.missing.old) {
    return malformed(last.hunk.line, cutOff)
  }
  const verbatim =
    blobs !== undefined || read.some(({ hunk }) => hunk.lines.some(({ text }) => /^\uFEFF|\r$/.test(text)))
  const hunks = read.map((each): PatchHunk => ({
    ...each.hunk,
    verbatim,
    blobs,
    mayBeCut: each === last && (isShort || !endsInBreak),
  }))
  if (to === undefined) {
    // Git shows no lines of an empty file, and names its content by id alone.
    const byId = hunks.length === 0 && blobs !== undefined
    return succeed({ kind: "delete", path, hunks: byId ? [{ line, lines: [], blobs }] : hunks, line })
  }

  const changesContent = blobs === undefined ? from === to && mode === undefined : blobs.before !== blobs.after
  const isEmptyFile = from === undefined && (blobs === undefined || isBlob(blobs.after, Buffer.alloc(0)))
  if (hunks.length === 0 && changesContent && !isEmptyFile) {
    return malformed(line, `${path} has no hunks, so the patch may be cut off. Send it whole, with "@@" above each.`)
  }
  if (from !== undefined) {
    const moveTo = to === from ? undefined : to
    const startsEmpty =
      hunks.length === 1 && hunks.every(({ hint, lines }) => hint === 0 && oldSide(lines).length === 0)
    const createIfMissing = startsEmpty && moveTo === undefined
    return succeed({ kind: "update", path, moveTo, copy, mode, symlink, createIfMissing, hunks, line })
  }

  const removal = hunks.find((hunk) => hunk.lines.some(({ kind, text }) => kind !== "add" && text !== ""))
  if (removal !== undefined) return malformed(removal.line, `${path} is new, so each of its lines starts with "+".`)
  const content = joinLines(
    hunks.flatMap((hunk) => newSide(hunk.lines)),
    hunks.at(-1)?.finalNewline?.after,
  )
  if (isShort && blobs !== undefined && !isBlob(blobs.after, bytesOf(content))) {
    return malformed(last.hunk.line, cutOff)
  }
  return succeed({ kind: "add", path, content, mode, symlink, verbatim: verbatim || symlink, line })
}

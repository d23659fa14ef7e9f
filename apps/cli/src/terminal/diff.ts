/** Draws changes for a person. */
import { brief, type Hunk } from "@emend/text/Diff"
import type { FileChange } from "@emend/tools/Result"
import { diffWordsWithSpace } from "diff"
import { heading } from "../report.ts"
import { escapeControls, type Paint } from "./style.ts"

/** Past these, marking words is slow and helps nobody. */
const LONGEST_LINE = 2000
const MOST_WORD_EDITS = 50

const LINES_AFTER_A_CHANGE = 300

/** Both lines, with the words that differ marked, unless they have nothing in common. */
function markWords(before: string, after: string, paint: Paint): readonly [string, string] {
  const short = Math.max(before.length, after.length) <= LONGEST_LINE
  const parts = short ? diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS }) : undefined
  if (!parts?.some((part) => !part.added && !part.removed && part.value.trim() !== "")) {
    return [escapeControls(before), escapeControls(after)]
  }
  const side = (other: "added" | "removed") =>
    parts
      .filter((part) => !part[other])
      .map(({ value, added, removed }) =>
        added || removed ? paint("inverse", escapeControls(value)) : escapeControls(value),
      )
      .join("")
  return [side("added"), side("removed")]
}

/** A run of removed and added lines. Where they are equally many, each is compared with its partner. */
function drawRun(run: ReadonlyArray<string>, paint: Paint): Array<string> {
  const withSign = (sign: string) => run.filter((line) => line.startsWith(sign)).map((line) => line.slice(1))
  const [removed, added] = [withSign("-"), withSign("+")]
  const pairs =
    removed.length === added.length ? removed.map((line, at) => markWords(line, added[at] ?? "", paint)) : []
  let [olds, news] = [0, 0]
  return run.map((line) => {
    if (line.startsWith("-")) return paint("red", `-${pairs[olds++]?.[0] ?? escapeControls(line.slice(1))}`)
    if (line.startsWith("+")) return paint("green", `+${pairs[news++]?.[1] ?? escapeControls(line.slice(1))}`)
    return paint("dim", line)
  })
}

function drawHunk({ oldStart, oldLines, newStart, newLines, lines }: Hunk, paint: Paint): Array<string> {
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`
  const parts = [[paint("cyan", `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`)]]
  let start = 0
  for (const [at, line] of lines.entries()) {
    if (!line.startsWith(" ")) continue
    parts.push(drawRun(lines.slice(start, at), paint), [escapeControls(line)])
    start = at + 1
  }
  return [...parts.flat(), ...drawRun(lines.slice(start), paint)]
}

/** Every file's heading and whole diff. */
export const drawChanges = (files: ReadonlyArray<FileChange>, paint: Paint): string =>
  files
    .map((file) => [paint("bold", heading(file)), ...file.hunks.flatMap((hunk) => drawHunk(hunk, paint))].join("\n"))
    .join("\n\n")

/** The same for a change that is done, where deleting a large folder must not flood the screen. */
export function drawStart(files: ReadonlyArray<FileChange>, paint: Paint): string {
  const cut = (line: string) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)
  const shown: Array<FileChange> = []
  let room = LINES_AFTER_A_CHANGE
  for (const file of files) {
    if (--room < 0) break
    const hunks = file.hunks.flatMap((hunk) => {
      const lines = hunk.lines.slice(0, Math.max(room, 0)).map(cut)
      room -= hunk.lines.length
      return lines.length > 0 ? [{ ...hunk, lines }] : []
    })
    shown.push({ ...file, hunks })
  }
  return drawChanges(shown, paint) + (room < 0 ? `\n${paint("dim", "… The rest of the diff is not shown.")}` : "")
}

/** A result's text without the excerpts, and the lines that introduce them, which only repeat these files' diffs. */
export const withoutRepeats = (text: string, files: ReadonlyArray<FileChange>): string =>
  files
    .filter(({ forgiven }) => forgiven.length > 0)
    .reduce((rest, { hunks }) => {
      const excerpt = `:\n${brief(hunks, { lines: Infinity, columns: Infinity }).trimEnd()}`
      const at = rest.indexOf(excerpt)
      return at < 0 ? rest : rest.slice(0, Math.max(0, rest.lastIndexOf("\n", at))) + rest.slice(at + excerpt.length)
    }, text)

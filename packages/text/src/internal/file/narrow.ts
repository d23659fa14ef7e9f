import { changedRuns } from "../diff/changedRuns.ts"
import { commonEnds } from "../diff/commonEnds.ts"
import { splitLines } from "../lines.ts"

/** Replaces `start` up to `end`, in UTF-16 code units of a file's LF text. Lists are sorted and do not overlap. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

/** Cuts splices down to what really differs, so that whatever they only repeat keeps its own bytes and ending. */
export function narrow(text: string, splices: ReadonlyArray<Splice>): Splice[] {
  const pieces: Splice[] = []
  for (const splice of splices) {
    const olds = splitLines(text.slice(splice.start, splice.end))
    const news = splitLines(splice.text)
    let offset = splice.start
    const replace = (old: string, now: string) => {
      const { head, tail } = commonEnds(old, now)
      const end = offset + old.length - tail
      if (old !== now) pieces.push({ start: offset + head, end, text: now.slice(head, now.length - tail) })
      offset += old.length
    }
    let line = 0
    for (const run of changedRuns(olds, news)) {
      for (; line < run.oldStart; line++) offset += olds[line]?.length ?? 0
      const added = news.slice(run.newStart, run.newEnd)
      const removed = olds.slice(run.oldStart, run.oldEnd)
      // Lines are taken to have been altered one for one; the last pair takes up the difference in number.
      const paired = Math.max(0, Math.min(removed.length, added.length) - 1)
      for (let at = 0; at < paired; at++) replace(removed[at] ?? "", added[at] ?? "")
      replace(removed.slice(paired).join(""), added.slice(paired).join(""))
      line = run.oldEnd
    }
  }
  return pieces.map((piece, at) => (pieces[at + 1]?.start === piece.end ? piece : withOwnBreaks(text, piece)))
}

/** Lines that are removed along with the break before them go with their own instead: that one is their neighbour's. */
const withOwnBreaks = (text: string, piece: Splice): Splice =>
  piece.text === "" && text[piece.start] === "\n" && text[piece.end] === "\n"
    ? { start: piece.start + 1, end: piece.end + 1, text: "" }
    : piece

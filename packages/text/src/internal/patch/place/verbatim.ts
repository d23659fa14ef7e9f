import * as TextFile from "../../../TextFile.ts"
import { lineStarts } from "../../lines.ts"
import { joinLines, newSide, oldSide, type PatchHunk } from "../model.ts"

/**
 * Applies a program's diff byte for byte, as git would, with each hunk starting at its line of `lines`. That is the
 * only way to follow a change of line endings or of the BOM. Gives nothing unless every hunk fits exactly.
 */
export function applyVerbatim(
  file: TextFile.TextFile,
  hunks: ReadonlyArray<PatchHunk>,
  lines: ReadonlyArray<number | undefined>,
): TextFile.TextFile | undefined {
  if (file.encoding !== "utf-8" || !file.fits || !hunks.every(({ verbatim }) => verbatim)) return undefined
  const raw = (file.bom ? "\uFEFF" : "") + file.raw
  const starts = lineStarts(raw)
  const parts: string[] = []
  let kept = 0
  for (const [at, hunk] of hunks.entries()) {
    const start = starts[lines[at] ?? -1]
    if (start === undefined || start < kept || (start > 0 && raw[start - 1] !== "\n")) return undefined
    const old = joinLines(oldSide(hunk.lines), hunk.finalNewline?.before)
    if (!raw.startsWith(old, start) || (hunk.atEnd && start + old.length !== raw.length)) return undefined
    parts.push(raw.slice(kept, start), joinLines(newSide(hunk.lines), hunk.finalNewline?.after))
    kept = start + old.length
  }
  const result = parts.join("") + raw.slice(kept)
  return result.isWellFormed() ? TextFile.decode(Buffer.from(result)) : undefined
}

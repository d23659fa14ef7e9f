import * as TextFile from "../../../TextFile.ts"
import { lineStarts } from "../../lines.ts"
import { isBlob } from "../blob.ts"
import { joinLines, newSide, oldSide, type PatchHunk } from "../model.ts"
import { bytesOf, holdStrayBytes, isWhole } from "../strayBytes.ts"

/** To `diff`, a file whose only line ending is CR is one line, which can only be replaced byte for byte. */
export const replacesAll = ({ raw, text }: TextFile.TextFile, { lines }: PatchHunk) =>
  raw !== text && lines.some((line) => line.kind === "remove" && line.text === raw)

/**
 * Applies a program's diff byte for byte, as git would, with each hunk starting at its line of `lines`. That is the
 * only way to follow a change of line endings, of the BOM or of the encoding. Gives nothing unless every hunk fits.
 */
export function applyVerbatim(
  file: TextFile.TextFile,
  hunks: ReadonlyArray<PatchHunk>,
  lines: ReadonlyArray<number | undefined>,
): TextFile.TextFile | undefined {
  const isItsSource = () => hunks[0]?.blobs !== undefined && isBlob(hunks[0].blobs.before, file.bytes)
  const isLiteral = holdStrayBytes(hunks)
    ? !file.encoding.startsWith("utf-16")
    : file.encoding === "utf-8" &&
      hunks.every((hunk) => hunk.verbatim || replacesAll(file, hunk)) &&
      (file.fits || isItsSource())
  if (!isLiteral) return undefined

  // In Latin-1 a character is a byte.
  const raw = Buffer.from(file.bytes).toString("latin1")
  const starts = lineStarts(raw)
  const parts: Uint8Array[] = []
  let kept = 0
  for (const [at, hunk] of hunks.entries()) {
    const start = replacesAll(file, hunk) ? 0 : starts[lines[at] ?? -1]
    if (start === undefined || start < kept || (start > 0 && raw[start - 1] !== "\n")) return undefined
    const old = bytesOf(joinLines(oldSide(hunk.lines), hunk.finalNewline?.before)).toString("latin1")
    const added = joinLines(newSide(hunk.lines), hunk.finalNewline?.after)
    if (!raw.startsWith(old, start) || (hunk.atEnd && start + old.length !== raw.length) || !isWhole(added))
      return undefined
    parts.push(file.bytes.subarray(kept, start), bytesOf(added))
    kept = start + old.length
  }
  const result = TextFile.decode(Buffer.concat([...parts, file.bytes.subarray(kept)]), file.encoding)
  // A patch that was saved in another encoding than the file's would leave it in two.
  const mixesEncodings = file.fits && !result.fits && /[\x80-\xFF]/.test(raw)
  return mixesEncodings && !isItsSource() ? undefined : result
}

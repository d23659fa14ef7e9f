/**
 * A file's bytes, seen as text with LF endings and no BOM. Changes are made to the bytes themselves and the rest is
 * never encoded again, so whatever lies outside a change stays as it was, even if it is not valid text.
 * @unstable
 */
import { asBuffer, codecByBom, codecNamed, fits, measure, utf8 } from "./internal/file/codec.ts"
import * as Endings from "./internal/file/endings.ts"
import { narrow, type Splice } from "./internal/file/narrow.ts"
import { encodeNew, type EncodingProblem, halfCharacter, unknownEncoding } from "./internal/file/problems.ts"
import { splitsPair } from "./internal/lines.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"

export type { EncodingProblem, Splice }

/** An immutable file. Make one with `decode` or `create`. */
export interface TextFile {
  /** With LF endings and no BOM. A lone CR ends a line only in a file that has no LF. */
  readonly text: string
  readonly encoding: string
  readonly bom: boolean
  /** False if some bytes are not valid in the encoding. They show as U+FFFD, and only ASCII can be written. */
  readonly fits: boolean
  /** The text with its own line endings. */
  readonly raw: string
  /** The whole file, BOM included. */
  readonly bytes: Uint8Array
}

/** How a new file is written. Whatever is left out follows the content. */
export interface Style {
  readonly encoding?: string | undefined
  readonly bom?: boolean | undefined
  readonly ending?: "\n" | "\r\n" | "\r" | undefined
}

/** Turns the line endings of a piece of text into LF. A carriage return that no line feed follows is left alone. */
export const toLf = (text: string): string => Endings.toLf(text)

/**
 * Turns a quote of this file, or new text for it, into LF text. Here a lone CR counts too, if it ends the file's lines.
 */
export const toLfFor = (file: TextFile, text: string): string =>
  Endings.hasOnlyCr(file.raw) ? toLf(text).replaceAll("\r", "\n") : toLf(text)

const withoutBom = (text: string): string => (text.startsWith("\uFEFF") ? text.slice(1) : text)

/** Reads any bytes. A BOM wins over `encoding`; under an unknown name they are read as UTF-8 that does not fit. */
export function decode(bytes: Uint8Array, encoding = "utf-8"): TextFile {
  const marked = codecByBom(bytes)
  const known = marked ?? codecNamed(encoding)
  const codec = known ?? utf8
  const body = asBuffer(bytes).subarray(marked?.bom.length ?? 0)
  const raw = codec.decode(body)
  return {
    text: Endings.fileToLf(raw),
    encoding: known?.name ?? encoding,
    bom: marked !== undefined,
    fits: known !== undefined && fits(codec, body, raw),
    raw,
    bytes,
  }
}

/** The bytes to save. */
export const encode = (file: TextFile): Uint8Array => file.bytes

/** A new file. */
export function create(content: string, style: Style = {}): Outcome<TextFile, EncodingProblem> {
  const { encoding = "utf-8", bom = content.startsWith("\uFEFF"), ending } = style
  const codec = codecNamed(encoding)
  if (codec === undefined) return fail(unknownEncoding(encoding))
  const text = withoutBom(content)
  const body = encodeNew(codec, ending === undefined ? text : Endings.withEnding(toLf(text), ending), true)
  if (!body.ok) return body
  return succeed(decode(bom ? Buffer.concat([codec.bom, body.value]) : body.value, encoding))
}

/** Applies splices. Existing lines keep their endings, also inside a splice, and new lines take their neighbours'. */
export function splice(file: TextFile, splices: ReadonlyArray<Splice>): Outcome<TextFile, EncodingProblem> {
  return apply(file, splices, undefined)
}

/** Replaces the whole content. The encoding, the BOM and unchanged lines' endings stay; new lines get the usual one. */
export function rewrite(file: TextFile, content: string): Outcome<TextFile, EncodingProblem> {
  const text = toLfFor(file, file.bom ? withoutBom(content) : content)
  const ending =
    Endings.prevailingEnding(file.raw) ?? (content.includes("\n") ? Endings.prevailingEnding(content) : undefined)
  return apply(file, [{ start: 0, end: file.text.length, text }], ending)
}

/** The bytes to append to a file that starts with `head`: in its encoding and with its usual ending. */
export function encodeAddition(
  head: Uint8Array,
  content: string,
  encoding = "utf-8",
): Outcome<Uint8Array, EncodingProblem> {
  const marked = codecByBom(head)
  const codec = marked ?? codecNamed(encoding)
  if (codec === undefined) return fail(unknownEncoding(encoding))
  // The head may stop inside a character, which a streaming decoder holds back.
  const sample = codec.decoder().write(head)
  const sampleBytes = codec.encode(sample)
  const headFits = !sample.includes("\uFFFD") || sampleBytes.equals(head.subarray(0, sampleBytes.length))
  const ending = Endings.prevailingEnding(sample)
  const text = head.length > 0 ? withoutBom(content) : content
  return encodeNew(codec, ending === undefined ? text : Endings.withEnding(toLf(text), ending), headFits)
}

function apply(
  file: TextFile,
  splices: ReadonlyArray<Splice>,
  newEnding: string | undefined,
): Outcome<TextFile, EncodingProblem> {
  const codec = codecNamed(file.encoding)
  if (codec === undefined) return fail(unknownEncoding(file.encoding))
  // With one ending and one spelling for each character, text that a splice repeats comes out as it went in.
  const isRegular = file.fits && codec.bom.length > 0 && file.raw.length === file.text.length
  const pieces = isRegular ? splices : narrow(file.text, splices)
  if (cutsCharacter(file, splices, pieces)) return fail(halfCharacter(file.fits))

  const bytes = asBuffer(file.bytes)
  const positionOf = Endings.walk(file.text, file.raw)
  let rawOffset = 0
  let byteOffset = file.bom ? codec.bom.length : 0
  const advanceTo = (offset: number): boolean => {
    const passed = file.raw.slice(rawOffset, offset)
    const length =
      codec === utf8 && file.fits ? Buffer.byteLength(passed) : measure(codec, bytes.subarray(byteOffset), passed)
    rawOffset = offset
    byteOffset += length ?? 0
    return length !== undefined
  }

  const parts: Uint8Array[] = []
  let keptFrom = 0
  for (const { start, end, text } of pieces) {
    const from = positionOf(start)
    const followsLine = start === end && file.text[start - 1] === "\n"
    const ending = newEnding ?? (followsLine ? from.endingAbove : from.ending)
    const encoded = encodeNew(codec, Endings.withEnding(text, ending), file.fits)
    if (!encoded.ok) return encoded
    if (!advanceTo(from.offset) || byteOffset % codec.unit !== 0) return fail(halfCharacter(file.fits))
    parts.push(bytes.subarray(keptFrom, byteOffset), encoded.value)
    if (!advanceTo(positionOf(end).offset)) return fail(halfCharacter(file.fits))
    keptFrom = byteOffset
  }
  parts.push(bytes.subarray(keptFrom))
  return succeed(decode(Buffer.concat(parts), file.encoding))
}

/** In an unknown encoding, what looks like ASCII after a non-ASCII byte may be the second half of a character. */
function cutsCharacter(file: TextFile, splices: ReadonlyArray<Splice>, pieces: ReadonlyArray<Splice>): boolean {
  const { text } = file
  if (splices.some(({ start, end }) => splitsPair(text, start) || splitsPair(text, end))) return true
  if (file.fits) return false
  const afterForeign = (offset: number, lowest: string) =>
    text.charCodeAt(offset - 1) > 0x7f && text.charAt(offset) >= lowest
  // No encoding has a second byte below "0". Only the start of a match is held to the stricter rule.
  return (
    splices.some(({ start, end }) => afterForeign(start, " ") || afterForeign(end, "0")) ||
    pieces.some(({ start, end }) => afterForeign(start, "0") || afterForeign(end, "\x80"))
  )
}

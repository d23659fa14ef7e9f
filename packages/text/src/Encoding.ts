/** Which encoding a file is in. A byte order mark or the caller names it; nothing is guessed. @unstable */
import { asBuffer, codecByBom, codecNamed, missingPackage, utf8 } from "./internal/file/codec.ts"

/** Whether files in this encoding can be read and changed: UTF-8, UTF-16, and legacy encodings that extend ASCII. */
export const isKnown = (name: string): boolean => codecNamed(name) !== undefined

/** Why an encoding is not known. */
export const whyUnknown = (name: string): string =>
  missingPackage(name) ?? `"${name}" is not a known encoding; try a name such as "windows-1252"`

/** The encoding of a file that starts with `head`: its BOM's, else `encoding` if that is known, else UTF-8. */
export function detect(head: Uint8Array, encoding = "utf-8"): { encoding: string; bomLength: number } {
  const marked = codecByBom(head)
  return { encoding: (marked ?? codecNamed(encoding) ?? utf8).name, bomLength: marked?.bom.length ?? 0 }
}

/** Decodes a file in chunks of any size. Bytes that do not fit become U+FFFD. */
export interface Decoder {
  write(chunk: Uint8Array): string
  end(): string
}

/** A decoder for an encoding that `detect` gave. The caller skips the BOM. */
export const decoder = (encoding: string): Decoder => (codecNamed(encoding) ?? utf8).decoder()

/** Tells from a file's chunks whether CR is its only line ending. */
export interface CrProbe {
  /** Takes the next chunk, and says whether more are needed. The first line feed settles it. */
  write(chunk: Uint8Array): boolean
  readonly onlyCr: boolean
}

/**
 * A probe for a file that is too large for `TextFile.decode`, which has the same rule.
 */
export function crProbe(encoding: string): CrProbe {
  const decoding = decoder(encoding)
  let [hasCr, hasLf] = [false, false]
  return {
    write(chunk) {
      const text = decoding.write(chunk)
      hasLf ||= text.includes("\n")
      hasCr ||= text.includes("\r")
      return !hasLf
    },
    get onlyCr() {
      return hasCr && !hasLf
    },
  }
}

const sampleBytes = 8192

/** Control bytes other than those that text holds: bell to carriage return, and the escape of coloured logs. */
const controls = /[\x00-\x06\x0e-\x1a\x1c-\x1f\x7f]/g

/** Whether a file is UTF-32 or, with no BOM and no named encoding, has NUL or over 10% control bytes in its first 8 KB. */
export function looksBinary(head: Uint8Array, encoding?: string): boolean {
  // The mark of UTF-32LE starts with that of UTF-16LE, and a change in that encoding would corrupt the file.
  if (head[0] === 0xff && head[1] === 0xfe && head[2] === 0 && head[3] === 0) return true
  if (encoding !== undefined || codecByBom(head) !== undefined) return false
  const sample = asBuffer(head).toString("latin1", 0, sampleBytes)
  const found = sample.match(controls)
  return found !== null && (found.includes("\0") || found.length * 10 > sample.length)
}

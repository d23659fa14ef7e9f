import { isUtf8 } from "node:buffer"
import { createRequire } from "node:module"
import type Iconv from "iconv-lite"

export interface Codec {
  readonly name: string
  /** Empty for an encoding that has no byte order mark. */
  readonly bom: Buffer
  /** Bytes in one code unit. Where it is 1, ASCII stands for itself and the byte 0x0A is always a line feed. */
  readonly unit: 1 | 2
  /** Gives U+FFFD for bytes that do not fit, and keeps a leading U+FEFF. */
  decode(bytes: Buffer): string
  /** Gives a stand-in for characters that do not fit. */
  encode(text: string): Buffer
  decoder(): { write(chunk: Uint8Array): string; end(): string }
}

export const asBuffer = (bytes: Uint8Array): Buffer =>
  bytes instanceof Buffer ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)

function streaming(name: string): ReturnType<Codec["decoder"]> {
  const decoder = new TextDecoder(name, { ignoreBOM: true })
  return { write: (chunk) => decoder.decode(chunk, { stream: true }), end: () => decoder.decode() }
}

export const utf8: Codec = {
  name: "utf-8",
  bom: Buffer.of(0xef, 0xbb, 0xbf),
  unit: 1,
  decode: (bytes) => bytes.toString(),
  encode: (text) => Buffer.from(text),
  decoder: () => streaming("utf-8"),
}

const utf16 = (name: string, encode: Codec["encode"]): Codec => ({
  name,
  bom: encode("\uFEFF"),
  unit: 2,
  decode: (bytes) => new TextDecoder(name, { ignoreBOM: true }).decode(bytes),
  encode,
  decoder: () => streaming(name),
})
const utf16le = utf16("utf-16le", (text) => Buffer.from(text, "utf16le"))
const utf16be = utf16("utf-16be", (text) => Buffer.from(text, "utf16le").swap16())

const unicode = new Map([
  ["utf8", utf8],
  ["utf16", utf16le],
  ["utf16le", utf16le],
  ["ucs2", utf16le],
  ["utf16be", utf16be],
])

/** Required here so that only those who name a legacy encoding pay for its tables; `import()` cannot be awaited here. */
function loadIconv(): typeof Iconv | undefined {
  try {
    return createRequire(import.meta.url)("iconv-lite")
  } catch {
    return undefined
  }
}

export const missingPackage = (name: string): string | undefined =>
  loadIconv() ? undefined : `The encoding "${name}" needs the package iconv-lite, which cannot be loaded. Install it`

function legacy(name: string): Codec | undefined {
  const iconv = loadIconv()
  const probe = "\r\n+a"
  // iconv-lite also knows base64, UTF-7 and UTF-32, in which a line cannot be found by its bytes.
  if (!iconv?.encodingExists(name) || iconv.encode(probe, name).toString("latin1") !== probe) return undefined
  return {
    name,
    bom: Buffer.alloc(0),
    unit: 1,
    decode: (bytes) => iconv.decode(bytes, name, { stripBOM: false }),
    encode: (text) => iconv.encode(text, name),
    decoder: () => inWholeCharacters(iconv.getDecoder(name, { stripBOM: false })),
  }
}

const maxHeldBytes = 1 << 16

/** iconv-lite can drop a character when a chunk ends inside one, so chunks are cut after a byte that never is. */
function inWholeCharacters(decoder: Iconv.DecoderStream): ReturnType<Codec["decoder"]> {
  let held = Buffer.alloc(0)
  return {
    write(chunk) {
      const bytes = Buffer.concat([held, chunk])
      const cut = bytes.findLastIndex((byte) => byte < 0x30) + 1 || (bytes.length > maxHeldBytes ? bytes.length : 0)
      held = bytes.subarray(cut)
      return decoder.write(bytes.subarray(0, cut))
    },
    end: () => decoder.write(held) + (decoder.end() ?? ""),
  }
}

export const codecNamed = (name: string): Codec | undefined =>
  name === utf8.name ? utf8 : (unicode.get(name.toLowerCase().replace(/[^a-z0-9]/g, "")) ?? legacy(name.toLowerCase()))

export function codecByBom(head: Uint8Array): Codec | undefined {
  if (head[0] === 0xef) return head[1] === 0xbb && head[2] === 0xbf ? utf8 : undefined
  if (head[0] === 0xfe) return head[1] === 0xff ? utf16be : undefined
  return head[0] === 0xff && head[1] === 0xfe ? utf16le : undefined
}

/** Whether `decoded` came from `bytes` without any of them being replaced. */
export const fits = (codec: Codec, bytes: Buffer, decoded: string): boolean =>
  codec === utf8 ? isUtf8(bytes) : !decoded.includes("\uFFFD") || codec.encode(decoded).equals(bytes)

/**
 * How many of the first `bytes` decode to `text`, or nothing if `text` ends inside a character. Encoding the text
 * again would not tell: U+FFFD stands for one to three bytes, and some encodings spell a character in two ways.
 */
export function measure(codec: Codec, bytes: Buffer, text: string): number | undefined {
  if (codec.unit === 2) {
    // Only the last character of a file can be of another size: it may hold an odd byte.
    const isAll = 2 * text.length + 1 >= bytes.length && codec.decode(bytes).length === text.length
    return isAll ? bytes.length : 2 * text.length
  }

  let lineStart = 0
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) {
    lineStart = bytes.indexOf(0x0a, lineStart) + 1
  }
  const rest = text.slice(text.lastIndexOf("\n") + 1)
  const decoded = (length: number) => codec.decode(bytes.subarray(lineStart, lineStart + length))

  const usual = codec.encode(rest)
  if (usual.equals(bytes.subarray(lineStart, lineStart + usual.length))) return lineStart + usual.length
  let low = 0
  let high = Math.min(4 * rest.length, bytes.length - lineStart)
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (decoded(middle).length <= rest.length) low = middle
    else high = middle - 1
  }
  return decoded(low) === rest ? lineStart + low : undefined
}

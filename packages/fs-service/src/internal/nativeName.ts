/**
 * A POSIX file name is any bytes, but a path here is a string. Each byte that is not UTF-8 travels as one lone
 * surrogate (0xE9 as U+DCE9), so a listed name or a link's target leads back to exactly the same bytes.
 */
import { isUtf8 } from "node:buffer"

const escapeBase = 0xdc00

/** Matches a byte that travels as a surrogate. With the `u` flag, half of a proper pair does not match. */
export const escapedByte = /([\udc80-\udcff])/u

/** The path as `node:fs` needs it. Windows names are UTF-16, and need no escapes. */
export const toNative = (path: string): string | Buffer =>
  path.isWellFormed() || process.platform === "win32"
    ? path
    : Buffer.concat(
        path
          .split(escapedByte)
          .map((part, index) => (index % 2 === 1 ? Buffer.of(part.charCodeAt(0) - escapeBase) : Buffer.from(part))),
      )

/** The string that stands for these bytes of a name. */
export const fromNative = (bytes: Buffer): string => {
  if (isUtf8(bytes)) return bytes.toString()
  let name = ""
  for (let at = 0; at < bytes.length;) {
    const width = [1, 2, 3, 4].find((count) => isUtf8(bytes.subarray(at, at + count)))
    name +=
      width === undefined
        ? String.fromCharCode(escapeBase + bytes.readUInt8(at))
        : bytes.toString("utf8", at, at + width)
    at += width ?? 1
  }
  return name
}

/** A patch is text, yet may hold bytes that are not UTF-8. Each travels as a lone surrogate, U+DC00 plus its value. */
import { isUtf8 } from "node:buffer"
import type { PatchHunk } from "./model.ts"

const stray = /([\uDC80-\uDCFF])/u

export const hasStrayBytes = (text: string): boolean => stray.test(text)

export const holdStrayBytes = (hunks: ReadonlyArray<PatchHunk>): boolean =>
  hunks.some(({ lines }) => lines.some(({ text }) => hasStrayBytes(text)))

export function withStrayBytes(bytes: Uint8Array): string {
  const decodeLine = (latin1: string) => {
    const line = Buffer.from(latin1, "latin1")
    return isUtf8(line)
      ? line.toString()
      : latin1.replace(/[\x80-\xFF]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)))
  }
  return Buffer.from(bytes).toString("latin1").split("\n").map(decodeLine).join("\n")
}

/** The bytes that a piece of a patch stands for. */
export const bytesOf = (text: string): Buffer =>
  Buffer.concat(text.split(stray).map((piece, at) => Buffer.from(piece, at % 2 === 0 ? "utf8" : "latin1")))

/** Whether a piece of a patch is whole characters, apart from stray bytes. */
export const isWhole = (text: string): boolean =>
  text.split(stray).every((piece, at) => at % 2 === 1 || piece.isWellFormed())

/** Tells what kind of file this is: by its content, but for a notebook. */
import { detect, looksBinary } from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import type { Source } from "./source.ts"

export type Format =
  | { readonly kind: "text" | "notebook"; readonly type?: undefined }
  | { readonly kind: "image" | "pdf" | "binary"; readonly type: string | undefined }

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path)

const IMAGE_TYPES = new Set(["image/png", "image/apng", "image/jpeg", "image/gif", "image/webp"])

/** Also true of a head that stops in the middle of a character. */
const isUtf8 = (head: Uint8Array) => !new TextDecoder().decode(head, { stream: true }).includes("\ufffd")

/** The table of signatures takes long to load, so plain text never meets it. */
const typeOf = (head: Uint8Array): Effect.Effect<string | undefined> =>
  Effect.tryPromise(async () => (await (await import("file-type")).fileTypeFromBuffer(head))?.mime).pipe(
    Effect.orElseSucceed(() => undefined),
    // Without its later chunks a PNG is not recognised, yet "damaged image" says more than "binary".
    Effect.map((type) => type ?? (latin1(head, 4) === "\x89PNG" ? "image/png" : undefined)),
  )

const latin1 = (head: Uint8Array, length: number) => Buffer.from(head.subarray(0, length)).toString("latin1")

export const formatOf = Effect.fnUntraced(function* ({ real, head, encoding }: Source): Effect.fn.Return<Format> {
  // PDF readers accept a header anywhere in the first kilobyte, but so could a text about PDFs have one.
  const pdfHeader = /\.pdf$/i.test(real) ? /%PDF-\d/ : /^%PDF-\d\.\d *[\r\n%]/
  if (pdfHeader.test(latin1(head, 1024))) return { kind: "pdf", type: "application/pdf" }

  const text: Format = { kind: isNotebook(real) && head.length > 0 ? "notebook" : "text" }
  const hasControls = looksBinary(head)
  if (detect(head).bomLength > 0) return hasControls ? { kind: "binary", type: "UTF-32 text" } : text
  // Signatures such as "BM" and "MZ" also begin sentences, so one made of letters proves nothing by itself.
  if (!hasControls && (/^[\t\n\r -~]{2}[^\0-\b]{2}/.test(latin1(head, 4)) || isUtf8(head))) return text

  const type = yield* typeOf(head)
  if (type !== undefined && IMAGE_TYPES.has(type)) return { kind: "image", type }
  const isKnownBinary = type !== undefined && !/^text\/|xml$/.test(type)
  return isKnownBinary || (hasControls && encoding === undefined) ? { kind: "binary", type } : text
})

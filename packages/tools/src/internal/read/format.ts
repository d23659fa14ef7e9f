/** Tells what kind of file this is: by its content, but for a notebook. */
import { detect, looksBinary } from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import type { Source } from "./source.ts"

export type Format =
  | { readonly kind: "text" | "notebook"; readonly type?: undefined }
  | { readonly kind: "image" | "pdf" | "binary"; readonly type: string | undefined }

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path)

/** How each kind of picture begins. That is enough: "damaged image" says more than "binary". */
const PICTURES = Object.entries({
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
})

/** Also true of a head that stops in the middle of a character. */
const isUtf8 = (head: Uint8Array) => !new TextDecoder().decode(head, { stream: true }).includes("\ufffd")

/** The table of signatures takes long to load, so plain text never meets it. */
const typeOf = (head: Uint8Array): Effect.Effect<string | undefined> =>
  Effect.tryPromise(async () => (await (await import("file-type")).fileTypeFromBuffer(head))?.mime).pipe(
    Effect.orElseSucceed(() => undefined),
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

  const [picture] = PICTURES.find(([, signature]) => signature.test(latin1(head, 12))) ?? []
  if (picture !== undefined) return { kind: "image", type: picture }
  const type = yield* typeOf(head)
  const isKnownBinary = type !== undefined && !/^text\/|xml$/.test(type)
  return isKnownBinary || (hasControls && encoding === undefined) ? { kind: "binary", type } : text
})

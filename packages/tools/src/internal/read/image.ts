/** Reads an image file. */
import * as Effect from "effect/Effect"
import { attach, boundsOf, fit } from "./picture.ts"
import type { Reading } from "./reading.ts"
import { loadWhole, type Source } from "./source.ts"

export const readImage = Effect.fnUntraced(function* (source: Source) {
  const { bytes, content } = yield* loadWhole(source)
  const { picture, format, width, height, frames } = yield* fit(source.name, bytes, boundsOf(source.limits))
  const scaled =
    picture.width === width && picture.height === height ? "" : `, shown at ${picture.width}x${picture.height}`
  const notes = [`${format.toUpperCase()} image, ${width}x${height}${scaled}.`]
  if (frames > 1) notes.push(`It is animated; this is the first of ${frames} frames.`)
  return {
    details: { kind: "image", width, height, frames },
    body: "",
    notes,
    attachments: [attach(source.real, picture)],
    content,
  } satisfies Reading
})

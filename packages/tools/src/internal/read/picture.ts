/** Makes pictures that a model's API will take: whole, upright, still, and within the limits. */
import * as Effect from "effect/Effect"
import type { Sharp } from "sharp"
import type { Attachment } from "../../Result.ts"
import { TooLarge, Unreadable } from "../../ToolError.ts"

/** A few kilobytes can claim enough pixels to fill all memory, so the header is judged before anything is decoded. */
const MOST_PIXELS = 120_000_000
const DECODING_SECONDS = 20
const SERVED_FORMATS = new Set(["png", "jpeg", "gif", "webp"])
/** What all the pictures of one answer may weigh, since model APIs limit the size of a request. */
const BYTES_IN_ONE_ANSWER = 15_000_000

export interface Bounds {
  readonly side: number
  readonly bytes: number
}

export interface Pixels {
  readonly data: Uint8Array
  readonly width: number
  readonly height: number
  readonly channels: 1 | 2 | 3 | 4
}

export interface Picture {
  readonly bytes: Uint8Array
  readonly format: string
  readonly width: number
  readonly height: number
}

/** The bounds for each of `count` pictures in one answer. */
export const boundsOf = (limits: { readonly image_side: number; readonly image_bytes: number }, count = 1): Bounds => ({
  side: limits.image_side,
  bytes: count > 1 ? Math.min(limits.image_bytes, Math.floor(BYTES_IN_ONE_ANSWER / count)) : limits.image_bytes,
})

export const attach = (path: string, { format, bytes }: Picture): Attachment => ({
  kind: "image",
  mimeType: `image/${format}`,
  base64: Buffer.from(bytes).toString("base64"),
  path,
})

const loadSharp = (path: string) =>
  Effect.tryPromise({
    try: async () => (await import("sharp")).default,
    catch: () =>
      new Unreadable({ path, problem: "pictures need the package `sharp`, which cannot be loaded. Install it." }),
  })

const working = <A>(path: string, work: () => Promise<A>) =>
  Effect.tryPromise({
    try: work,
    catch: (cause) => {
      const detail = (cause instanceof Error ? cause.message : String(cause)).split("\n", 1).join("").trim()
      return new Unreadable({ path, problem: `the picture is damaged (${detail}). Export it again from its source.` })
    },
  })

const asPng = (image: Sharp) => image.png()
const asJpeg = (quality: number) => (image: Sharp) => image.flatten({ background: "white" }).jpeg({ quality })

/** Gives up sharpness before size: PNG unless it is a photograph, then JPEG, and only then fewer pixels. */
export const compress = Effect.fnUntraced(function* (
  path: string,
  { data, ...raw }: Pixels,
  bounds: Bounds,
  isPhotograph = false,
): Effect.fn.Return<Picture, Unreadable | TooLarge> {
  const sharp = yield* loadSharp(path)
  let size = 0
  let encoders = [...(isPhotograph ? [] : [asPng]), asJpeg(85), asJpeg(60)]
  for (let side = Math.max(raw.width, raw.height); side >= 1; side = Math.floor(side * 0.7)) {
    for (const encode of encoders) {
      const scaled = () => sharp(data, { raw }).resize(side, side, { fit: "inside" })
      const { data: bytes, info } = yield* working(path, () => encode(scaled()).toBuffer({ resolveWithObject: true }))
      if (bytes.length <= bounds.bytes) return { bytes, format: info.format, width: info.width, height: info.height }
      size = bytes.length
    }
    encoders = encoders.slice(-1)
  }
  const advice = "Ask the user to raise `limits.image_bytes`."
  return yield* new TooLarge({
    subject: `The smallest picture of ${path}`,
    size,
    limit: bounds.bytes,
    unit: "byte",
    advice,
  })
})

/** An image file as a picture, with the file's own upright size and its number of frames. */
export const fit = Effect.fnUntraced(function* (path: string, bytes: Uint8Array, bounds: Bounds) {
  const sharp = yield* loadSharp(path)
  const header = yield* working(path, () => sharp(bytes, { limitInputPixels: false }).metadata())
  const { format, orientation = 1, pages: frames = 1, space } = header
  const { width, height } = header.autoOrient
  if (!SERVED_FORMATS.has(format)) {
    return yield* new Unreadable({ path, problem: `the picture is ${format}. Convert it to PNG, JPEG, GIF or WebP.` })
  }
  if (width * height > MOST_PIXELS) {
    const advice = "Scale it down with another program first."
    return yield* new TooLarge({ subject: path, size: width * height, limit: MOST_PIXELS, unit: "pixel", advice })
  }
  // Decoded even if it will be sent as it is: one damaged picture makes an API refuse the whole conversation.
  const { data, info } = yield* working(path, () =>
    sharp(bytes, { autoOrient: true, failOn: "error" })
      .timeout({ seconds: DECODING_SECONDS })
      .resize(bounds.side, bounds.side, { fit: "inside", withoutEnlargement: true })
      .raw()
      .toBuffer({ resolveWithObject: true }),
  )
  const isPlain = orientation === 1 && frames === 1 && space !== "cmyk"
  const pixels = { data, width: info.width, height: info.height, channels: info.channels }
  const picture: Picture =
    isPlain && Math.max(width, height) <= bounds.side && bytes.length <= bounds.bytes
      ? { bytes, format, width, height }
      : yield* compress(path, pixels, bounds, format === "jpeg")
  return { picture, format, width, height, frames }
})

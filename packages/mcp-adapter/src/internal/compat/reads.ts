import { InvalidInput, TooLarge } from "@emend/tools/ToolError"
import { Files } from "@emend/tools/Files"
import * as Tool from "@emend/tools/Tool"
import { builtIn } from "@emend/tools/Tools"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { extname } from "node:path"
import { pathToFileURL } from "node:url"
import { askingOnce } from "./askingOnce.ts"
import { answer, type CompatTool, Path } from "./tool.ts"

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))

const TextRequest = Schema.Struct({
  path: Path,
  tail: Tool.optional(Count, "Only the last N lines"),
  head: Tool.optional(Count, "Only the first N lines"),
})

/** An answer holds its text twice, and the official client hangs up on a message of over 10 MiB. */
const WHOLE_BYTES = 4 * 1024 * 1024

const IN_PART = "Read part of it, with head or tail in read_text_file."

/**
 * `taken` is how much the answer holds already. What was shown is recorded, so that a later write cannot replace what
 * someone else has changed since.
 */
const readWhole = Effect.fnUntraced(function* (path: string, taken = 0) {
  const files = yield* Files
  const { kind, size } = yield* files.stat(path)
  if (kind === "file" && taken + size > WHOLE_BYTES) {
    const excess =
      size > WHOLE_BYTES
        ? { subject: path, size, advice: IN_PART }
        : { subject: "With it, this answer", size: taken + size, advice: "Read it in another call." }
    return yield* new TooLarge({ ...excess, limit: WHOLE_BYTES, unit: "byte" })
  }
  const { text, bytes } = yield* Effect.catchTag(files.readText(path), "TooLarge", ({ subject, size, limit, unit }) =>
    Effect.fail(new TooLarge({ subject, size, limit, unit, advice: IN_PART })),
  )
  yield* files.remember(path, bytes)
  return { text, size }
}, askingOnce)

const readEnd = Effect.fnUntraced(function* ({ path, head, tail }: typeof TextRequest.Type) {
  const files = yield* Files
  const { text, bytes } = yield* files.readText(path)
  const lines = text.split("\n")
  const count = lines.at(-1) === "" ? lines.length - 1 : lines.length
  const first = tail ? Math.max(1, count - tail + 1) : 1
  const last = head ? Math.min(head, count) : count
  yield* files.remember(path, bytes, { first, last })
  return lines.slice(first - 1, head ? last : undefined).join("\n")
}, askingOnce)

const textTool = (name: string, description: string): CompatTool => ({
  standsFor: "read",
  tool: Tool.make(name, {
    description,
    kind: "read",
    parameters: TextRequest,
    run: (request) => {
      const { path, head, tail } = request
      if (head && tail) return Effect.fail(new InvalidInput({ tool: name, problem: "give head or tail, not both." }))
      const ends = head ? { limit: head } : tail ? { offset: -tail } : undefined
      if (ends === undefined) return Effect.map(readWhole(path), ({ text }) => answer(text))
      // The ends of a file that is too large to load come from emend's own read, which streams.
      return Effect.catchTag(readEnd(request), "TooLarge", () =>
        Effect.map(builtIn.read.run({ file_path: path, ...ends }), ({ text }) => text),
      ).pipe(Effect.map(answer))
    },
  }),
})

const readMultipleFiles = {
  standsFor: "read",
  tool: Tool.make("read_multiple_files", {
    description: "Read several text files in one call. A file that cannot be read gives an error in its place.",
    kind: "read",
    parameters: Schema.Struct({ paths: Schema.Array(Schema.String).check(Schema.isMinLength(1)) }),
    run: Effect.fnUntraced(function* ({ paths }) {
      const parts: Array<string> = []
      let taken = 0
      for (const path of paths) {
        const read = yield* Effect.result(readWhole(path, taken))
        if (read._tag === "Success") taken += read.success.size
        parts.push(
          read._tag === "Success" ? `${path}:\n${read.success.text}\n` : `${path}: Error - ${read.failure.message}`,
        )
      }
      return answer(parts.join("\n---\n"))
    }),
  }),
}

const mediaTypes: Readonly<Record<string, string>> = {
  ".bmp": "image/bmp",
  ".flac": "audio/flac",
  ".gif": "image/gif",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".mp3": "audio/mpeg",
  ".ogg": "audio/ogg",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wav": "audio/wav",
  ".webp": "image/webp",
}

const readMediaFile = {
  standsFor: "read",
  returnsBlock: true,
  tool: Tool.make("read_media_file", {
    description: "Read a picture, a sound or any other file as base64, with its MIME type.",
    kind: "read",
    parameters: Schema.Struct({ path: Path }),
    run: Effect.fnUntraced(function* ({ path }) {
      const files = yield* Files
      const { absolutePath } = yield* files.stat(path)
      const data = Buffer.from(yield* files.readBytes(path)).toString("base64")
      const mimeType = mediaTypes[extname(absolutePath).toLowerCase()] ?? "application/octet-stream"
      if (mimeType.startsWith("image/")) return answer({ type: "image", data, mimeType })
      if (mimeType.startsWith("audio/")) return answer({ type: "audio", data, mimeType })
      return answer({ type: "resource", resource: { uri: pathToFileURL(absolutePath).href, mimeType, blob: data } })
    }, askingOnce),
  }),
}

const getFileInfo = {
  standsFor: "read",
  tool: Tool.make("get_file_info", {
    description: "The size, time of last change, kind and permissions of a file or directory.",
    kind: "read",
    parameters: Schema.Struct({ path: Path }),
    run: ({ path }) =>
      Effect.map(
        Files.use((files) => files.stat(path)),
        ({ size, modified, kind, mode }) =>
          answer(
            [
              `size: ${size}`,
              `modified: ${String(new Date(modified))}`,
              `isDirectory: ${kind === "folder"}`,
              `isFile: ${kind === "file"}`,
              `permissions: ${(mode & 0o777).toString(8).padStart(3, "0")}`,
            ].join("\n"),
          ),
      ),
  }),
}

export const readTools: ReadonlyArray<CompatTool> = [
  textTool("read_file", "An older name for read_text_file. Prefer that."),
  textTool("read_text_file", "Read a text file: all of it, its first lines (head) or its last lines (tail)."),
  readMediaFile,
  readMultipleFiles,
  getFileInfo,
]

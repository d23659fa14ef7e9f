import { InvalidInput } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { extname } from "node:path"
import { pathToFileURL } from "node:url"
import { askingOnce } from "./askingOnce.ts"
import { defineTool, optional, Path } from "./tool.ts"
import type { Served } from "../workspaces.ts"

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))

const TextRequest = Schema.Struct({
  path: Path,
  tail: optional(Count, "Only the last N lines"),
  head: optional(Count, "Only the first N lines"),
})

/** What was shown is recorded, so that a later write cannot replace what someone else has changed since. */
const readText = Effect.fnUntraced(function* ({ path, head, tail }: typeof TextRequest.Type, session: Served) {
  const { text, bytes } = yield* session.files.readText(path)
  if (!head && !tail) return yield* Effect.as(session.remember(path, bytes), text)
  const lines = text.split("\n")
  const count = lines.at(-1) === "" ? lines.length - 1 : lines.length
  const first = tail ? Math.max(1, count - tail + 1) : 1
  const last = head ? Math.min(head, count) : count
  yield* session.remember(path, bytes, { first, last })
  return lines.slice(first - 1, head ? last : undefined).join("\n")
}, askingOnce)

const textTool = (name: string, description: string) =>
  defineTool({
    name,
    description,
    needs: "read",
    parameters: TextRequest,
    run: (request, session) => {
      const { path, head, tail } = request
      if (head && tail) return Effect.fail(new InvalidInput({ tool: name, problem: "give head or tail, not both." }))
      // The ends of a file that is too large to load come from emend's own read, which streams.
      const ends = head ? { limit: head } : tail ? { offset: -tail } : undefined
      return Effect.catchTag(readText(request, session), "TooLarge", (error) =>
        ends ? Effect.map(session.read({ file_path: path, ...ends }), ({ text }) => text) : Effect.fail(error),
      )
    },
  })

const readMultipleFiles = defineTool({
  name: "read_multiple_files",
  description: "Read several text files in one call. A file that cannot be read gives an error in its place.",
  needs: "read",
  parameters: Schema.Struct({ paths: Schema.Array(Schema.String).check(Schema.isMinLength(1)) }),
  run: ({ paths }, session) =>
    Effect.forEach(paths, (path) =>
      Effect.match(readText({ path }, session), {
        onSuccess: (text) => `${path}:\n${text}\n`,
        onFailure: ({ message }) => `${path}: Error - ${message}`,
      }),
    ).pipe(Effect.map((parts) => parts.join("\n---\n"))),
})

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

const readMediaFile = defineTool({
  name: "read_media_file",
  description: "Read a picture, a sound or any other file as base64, with its MIME type.",
  needs: "read",
  returnsBlock: true,
  parameters: Schema.Struct({ path: Path }),
  run: Effect.fnUntraced(function* ({ path }, { files }) {
    const { absolutePath } = yield* files.stat(path)
    const data = Buffer.from(yield* files.readBytes(path)).toString("base64")
    const mimeType = mediaTypes[extname(absolutePath).toLowerCase()] ?? "application/octet-stream"
    if (mimeType.startsWith("image/")) return { type: "image", data, mimeType } as const
    if (mimeType.startsWith("audio/")) return { type: "audio", data, mimeType } as const
    return { type: "resource", resource: { uri: pathToFileURL(absolutePath).href, mimeType, blob: data } } as const
  }, askingOnce),
})

const getFileInfo = defineTool({
  name: "get_file_info",
  description: "The size, time of last change, kind and permissions of a file or directory.",
  needs: "read",
  parameters: Schema.Struct({ path: Path }),
  run: ({ path }, { files }) =>
    Effect.map(files.stat(path), ({ size, modified, kind, mode }) =>
      [
        `size: ${size}`,
        `modified: ${String(new Date(modified))}`,
        `isDirectory: ${kind === "folder"}`,
        `isFile: ${kind === "file"}`,
        `permissions: ${(mode & 0o777).toString(8).padStart(3, "0")}`,
      ].join("\n"),
    ),
})

export const readTools = [
  textTool("read_file", "An older name for read_text_file. Prefer that."),
  textTool("read_text_file", "Read a text file: all of it, its first lines (head) or its last lines (tail)."),
  readMediaFile,
  readMultipleFiles,
  getFileInfo,
]

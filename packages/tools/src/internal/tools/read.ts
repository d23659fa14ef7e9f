import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { BinaryFile, WrongKind } from "../../ToolError.ts"
import { Diagnostics } from "../../ports/Diagnostics.ts"
import { Access, type Readable } from "../access/access.ts"
import { HookRunner } from "../hooks/hooks.ts"
import { readFolder } from "../read/folder.ts"
import { formatOf } from "../read/format.ts"
import type { Part, Reading, ReadResult } from "../read/reading.ts"
import { hashOfSource, openSource } from "../read/source.ts"
import { readText } from "../read/text.ts"
import * as Tool from "../../Tool.ts"
import { versionOf } from "../words.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Conversation } from "../session/conversation.ts"

const readPath = Effect.fnUntraced(function* (path: Readable, part: Part) {
  const { kind: found } = path.info
  if (found === "folder") return yield* readFolder(path, part)
  if (found !== "file") {
    // Any other symlink has been followed.
    const what = found === "symlink" ? "loop of symlinks" : found
    return yield* new WrongKind({ path: path.name, found: what, expected: "regular file or folder" })
  }

  const { media, oversize } = (yield* Workspace).settings
  const wholeOrNothing = oversize === "refuse" && part.offset === undefined && part.limit === undefined
  const source = yield* openSource(path)
  const { kind, type } = yield* formatOf(source)
  if (kind === "text") return yield* readText(source, part, wholeOrNothing)
  if (kind === "notebook") {
    const { readNotebook } = yield* Effect.promise(() => import("../read/notebook.ts"))
    return yield* readNotebook(source, part, { withPictures: media.includes("image"), wholeOrNothing })
  }
  if (kind === "image" && media.includes(kind)) {
    const { readImage } = yield* Effect.promise(() => import("../read/image.ts"))
    return yield* readImage(source)
  }
  if (kind === "pdf" && media.includes(kind)) {
    const { readPdf } = yield* Effect.promise(() => import("../read/pdf.ts"))
    return yield* readPdf(source, part, media.includes("image"))
  }
  const hash = yield* hashOfSource(source)
  return yield* new BinaryFile({ path: path.name, type, size: source.size, version: hash && versionOf(hash) })
})

/** Only the newest version counts: a file that has changed and changed back is not as the model last saw it. */
const isRepeat = Effect.fnUntraced(function* (path: string, hash: string, request: string) {
  const seen = yield* Seen
  const [newest] = yield* seen.versions(path)
  return newest?.hash === hash && (yield* seen.answered(path, hash, request))
})

export const read = Tool.make("read", {
  description:
    "Read a text file as numbered lines (the number and its tab are not part of the file), list a folder, or view an " +
    "image, PDF or notebook. Long files come in pages; the last line says how to continue and gives the file's version.",
  kind: "read",
  parameters: Schema.Struct({
    file_path: Tool.FilePath,
    offset: Tool.optional(Schema.Int, "First line (or entry, or cell), from 1. Negative counts from the end"),
    limit: Tool.optional(Schema.Int.check(Schema.isGreaterThan(0)), "Most lines to show"),
    column: Tool.optional(
      Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)),
      "First character to show of long lines, from 1",
    ),
    pages: Tool.optional(Schema.String, 'PDF pages, such as "3" or "1-5"'),
    force: Tool.optional(Schema.Boolean, "Show the content even if it is unchanged since the last read"),
  }),
  aliases: { path: "file_path" },
  run: Effect.fnUntraced(function* (input) {
    const [workspace, access, seen] = [yield* Workspace, yield* Access, yield* Seen]
    const path = yield* access.open(input.file_path)
    const { details, body, notes, attachments, content, showing }: Reading = yield* readPath(path, input)
    const version = content && versionOf(content.hash)
    const about = { path: path.name, absolutePath: path.real }

    // The same bytes read differently once an encoding has been named for them.
    const encoding = workspace.encodingFor(path.real) ?? ""
    const request = JSON.stringify([showing?.lines, input.column ?? 1, input.pages ?? ""]) + encoding
    const dedupes = workspace.settings.dedupe_reads && !input.force
    if (content !== undefined && dedupes && (yield* isRepeat(path.real, content.hash, request))) {
      const text = `${path.name} is unchanged since you read this part (version ${version}). Pass force to see it again.`
      const repeat: ReadResult = { kind: "unchanged", ...about, version, warnings: [], text }
      return repeat
    }
    if (content !== undefined && details.kind === "text")
      yield* (yield* Diagnostics).noticed?.(path.real) ?? Effect.void

    const { texts, warnings } = yield* (yield* HookRunner).afterRead({ session: (yield* Conversation).id, ...about })
    // Last of all, since a read that is cancelled has shown nothing.
    if (content !== undefined) yield* seen.shown(path.real, content, { ...showing, request })
    const found = path.isLookalike ? [`The file's exact name is ${path.name}.`] : []
    const closing = `[${[...found, ...notes].join(" ")}${version === undefined ? "" : ` version ${version}`}]`
    const parts = [body, closing, ...texts, ...warnings.map((warning) => `Warning: ${warning}`)]
    const text = parts.filter((part) => part !== "").join("\n\n")
    const result: ReadResult = { ...details, ...about, version, warnings, text, attachments }
    return result
  }),
})

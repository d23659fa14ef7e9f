import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { BinaryFile, type ToolError, WrongKind } from "../../ToolError.ts"
import * as Access from "../access.ts"
import type { Readable } from "../access.ts"
import { afterRead } from "../hooks.ts"
import { readFolder } from "../read/folder.ts"
import { formatOf } from "../read/format.ts"
import type { Part, Reading, ReadResult } from "../read/reading.ts"
import { hashOfSource, openSource } from "../read/source.ts"
import { readText } from "../read/text.ts"
import { defineTool, FilePath, optional, type ToolContext } from "../tool.ts"
import { versionOf } from "../words.ts"
import type { Workspace } from "../workspace.ts"

export type { ReadResult }

const readPath = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: Readable,
  part: Part,
): Effect.fn.Return<Reading, ToolError> {
  const { kind: found } = path.info
  if (found === "folder") return yield* readFolder(workspace, path, part)
  if (found !== "file") {
    // Any other symlink has been followed.
    const what = found === "symlink" ? "loop of symlinks" : found
    return yield* new WrongKind({ path: path.name, found: what, expected: "regular file or folder" })
  }

  const { media, oversize } = workspace.settings
  const wholeOrNothing = oversize === "refuse" && part.offset === undefined && part.limit === undefined
  const source = yield* openSource(workspace, path)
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
const isRepeat = Effect.fnUntraced(function* ({ seen }: ToolContext, path: string, hash: string, request: string) {
  const [newest] = yield* seen.versions(path)
  return newest?.hash === hash && (yield* seen.answered(path, hash, request))
})

export const read = defineTool({
  name: "read",
  description:
    "Read a text file as numbered lines (the number and its tab are not part of the file), list a folder, or view an " +
    "image, PDF or notebook. Long files come in pages; the last line says how to continue and gives the file's version.",
  readOnly: true,
  parameters: Schema.Struct({
    file_path: FilePath,
    offset: optional(Schema.Int, "First line (or entry, or cell), from 1. Negative counts from the end"),
    limit: optional(Schema.Int.check(Schema.isGreaterThan(0)), "Most lines to show"),
    column: optional(
      Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)),
      "First character to show of long lines, from 1",
    ),
    pages: optional(Schema.String, 'PDF pages, such as "3" or "1-5"'),
    force: optional(Schema.Boolean, "Show the content even if it is unchanged since the last read"),
  }),
  aliases: { path: "file_path" },
  run: Effect.fnUntraced(function* (input, context): Effect.fn.Return<ReadResult, ToolError> {
    const { workspace, seen, session } = context
    const path = yield* Access.open(context, input.file_path)
    const { details, body, notes, attachments, content, showing } = yield* readPath(workspace, path, input)
    const version = content && versionOf(content.hash)
    const about = { path: path.name, absolutePath: path.real }

    // The same bytes read differently once an encoding has been named for them.
    const encoding = workspace.encodingFor(path.real) ?? ""
    const request = JSON.stringify([showing?.lines, input.column ?? 1, input.pages ?? ""]) + encoding
    const dedupes = workspace.settings.dedupe_reads && !input.force
    if (content !== undefined && dedupes && (yield* isRepeat(context, path.real, content.hash, request))) {
      const text = `${path.name} is unchanged since you read this part (version ${version}). Pass force to see it again.`
      return { kind: "unchanged", ...about, version, warnings: [], text }
    }
    if (content !== undefined && details.kind === "text") yield* workspace.diagnostics.noticed(path.real)

    const { texts, warnings } = yield* afterRead(workspace.hooks, { session, ...about })
    // Last of all, since a read that is cancelled has shown nothing.
    if (content !== undefined) yield* seen.shown(path.real, content, { ...showing, request })
    const found = path.isLookalike ? [`The file's exact name is ${path.name}.`] : []
    const closing = `[${[...found, ...notes].join(" ")}${version === undefined ? "" : ` version ${version}`}]`
    const parts = [body, closing, ...texts, ...warnings.map((warning) => `Warning: ${warning}`)]
    const text = parts.filter((part) => part !== "").join("\n\n")
    return { ...details, ...about, version, warnings, text, attachments }
  }),
})

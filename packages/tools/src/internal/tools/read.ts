import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { BinaryFile, WrongKind } from "../../ToolError.ts"
import { Diagnostics } from "../../ports/Diagnostics.ts"
import { Access, type Readable } from "../access/access.ts"
import { hookAliases } from "../hooks/aliases.ts"
import { HookRunner } from "../hooks/hooks.ts"
import { answerLimit, shortenAll, withLessRoom } from "../read/answer.ts"
import { readFolder } from "../read/folder.ts"
import { formatOf } from "../read/format.ts"
import type { Limits, Part, Reading, ReadResult } from "../read/reading.ts"
import { hashOfSource, openSource } from "../read/source.ts"
import { readText } from "../read/text.ts"
import * as Tool from "../../Tool.ts"
import { versionOf } from "../words.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Conversation } from "../session/conversation.ts"

const MOST_TRIES = 6

const readPath = Effect.fnUntraced(function* (path: Readable, part: Part, limits: Limits) {
  const { kind: found } = path.info
  if (found === "folder" && part.outline && !part.symbol) {
    const { readFolderOutline } = yield* Effect.promise(() => import("../code/folderOutline.ts"))
    return yield* readFolderOutline(path, part, limits)
  }
  if (found === "folder" && part.symbol) return yield* new WrongKind({ path: path.name, found, expected: "file" })
  if (found === "folder") return yield* readFolder(path, part, limits)
  if (found !== "file") {
    // Any other symlink has been followed.
    const what = found === "symlink" ? "loop of symlinks" : found
    return yield* new WrongKind({ path: path.name, found: what, expected: "regular file or folder" })
  }

  const { media, oversize } = (yield* Workspace).settings
  const wholeOrNothing = oversize === "refuse" && part.offset === undefined && part.limit === undefined
  const source = yield* openSource(path, limits)
  const { kind, type } = yield* formatOf(source)
  if (kind === "text" && (part.outline || part.symbol)) {
    const { readCode } = yield* Effect.promise(() => import("../code/readCode.ts"))
    return yield* readCode(source, part)
  }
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

const textOf = ({ body, notes, content }: Reading, path: Readable, remarks: string) => {
  const found = path.isLookalike ? [`The file's exact name is ${path.name}.`] : []
  const closing = `[${[...found, ...notes].join(" ")}${content ? ` version ${versionOf(content.hash)}` : ""}]`
  return [body, closing, remarks].filter((part) => part !== "").join("\n\n")
}

/** Takes a shorter page until the whole answer fits. If none does, the answer will be cut, so none of it is seen. */
const fitting = Effect.fnUntraced(function* (first: Reading, path: Readable, part: Part, remarks: string) {
  const { limits } = (yield* Workspace).settings
  const excessOf = (reading: Reading) => textOf(reading, path, remarks).length - answerLimit(limits)
  let reading = first
  for (let less = limits, tries = 0; excessOf(reading) > 0; tries++) {
    if (tries === MOST_TRIES)
      return { ...reading, showing: { lines: { first: 0, last: 0, total: reading.showing?.lines?.total ?? 1 } } }
    less = withLessRoom(less, reading.body, excessOf(reading))
    reading = yield* readPath(path, part, less)
  }
  return reading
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
    limit: Tool.optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)), "Most lines to show"),
    column: Tool.optional(
      Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)),
      "First character to show of long lines, from 1",
    ),
    outline: Tool.optional(Schema.Boolean, "List only the definitions of a file or folder"),
    symbol: Tool.optional(Schema.String, "Show only this definition, such as Cart.total"),
    pages: Tool.optional(Schema.String, 'PDF pages, such as "3" or "1-5"'),
    force: Tool.optional(Schema.Boolean, "Show the content even if it is unchanged since the last read"),
  }),
  aliases: { path: "file_path" },
  run: Effect.fnUntraced(function* (input) {
    const [workspace, access, seen] = [yield* Workspace, yield* Access, yield* Seen]
    const path = yield* access.open(input.file_path)
    const { limits, dedupe_reads } = workspace.settings
    const first: Reading = yield* readPath(path, input, limits)
    const about = { path: path.name, absolutePath: path.real }

    // The same bytes read differently once an encoding has been named for them.
    const encoding = workspace.encodingFor(path.real) ?? ""
    const requestOf = ({ showing }: Reading) =>
      JSON.stringify([showing?.lines, input.column ?? 1, input.pages ?? ""]) + encoding
    const hash = first.content?.hash
    if (hash !== undefined && dedupe_reads && !input.force && (yield* isRepeat(path.real, hash, requestOf(first)))) {
      const version = versionOf(hash)
      const text = `${path.name} is unchanged since you read this part (version ${version}). Pass force to see it again.`
      const repeat: ReadResult = { kind: "unchanged", ...about, version, warnings: [], text }
      return repeat
    }
    if (hash !== undefined && first.details.kind === "text")
      yield* (yield* Diagnostics).noticed?.(path.real) ?? Effect.void

    const aliases = hookAliases(workspace, path.real, [path.given, path.entry])
    const { texts, warnings } = yield* (yield* HookRunner).afterRead({
      session: (yield* Conversation).id,
      ...about,
      aliases,
    })
    const said = [...texts, ...warnings.map((warning) => `Warning: ${warning}`)]
    // Hooks may take up to half of the answer from the page.
    const room = answerLimit(limits)
    const remarks = shortenAll(said, "\n\n", Math.max(room / 2, room - textOf(first, path, "").length - 2))
    const reading: Reading = yield* fitting(first, path, input, remarks)
    const { details, attachments, content, showing } = reading
    // Last of all, since a read that is cancelled has shown nothing.
    if (content !== undefined) yield* seen.shown(path.real, content, { ...showing, request: requestOf(reading) })
    const version = content && versionOf(content.hash)
    const text = textOf(reading, path, remarks)
    const result: ReadResult = { ...details, ...about, version, warnings, text, attachments }
    return result
  }),
})

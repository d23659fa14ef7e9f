import * as FileState from "@emend/fs-service/FileState"
import { lookalike, type WorkspacePath } from "@emend/fs-service/WorkspacePath"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Base64 from "effect/encoding/Base64"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { BinaryFile, InvalidInput } from "../../ToolError.ts"
import { visible } from "../access.ts"
import { encodable, putSplices, putWhole } from "../change/content.ts"
import { textOf } from "../change/describe.ts"
import { change } from "../change/pipeline.ts"
import { contentAt, locate, type Planner } from "../change/planner.ts"
import { checkWritable, type Slot, textAt, textIn } from "../change/slot.ts"
import { mayReplace } from "../change/requireRead.ts"
import { defineTool, FilePath, optional, required, Version } from "../tool.ts"

type Content = string | Uint8Array

/** Enough of a file to tell its encoding and its line ending. */
const HEAD_BYTES = 8192

const appendInPlace = Effect.fnUntraced(function* (planner: Planner, { real, info }: WorkspacePath, content: Content) {
  const { fs, display, encodingFor } = planner.context.workspace
  const name = display(real)
  yield* checkWritable(name, info?.mode)
  if (content.length === 0) return
  if (typeof content !== "string") {
    const appended = textOf(content, encodingFor(real))
    planner.given.push({ change: { kind: "append", path: real, bytes: content }, appended })
    return
  }
  const head = Buffer.concat(yield* Stream.runCollect(fs.stream(real, { end: HEAD_BYTES })))
  if (looksBinary(head, encodingFor(real))) return yield* new BinaryFile({ path: name, size: info?.size ?? 0 })
  const bytes = yield* encodable(name, TextFile.encodeAddition(head, content, encodingFor(real)))
  planner.given.push({ change: { kind: "append", path: real, bytes }, appended: TextFile.toLf(content) })
})

/** An editor's buffer can only be written whole. */
const appendToBuffer = Effect.fnUntraced(function* (slot: Slot, text: string) {
  const end = (yield* textAt(slot)).text.length
  yield* putSplices(slot, [{ start: end, end, text: TextFile.toLf(text) }])
})

const putBytes = Effect.fnUntraced(function* (slot: Slot, bytes: Uint8Array) {
  const mode = slot.before.kind === "file" ? slot.before.mode : undefined
  yield* checkWritable(slot.name, mode)
  slot.now = FileState.file(bytes, mode)
  slot.written = true
})

/**
 * A name that differs only in Unicode form is the same name, and a model cannot even type the other. Any other
 * look-alike, which `read` would have taken for it, may be about to be replaced by this very file, so it is only named.
 */
const target = Effect.fnUntraced(function* (planner: Planner, input: string) {
  const { context } = planner
  const path = yield* locate(planner, input)
  const meant = path.info ? undefined : yield* lookalike(context.workspace.fs, path, (name) => visible(context, name))
  if (meant === undefined) return { path }
  if (meant.normalize() === path.given.normalize()) return { path: yield* locate(planner, input, { lookalike: true }) }
  return { path, twin: context.workspace.display(meant) }
})

export const write = defineTool({
  name: "write",
  description:
    "Create a file, or replace one that you have read in full; to change part of a file, use edit. " +
    "Send the complete content. Missing folders are created, and the file's encoding and line endings are kept.",
  readOnly: false,
  parameters: Schema.Struct({
    file_path: FilePath,
    content: required(Schema.String, "The whole content, or what to append"),
    encoding: optional(Schema.Literals(["utf-8", "base64"]), "base64 for binary content"),
    append: optional(Schema.Boolean, "Add to the end instead; needs no read"),
    version: optional(Version, "The version from read, to replace a file that you have not read in full"),
  }),
  run: Effect.fnUntraced(function* ({ file_path, append, version, ...input }, context) {
    const decoded = input.encoding === "base64" ? Base64.decode(input.content.replace(/\s/g, "")) : undefined
    if (decoded !== undefined && Result.isFailure(decoded)) {
      const problem = "content is not base64. Encode it again, or leave out `encoding` for text."
      return yield* new InvalidInput({ tool: context.tool, problem })
    }
    const content: Content = decoded?.success ?? input.content

    return yield* change(
      context,
      Effect.fnUntraced(function* (planner) {
        const { path, twin } = yield* target(planner, file_path)
        if (/[\\/]$/.test(file_path)) {
          const problem = `${file_path} ends in a slash, so it names a folder. Give the path of a file in it.`
          return yield* new InvalidInput({ tool: context.tool, problem })
        }
        const appending = append === true && path.info?.kind === "file"
        if (version !== undefined || !appending) yield* mayReplace(yield* contentAt(planner, path), version, context)
        if (appending && (context.workspace.fs.capabilities.bytes || typeof content !== "string")) {
          return yield* appendInPlace(planner, path, content)
        }
        const slot = yield* contentAt(planner, path)
        if (typeof content !== "string") return yield* putBytes(slot, content)
        const old = appending ? undefined : textIn(slot)
        yield* appending ? appendToBuffer(slot, content) : putWhole(planner, slot, content)
        const onlyEndings = old !== undefined && old.raw !== content && old.text === TextFile.toLf(content)
        return {
          summary: twin && `${twin} is another file, though its name looks the same. If you meant it, rewind this.`,
          idle: onlyEndings
            ? "the text is the same, and the file keeps its own line endings. To convert them, write it as base64."
            : undefined,
        }
      }),
    )
  }),
})

import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { lookalike, type WorkspacePath } from "@emend/fs-service/WorkspacePath"
import * as Syntax from "@emend/syntax/Check"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Base64 from "effect/encoding/Base64"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { BinaryFile } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "../planner/attempt.ts"
import { encodable, putBytes, putSplices, putWhole } from "../planner/content.ts"
import { textOf } from "../changes/describe.ts"
import { checkStaysText } from "../changes/newText.ts"
import { Changes } from "../../Changes.ts"
import { contentAt, locate } from "../planner/files.ts"
import { checkWritable, type Slot, textAt, textIn } from "../planner/slot.ts"
import { mayReplace } from "../planner/requireRead.ts"
import { invalidInput } from "../session/currentTool.ts"
import * as Tool from "../../Tool.ts"

type Content = string | Uint8Array

/** Enough of a file to tell its encoding and its line ending. */
const HEAD_BYTES = 8192

const upToLineFeed = Effect.fnUntraced(function* (path: string) {
  const chunks = Stream.takeUntil((yield* FileSystemService).stream(path), (chunk) => chunk.includes(0x0a))
  return Buffer.concat(yield* Stream.runCollect(chunks))
})

const appendInPlace = Effect.fnUntraced(function* ({ real, info }: WorkspacePath, content: Content) {
  const [fs, { display, encodingFor }, { given }] = [yield* FileSystemService, yield* Workspace, yield* Attempt]
  const name = display(real)
  yield* checkWritable(name, info?.mode)
  if (content.length === 0) return
  const appendedTo = Syntax.supports(real, info?.size) ? textOf(yield* fs.readFile(real), encodingFor(real)) : undefined
  if (typeof content !== "string") {
    const appended = textOf(content, encodingFor(real))
    given.push({ change: { kind: "append", path: real, bytes: content }, appended, appendedTo })
    return
  }
  const head = Buffer.concat(yield* Stream.runCollect(fs.stream(real, { end: HEAD_BYTES })))
  if (looksBinary(head, encodingFor(real))) return yield* new BinaryFile({ path: name, size: info?.size ?? 0 })
  // Only a file that has no line feed at all ends its lines in CR.
  const sample = head.includes("\r") && !head.includes("\n") ? yield* upToLineFeed(real) : head
  const bytes = yield* encodable(name, TextFile.encodeAddition(sample, content, encodingFor(real)))
  yield* checkStaysText(real, Buffer.concat([head, bytes.subarray(0, HEAD_BYTES)]))
  given.push({ change: { kind: "append", path: real, bytes }, appended: TextFile.toLf(content), appendedTo })
})

/** An editor's buffer can only be written whole. */
const appendToBuffer = Effect.fnUntraced(function* (slot: Slot, text: string) {
  const end = (yield* textAt(slot)).text.length
  yield* putSplices(slot, [{ start: end, end, text: TextFile.toLf(text) }])
})

/**
 * A name that differs only in Unicode form is the same name, and a model cannot even type the other. Any other
 * look-alike, which `read` would have taken for it, may be about to be replaced by this very file, so it is only named.
 */
const target = Effect.fnUntraced(function* (input: string) {
  const [fs, { display }, { visible }] = [yield* FileSystemService, yield* Workspace, yield* Access]
  const path = yield* locate(input)
  const meant = path.info ? undefined : yield* lookalike(fs, path, (name) => visible(name))
  if (meant === undefined) return { path }
  if (meant.normalize() === path.given.normalize()) return { path: yield* locate(input, { lookalike: true }) }
  return { path, twin: display(meant) }
})

export const write = Tool.make("write", {
  description:
    "Create a file, or replace one that you have read in full; to change part of a file, use edit. " +
    "Send the complete content. Missing folders are created, and the file's encoding and line endings are kept.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({
    file_path: Tool.FilePath,
    content: Tool.required(Schema.String, "The whole content, or what to append"),
    encoding: Tool.optional(Schema.Literals(["utf-8", "base64"]), "base64 for binary content"),
    append: Tool.optional(Schema.Boolean, "Add to the end instead; needs no read"),
    version: Tool.optional(Tool.Version, "The version from read, to replace a file that you have not read in full"),
  }),
  run: Effect.fnUntraced(function* ({ file_path, append, version, ...input }) {
    const decoded = input.encoding === "base64" ? Base64.decode(input.content.replace(/\s/g, "")) : undefined
    if (decoded !== undefined && Result.isFailure(decoded)) {
      const problem = "content is not base64. Encode it again, or leave out `encoding` for text."
      return yield* invalidInput(problem)
    }
    const content: Content = decoded?.success ?? input.content

    return yield* Changes.apply(
      Effect.gen(function* () {
        const { path, twin } = yield* target(file_path)
        if (/[\\/][\r\n]*$/.test(file_path)) {
          const problem = `${file_path} ends in a slash, so it names a folder. Give the path of a file in it.`
          return yield* invalidInput(problem)
        }
        const appending = append === true && path.info?.kind === "file"
        if (version !== undefined || !appending) yield* mayReplace(yield* contentAt(path), version)
        if (appending && ((yield* FileSystemService).capabilities.bytes || typeof content !== "string")) {
          return yield* appendInPlace(path, content)
        }
        const slot = yield* contentAt(path)
        if (typeof content !== "string") return yield* putBytes(slot, content)
        const old = appending ? undefined : textIn(slot)
        yield* appending ? appendToBuffer(slot, content) : putWhole(slot, content)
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

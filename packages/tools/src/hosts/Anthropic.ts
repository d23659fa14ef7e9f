/** A handler for the text editor tool that is built into Anthropic's Messages API. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { join } from "node:path"
import { makeQueue } from "../internal/hosts/queue.ts"
import { messageOf, requireOffered } from "../internal/hosts/refusal.ts"
import { decodeInput } from "../internal/session/input.ts"
import type { Attachment, ChangeResult, Result } from "../Result.ts"
import type { ReadResult } from "../Session.ts"
import { InvalidInput } from "../ToolError.ts"
import type { RunOptions, Toolset } from "./Promise.ts"

/** The entry for the request's `tools`. */
export const textEditorTool = { type: "text_editor_20250728", name: "str_replace_based_edit_tool" } as const

/** The block to send back. */
export interface ToolResult {
  readonly type: "tool_result"
  readonly tool_use_id: string
  readonly is_error: boolean
  readonly content: Array<
    | { readonly type: "text"; readonly text: string }
    | Media<"image", (typeof imageTypes)[number]>
    | Media<"document", "application/pdf">
  >
}

interface Media<Type, MediaType> {
  readonly type: Type
  readonly source: { readonly type: "base64"; readonly media_type: MediaType; readonly data: string }
}

const imageTypes = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const

const parameters = Schema.Struct({
  command: Schema.Literals(["view", "create", "str_replace", "insert", "undo_edit"]),
  path: Schema.String,
  view_range: Schema.optionalKey(Schema.Array(Schema.Int).check(Schema.isBetweenLength(2, 2))),
  file_text: Schema.optionalKey(Schema.String),
  old_str: Schema.optionalKey(Schema.String),
  new_str: Schema.optionalKey(Schema.String),
  insert_line: Schema.optionalKey(Schema.Natural),
  insert_text: Schema.optionalKey(Schema.String),
  // These are not Anthropic's, but emend's answers advise them, so a model must be able to follow that advice.
  offset: Schema.optionalKey(Schema.Int),
  limit: Schema.optionalKey(Schema.Int),
  column: Schema.optionalKey(Schema.Int),
  pages: Schema.optionalKey(Schema.String),
  version: Schema.optionalKey(Schema.String),
  replace_all: Schema.optionalKey(Schema.Boolean),
})
type Input = typeof parameters.Type

/** The tools of which one must be on offer for a command to run. */
const toolsFor = {
  view: ["read"],
  create: ["write"],
  str_replace: ["edit", "multi_edit"],
  insert: ["edit_lines", "edit", "multi_edit"],
  undo_edit: ["rewind"],
}

const invalid = (problem: string) => new InvalidInput({ tool: textEditorTool.name, problem })

const needed = <Value>(value: Value | undefined, name: string, { command }: Input): Value => {
  if (value !== undefined) return value
  throw invalid(`${command} needs ${name}.`)
}

const linesOf = ({ view_range, offset, limit }: Input) => {
  if (view_range === undefined) return { offset, limit }
  const [first = 1, last = -1] = view_range
  const start = Math.max(first, 1)
  if (last === -1) return { offset: start }
  if (last < start) throw invalid("view_range ends before it starts. Give the first line, then the last or -1.")
  return { offset: start, limit: last - start + 1 }
}

const FOLDER_ENTRIES = 500
const FOLDER_CHARACTERS = 32_000

type Folder = Extract<ReadResult, { readonly kind: "folder" }>
type Entry = Folder["entries"][number]

const isShown = ({ name }: Entry) => !name.startsWith(".")
const labelOf = ({ name, kind }: Entry) => (kind === "folder" ? `${name}/` : name)

/** The model expects a folder two levels deep, without hidden entries. */
const twoLevels = async ({ files }: Toolset, folder: Folder, options: RunOptions): Promise<Result> => {
  const lines: Array<string> = []
  for (const entry of folder.entries.filter(isShown)) {
    lines.push(labelOf(entry))
    if (entry.kind !== "folder" || entry.name === "node_modules") continue
    try {
      const inner = await files.list(join(folder.absolutePath, entry.name), options)
      for (const each of inner.filter(isShown)) lines.push(labelOf(entry) + labelOf(each))
    } catch (thrown) {
      lines.push(`[${messageOf(thrown)}]`)
    }
  }
  let room = FOLDER_CHARACTERS
  const fitting = lines.filter((line, index) => index < FOLDER_ENTRIES && (room -= line.length + 1) >= 0)
  const rest = lines.splice(fitting.length).length
  if (rest > 0) lines.push(`And ${rest} more. View a folder further down.`)
  return { text: lines.join("\n") || `${folder.path} is empty.` }
}

const blockOf = ({ mimeType, base64: data }: Attachment): ToolResult["content"] => {
  if (mimeType === "application/pdf")
    return [{ type: "document", source: { type: "base64", media_type: mimeType, data } }]
  const media_type = imageTypes.find((type) => type === mimeType)
  return media_type ? [{ type: "image", source: { type: "base64", media_type, data } }] : []
}

const contentOf = ({ text, attachments = [] }: Result): ToolResult["content"] => [
  { type: "text", text },
  ...attachments.flatMap(blockOf),
]

/**
 * Makes the function that carries out each `tool_use` block. Keep it for the whole conversation: it remembers which
 * version of a file the model's line numbers come from, and blocks take effect in the order that it is given them. To
 * bound a view, set `limits.read_bytes`.
 */
export const textEditor = (toolset: Toolset) => {
  const versions = new Map<string, string | undefined>()
  const queue = makeQueue()

  const view = async (input: Input, options: RunOptions) => {
    const { path: file_path, column, pages } = input
    const result = await toolset.read({ file_path, ...linesOf(input), column, pages }, options)
    versions.set(result.absolutePath, result.version)
    // Outside the workspace, each further folder would be one more question to a person.
    const isInside = toolset.roots.some((root) => isWithin(root, result.absolutePath))
    // A folder with a next page is too wide for two levels, and that answer says how to go on.
    return result.kind === "folder" && isInside && result.nextOffset === undefined
      ? twoLevels(toolset, result, options)
      : result
  }

  const insert = async (input: Input, options: RunOptions) => {
    const after = needed(input.insert_line, "insert_line", input)
    const text = needed(input.insert_text ?? input.new_str, "insert_text", input)
    const { absolutePath } = await toolset.files.stat(input.path, options)
    const version = versions.get(absolutePath) ?? (await toolset.files.readText(input.path, options)).version
    const edits = [{ start: after + 1, end: after, text }]
    return toolset.editLines({ file_path: input.path, version, edits }, options).catch((thrown: unknown) => {
      if (!(thrown instanceof InvalidInput)) throw thrown
      throw invalid(`insert_line ${after} is past the end of the file. View it for its last line.`)
    })
  }

  const change = (input: Input, options: RunOptions): Promise<ChangeResult> => {
    const { command, path: file_path, version, replace_all } = input
    if (command === "insert") return insert(input, options)
    if (command === "undo_edit") return toolset.rewind({ paths: [file_path] }, options)
    if (command === "create")
      return toolset.write({ file_path, content: needed(input.file_text, "file_text", input), version }, options)
    const old_string = needed(input.old_str, "old_str", input)
    return toolset.edit({ file_path, old_string, new_string: input.new_str ?? "", replace_all }, options)
  }

  const carryOut = async (input: Input, options: RunOptions): Promise<Result> => {
    if (input.command === "view") return view(input, options)
    const result = await change(input, options)
    if (!result.dryRun) for (const { absolutePath, version } of result.files) versions.set(absolutePath, version)
    return result
  }

  return async (use: { readonly id: string; readonly input: unknown }, options?: RunOptions): Promise<ToolResult> => {
    const answer = { type: "tool_result", tool_use_id: use.id } as const
    try {
      const input = Effect.runSync(decodeInput({ name: textEditorTool.name, parameters }, use.input))
      requireOffered(toolset, input.command, toolsFor[input.command])
      const result = await queue.promise(input.command === "view", () =>
        carryOut(input, { callId: use.id, ...options }),
      )
      return { ...answer, is_error: false, content: contentOf(result) }
    } catch (thrown) {
      return { ...answer, is_error: true, content: contentOf({ text: messageOf(thrown) }) }
    }
  }
}

/** A handler for the text editor tool that is built into Anthropic's Messages API. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { messageOf } from "../internal/hosts/refusal.ts"
import { decodeInput } from "../internal/input.ts"
import type { ChangeResult, Result } from "../Result.ts"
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
    | {
        readonly type: "image"
        readonly source: { readonly type: "base64"; readonly media_type: ImageType; readonly data: string }
      }
  >
}

const imageTypes = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const
type ImageType = (typeof imageTypes)[number]

const parameters = Schema.Struct({
  command: Schema.Literals(["view", "create", "str_replace", "insert", "undo_edit"]),
  path: Schema.String,
  view_range: Schema.optionalKey(Schema.Tuple([Schema.Int, Schema.Int])),
  file_text: Schema.optionalKey(Schema.String),
  old_str: Schema.optionalKey(Schema.String),
  new_str: Schema.optionalKey(Schema.String),
  insert_line: Schema.optionalKey(Schema.Natural),
  insert_text: Schema.optionalKey(Schema.String),
})
type Input = typeof parameters.Type

const needed = <Value>(value: Value | undefined, name: string, { command }: Input): Value => {
  if (value !== undefined) return value
  throw new InvalidInput({ tool: textEditorTool.name, problem: `${command} needs ${name}.` })
}

const FOLDER_ENTRIES = 500

/** The model expects a folder two levels deep, without hidden entries. */
const viewFolder = async ({ files }: Toolset, path: string, options: RunOptions): Promise<Result> => {
  const entriesOf = async (folder: string) => (await files.list(folder, options)).filter(({ name }) => name[0] !== ".")
  const lines: Array<string> = []
  for (const { name, kind } of await entriesOf(path)) {
    const inner = kind === "folder" && name !== "node_modules" ? await entriesOf(`${path}/${name}`) : []
    lines.push(kind === "folder" ? `${name}/` : name)
    for (const entry of inner) lines.push(`${name}/${entry.name}${entry.kind === "folder" ? "/" : ""}`)
  }
  const rest = lines.splice(FOLDER_ENTRIES).length
  if (rest > 0) lines.push(`And ${rest} more. View a folder further down.`)
  return { text: lines.join("\n") || `${path} is empty.` }
}

const contentOf = ({ text, attachments = [] }: Result): ToolResult["content"] => [
  { type: "text", text },
  ...attachments.flatMap(({ mimeType, base64: data }) => {
    const media_type = imageTypes.find((type) => type === mimeType)
    return media_type ? [{ type: "image", source: { type: "base64", media_type, data } } as const] : []
  }),
]

/**
 * Makes the function that carries out each `tool_use` block. Keep it for the whole conversation: it remembers which
 * version of a file the model's line numbers come from. To bound a view, set `limits.read_bytes`.
 */
export const textEditor = (toolset: Toolset) => {
  const versions = new Map<string, string | undefined>()

  const view = async ({ path, view_range }: Input, options: RunOptions) => {
    const { kind, absolutePath } = await toolset.files.stat(path, options)
    if (kind === "folder") return viewFolder(toolset, path, options)
    const [offset, last = -1] = view_range ?? []
    const limit = offset === undefined || last === -1 ? undefined : last - offset + 1
    const result = await toolset.read({ file_path: path, offset, limit }, options)
    versions.set(absolutePath, "version" in result ? result.version : undefined)
    return result
  }

  const insert = async (input: Input, options: RunOptions) => {
    const after = needed(input.insert_line, "insert_line", input)
    const text = needed(input.insert_text ?? input.new_str, "insert_text", input)
    const { absolutePath } = await toolset.files.stat(input.path, options)
    const version = versions.get(absolutePath) ?? (await toolset.files.readText(input.path, options)).version
    return toolset.editLines(
      { file_path: input.path, version, edits: [{ start: after + 1, end: after, text }] },
      options,
    )
  }

  const change = (input: Input, options: RunOptions): Promise<ChangeResult> => {
    const { command, path: file_path } = input
    if (command === "insert") return insert(input, options)
    if (command === "undo_edit") return toolset.rewind({ paths: [file_path] }, options)
    if (command === "create")
      return toolset.write({ file_path, content: needed(input.file_text, "file_text", input) }, options)
    const old_string = needed(input.old_str, "old_str", input)
    return toolset.edit({ file_path, old_string, new_string: input.new_str ?? "" }, options)
  }

  const carryOut = async (given: unknown, options: RunOptions): Promise<Result> => {
    const input = await Effect.runPromise(decodeInput({ name: textEditorTool.name, parameters }, given))
    if (input.command === "view") return view(input, options)
    const result = await change(input, options)
    if (!result.dryRun) for (const { absolutePath, version } of result.files) versions.set(absolutePath, version)
    return result
  }

  return async (use: { readonly id: string; readonly input: unknown }, options?: RunOptions): Promise<ToolResult> => {
    const answer = { type: "tool_result", tool_use_id: use.id } as const
    try {
      return {
        ...answer,
        is_error: false,
        content: contentOf(await carryOut(use.input, { callId: use.id, ...options })),
      }
    } catch (thrown) {
      return { ...answer, is_error: true, content: contentOf({ text: messageOf(thrown) }) }
    }
  }
}

import { type Attachment, type ChangeResult, type Result, withoutLargeContent } from "@emend/tools/Result"
import type { Toolset } from "@emend/tools/Session"
import type { ToolError } from "@emend/tools/ToolError"
import { type Definition, toMcp } from "@emend/tools/Tools"
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"

/** A set of tools as MCP shows and runs them. */
export interface Catalog {
  /** What to show, given the tools that the workspace offers. */
  list(offered: ReadonlyArray<Definition>): Array<Tool>
  call(toolset: Toolset, name: string, input: unknown): Effect.Effect<CallToolResult, ToolError>
}

/** MCP has no block for a document, and some clients would paste a resource into the prompt as base64. */
const toBlocks = ({ kind, mimeType, base64 }: Attachment): Array<ContentBlock> =>
  kind === "image" ? [{ type: "image", mimeType, data: base64 }] : []

const contentOf = ({ text, attachments = [] }: Result): Array<ContentBlock> => [
  { type: "text", text },
  ...attachments.flatMap(toBlocks),
]

/** emend's own tools. They give no `structuredContent`, since many clients would show the model only that. */
export const native: Catalog = {
  list: (offered) => offered.map(toMcp),
  call: (toolset, name, input) => Effect.map(toolset.call(name, input), (result) => ({ content: contentOf(result) })),
}

const isChange = (result: Result): result is ChangeResult => "dryRun" in result

/** Pictures are among the blocks already. */
const typed = (result: Result) => ({
  ...(isChange(result) ? withoutLargeContent(result) : result),
  attachments: result.attachments?.filter(({ kind }) => kind !== "image"),
})

/** The same tools for a program, which also gets each typed result, or a refusal's tag. */
export const structured: Catalog = {
  ...native,
  call: (toolset, name, input) =>
    toolset.call(name, input).pipe(
      Effect.map((result): CallToolResult => ({ content: contentOf(result), structuredContent: typed(result) })),
      Effect.catchIf(
        (error) => error._tag !== "UnknownTool",
        ({ _tag, message }) =>
          Effect.succeed({
            isError: true,
            content: contentOf({ text: message }),
            structuredContent: { _tag, message },
          }),
      ),
    ),
}

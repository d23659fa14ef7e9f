import type { Result } from "@emend/tools/Result"
import type * as Tool from "@emend/tools/Tool"
import type { ContentBlock } from "@modelcontextprotocol/server"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"

/** The reference server's answers are whole, so they travel beside `text`, which emend would bound. */
export interface Answer extends Result {
  /** Text, or for a media file its one block. */
  readonly content: string | ContentBlock
}

export const answer = (content: Answer["content"]): Answer => ({ text: "", content })

export interface CompatTool {
  readonly tool: Tool.Tool<unknown, Answer>
  /** emend's own tool that must be on offer for this one to be, so that `tools` and `read_only` still hold. */
  readonly standsFor?: string
  /** For a tool that changes files. */
  readonly hints?: { readonly idempotentHint: boolean; readonly destructiveHint: boolean }
  readonly returnsBlock?: boolean
}

/** As in the reference server, an empty one names the first directory. */
export const Path = Schema.String.pipe(
  Schema.decode({ decode: SchemaGetter.transform((path) => path || "."), encode: SchemaGetter.passthrough() }),
).annotateKey({ description: "Absolute, or relative to the first allowed directory" })

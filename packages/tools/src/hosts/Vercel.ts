/** The tools for the Vercel AI SDK. This module needs the `ai` package. */
import { jsonSchema, tool, type ToolSet } from "ai"
import { makeQueue } from "../internal/hosts/queue.ts"
import type { Result } from "../Result.ts"
import type { RunOptions, Toolset } from "./Promise.ts"

const forModel = ({ text, attachments = [] }: Result) =>
  attachments.length === 0
    ? { type: "text" as const, value: text }
    : {
        type: "content" as const,
        value: [
          { type: "text" as const, text },
          ...attachments.map(({ kind, base64: data, mimeType: mediaType }) =>
            kind === "image"
              ? { type: "image-data" as const, data, mediaType }
              : { type: "file-data" as const, data, mediaType },
          ),
        ],
      }

/**
 * Pass these as `tools`. The host gets each typed result, and the model its text, or the message of a refusal. The
 * calls of one step take effect in the order that the model gave them.
 */
export const tools = (toolset: Toolset, options: Pick<RunOptions, "messageId" | "dryRun"> = {}): ToolSet => {
  const queue = makeQueue()
  return Object.fromEntries(
    toolset.definitions().map(({ name, description, inputSchema, readOnly }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema<unknown>(inputSchema),
        execute: (input, { abortSignal: signal, toolCallId: callId }) =>
          queue.promise(readOnly, () => toolset.call(name, input, { ...options, signal, callId })),
        toModelOutput: ({ output }) => forModel(output),
      }),
    ]),
  )
}

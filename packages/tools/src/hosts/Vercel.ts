/** The tools for the Vercel AI SDK. This module needs the `ai` package. */
import { jsonSchema, type Tool, tool, toolModelMessageSchema, type ToolSet } from "ai"
import { randomBytes } from "node:crypto"
import { makeQueue } from "../internal/hosts/queue.ts"
import type { Methods } from "../internal/tools/list.ts"
import type { Attachment, Result } from "../Result.ts"
import type { RunOptions, Toolset } from "./Promise.ts"

type SnakeCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : ""

/**
 * emend's own tools under their own names, so that `toolName` narrows a step's results. The input is as the model sent
 * it. At run time there are those that the toolset offers, under the names that it gives them.
 */
export type Tools = {
  readonly [Name in keyof Methods as SnakeCase<Name>]: Tool<unknown, Awaited<ReturnType<Toolset[Name]>>>
}

/** The form that `ai` 7 wants, if the installed version takes it. Only its own schema can give that its type. */
function asFiles(text: string, attachments: ReadonlyArray<Attachment>) {
  const files = attachments.map(({ base64: data, mimeType: mediaType }) => ({
    type: "file",
    mediaType,
    data: { type: "data", data },
  }))
  const output = { type: "content", value: [{ type: "text", text }, ...files] }
  const message = { role: "tool", content: [{ type: "tool-result", toolCallId: "", toolName: "", output }] }
  const [part] = toolModelMessageSchema.safeParse(message).data?.content ?? []
  return part?.type === "tool-result" ? part.output : undefined
}

/** The form of `ai` 6. */
const asData = (text: string, attachments: ReadonlyArray<Attachment>) => ({
  type: "content" as const,
  value: [
    { type: "text" as const, text },
    ...attachments.map(({ kind, base64: data, mimeType: mediaType }) =>
      kind === "image"
        ? { type: "image-data" as const, data, mediaType }
        : { type: "file-data" as const, data, mediaType },
    ),
  ],
})

const forModel = ({ text, attachments = [] }: Result) =>
  attachments.length === 0
    ? { type: "text" as const, value: text }
    : (asFiles(text, attachments) ?? asData(text, attachments))

/**
 * Pass these as `tools`. The host gets each typed result, and the model its text, or the message of a refusal. The
 * calls of one step take effect in the order that the model gave them, and share a checkpoint.
 */
export function tools(toolset: Toolset, options?: Pick<RunOptions, "messageId" | "dryRun">): Tools
export function tools(toolset: Toolset, options: Pick<RunOptions, "messageId" | "dryRun"> = {}): ToolSet {
  const queue = makeQueue()
  // The SDK gives all calls of one step the same list of messages.
  const steps = new WeakMap<object, string>()
  const messageIdOf = (messages: object) => {
    const id = options.messageId ?? steps.get(messages) ?? randomBytes(4).toString("hex")
    steps.set(messages, id)
    return id
  }
  return Object.fromEntries(
    toolset.definitions().map(({ name, description, inputSchema, readOnly }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema<unknown>(inputSchema),
        execute: (input, { abortSignal: signal, toolCallId: callId, messages }) => {
          const call = { ...options, signal, callId, messageId: messageIdOf(messages) }
          return queue.promise(readOnly, () => toolset.call(name, input, call))
        },
        toModelOutput: ({ output }) => forModel(output),
      }),
    ]),
  )
}

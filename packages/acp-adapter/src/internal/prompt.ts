/** The prompts that the reference agent understands: `/TOOL {json}`. */
import type { ContentBlock } from "@agentclientprotocol/sdk"
import { InvalidInput } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"

/** The call that a prompt asks for, or `undefined` if it is not a command. */
export const parsePrompt = Effect.fnUntraced(function* (prompt: ReadonlyArray<ContentBlock>) {
  const text = prompt.flatMap((block) => (block.type === "text" ? block.text : [])).join("")
  const [, tool, json] = /^\/([\w-]+)\s*(.*)$/s.exec(text.trim()) ?? []
  if (tool === undefined) return undefined
  const input = yield* Effect.try({
    try: (): unknown => JSON.parse(json || "{}"),
    catch: (cause) =>
      new InvalidInput({ tool, problem: `it is not JSON (${String(cause)}). Send /${tool} {"key": "value"}.` }),
  })
  return { tool, input }
})

export const usage = (tools: ReadonlyArray<string>): string =>
  `This agent has no model. Send a tool and its input, such as /read {"file_path": "README.md"}. Tools: ${tools.join(", ")}.`

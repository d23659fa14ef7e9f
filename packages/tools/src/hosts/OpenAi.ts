/** A handler for the `apply_patch` tool that is built into OpenAI's Responses API. */
import { parseOperation } from "@emend/text/Patch"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { messageOf, requireOffered } from "../internal/hosts/refusal.ts"
import { decodeInput } from "../internal/session/input.ts"
import { InvalidInput, InvalidPatch } from "../ToolError.ts"
import type { RunOptions, Toolset } from "./Promise.ts"

/** The entry for the request's `tools`. */
export const applyPatchTool = { type: "apply_patch" } as const

/** The item to send back. */
export interface CallOutput {
  readonly type: "apply_patch_call_output"
  readonly call_id: string
  readonly status: "completed" | "failed"
  readonly output: string
}

/** A patch's header is trimmed, and would then name another file. */
const Path = Schema.String.check(
  Schema.isPattern(/^\S(.*\S)?$/, { message: "expected a path on one line, without spaces around it" }),
)

const parameters = Schema.Struct({
  type: Schema.Literals(["create_file", "update_file", "delete_file"]),
  path: Path,
  move_to: Schema.optionalKey(Path),
  diff: Schema.optionalKey(Schema.String),
})

const sectionOf = ({ type, path, move_to, diff = "" }: typeof parameters.Type): string => {
  if (move_to !== undefined && type !== "update_file") {
    throw new InvalidInput({ tool: "apply_patch", problem: "only update_file takes move_to." })
  }
  if (type === "delete_file") return `*** Delete File: ${path}\n`
  const move = move_to === undefined ? "" : `*** Move to: ${move_to}\n`
  if (move !== "" && diff.trim() === "") return `*** Update File: ${path}\n${move}`
  // Parsed alone first, so that the diff cannot go on to name other files.
  const parsed = parseOperation(type === "create_file" ? "create" : "update", path, diff)
  if (!parsed.ok) throw new InvalidPatch({ line: parsed.error.line, problem: parsed.error.message })
  const body = diff.replace(/(^|\n)\*\*\* End Patch\s*$/, "$1").replace(/(?<=[^\n])$/, "\n")
  return `*** ${type === "create_file" ? "Add" : "Update"} File: ${path}\n${move}${body}`
}

/** Carries out one `apply_patch_call`. Give the calls of one response the same `messageId`, to undo them together. */
export const handleApplyPatch = async (
  toolset: Toolset,
  { call_id, operation }: { readonly call_id: string; readonly operation: unknown },
  options?: RunOptions,
): Promise<CallOutput> => {
  const answer = { type: "apply_patch_call_output", call_id } as const
  try {
    requireOffered(toolset, "apply_patch", ["apply_patch"])
    const section = sectionOf(await Effect.runPromise(decodeInput({ name: "apply_patch", parameters }, operation)))
    const patch = `*** Begin Patch\n${section}*** End Patch\n`
    const { text } = await toolset.applyPatch({ patch }, { callId: call_id, ...options })
    return { ...answer, status: "completed", output: text }
  } catch (thrown) {
    return { ...answer, status: "failed", output: messageOf(thrown) }
  }
}

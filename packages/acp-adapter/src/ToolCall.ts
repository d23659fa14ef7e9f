/** Runs a tool, and keeps the editor's display of the call up to date. */
import type { ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk"
import { Call, type Options } from "@emend/tools/Call"
import type { ChangeResult, Result } from "@emend/tools/Result"
import type { Toolset } from "@emend/tools/Session"
import type { ToolError } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Predicate from "effect/Predicate"
import { randomUUID } from "node:crypto"
import * as Path from "node:path"
import type { Editor } from "./Editor.ts"
import { diffs, locations, pictures, rawInput, textContent } from "./internal/content.ts"
import { explain } from "./internal/explain.ts"
import { tell } from "./internal/updates.ts"

const firstOf = (input: unknown, ...keys: ReadonlyArray<string>) =>
  keys.map((key) => (Predicate.hasProperty(input, key) ? input[key] : undefined)).find(Predicate.isString)

const heading = (tools: Toolset, name: string, input: unknown) => {
  const definition = tools.definitions().find((offered) => offered.name === name)
  const kind: ToolKind = definition?.kind ?? "other"
  const path = firstOf(input, "file_path", "filePath", "notebook_path", "path", "from")
  const subject = (firstOf(input, "pattern") ?? path)?.slice(0, 200)
  return {
    title: subject === undefined ? name : `${name} ${subject}`,
    kind,
    locations: path === undefined || kind === "search" ? [] : [{ path: Path.resolve(tools.root, path) }],
    rawInput: rawInput(input),
  }
}

const isChange = (result: Result): result is ChangeResult => "dryRun" in result

const ending = (exit: Exit.Exit<Result, ToolError>): Omit<ToolCallUpdate, "toolCallId"> => {
  if (Exit.isFailure(exit)) return { status: "failed", content: [textContent(explain(exit.cause))] }
  const result = exit.value
  if (!isChange(result))
    return { status: "completed", content: [textContent(result.text), ...pictures(result.attachments)] }
  const content = [...diffs(result.files), textContent(result.text)]
  return { status: "completed", content, ...locations(result.files) }
}

/**
 * Runs the tool that a model named, and reports it: when it starts, and how it ends, with one diff for each file. The
 * report's id is the `callId` of the surrounding `Call`, if there is one. An interrupted call is reported too, as
 * completed if its change had already been committed.
 */
export const run = Effect.fnUntraced(function* (
  editor: Editor,
  tools: Toolset,
  name: string,
  input: unknown,
): Effect.fn.Return<Result, ToolError> {
  const call = yield* Call
  const toolCallId = call.callId ?? randomUUID()
  // An interrupt hides how the call ended, so what it did to the files is noted as it happens.
  let outcome: Exit.Exit<Result, ToolError> | undefined
  const watching: Options = {
    ...call,
    callId: toolCallId,
    onCommit: (result) => {
      outcome = Exit.succeed(result)
      call.onCommit?.(result)
    },
    onRollbackFailed: (error) => {
      outcome = Exit.fail(error)
      call.onRollbackFailed?.(error)
    },
  }
  return yield* Effect.acquireUseRelease(
    tell(editor, { sessionUpdate: "tool_call", toolCallId, status: "in_progress", ...heading(tools, name, input) }),
    () => Effect.provideService(tools.call(name, input), Call, watching),
    (_, exit) => {
      const report = ending(Exit.isSuccess(exit) ? exit : (outcome ?? exit))
      return tell(editor, { sessionUpdate: "tool_call_update", toolCallId, ...report })
    },
  )
})

/** Binds the tools to a workspace and a session. */
import * as Effect from "effect/Effect"
import { Call } from "../Call.ts"
import type { Result } from "../Result.ts"
import type { Toolset } from "../Session.ts"
import { type ToolError, UnknownTool } from "../ToolError.ts"
import { definitions } from "../Tools.ts"
import { type Grant, makeAccess } from "./access.ts"
import { makeFiles } from "./files.ts"
import { decodeInput } from "./input.ts"
import type { Seen } from "./seen/seen.ts"
import type { Tool, ToolContext } from "./tool.ts"
import { methods, offered } from "./tools/list.ts"
import type { Workspace } from "./workspace.ts"

/** What one session carries from call to call. */
export interface Conversation {
  readonly session: string
  readonly seen: Seen
  readonly grants: Array<Grant>
}

export const contextOf = (workspace: Workspace, { session, seen, grants }: Conversation, tool: string) =>
  Call.use((call) =>
    Effect.succeed<ToolContext>({
      workspace,
      session,
      seen,
      tool,
      call,
      access: makeAccess(workspace, grants, tool, call),
    }),
  )

/** Runs one operation in its context: on the workspace itself, or on a draft of it. */
export type Within = <A>(
  operation: { readonly name: string; readonly readOnly: boolean },
  run: (context: ToolContext) => Effect.Effect<A, ToolError>,
) => Effect.Effect<A, ToolError>

export const makeToolset = ({ root, boundaries, settings }: Workspace, within: Within): Toolset => {
  const run = <Input, Output extends Result>(tool: Tool<Input, Output>, input: unknown) =>
    Effect.suspend(() => decodeInput(tool, input)).pipe(
      Effect.flatMap((decoded) => within(tool, (context) => tool.run(decoded, context))),
      Effect.withSpan(`emend.${tool.name}`, undefined, { captureStackTrace: false }),
    )
  const byName = new Map(offered(settings).map(({ name, tool }) => [name, tool]))

  return {
    ...methods((tool) => (input) => run(tool, input)),
    root,
    roots: boundaries.roots,
    files: makeFiles(within),
    definitions: () => definitions(settings),
    call: (name, input) => {
      const tool = byName.get(name)
      return tool ? run(tool, input) : Effect.fail(new UnknownTool({ tool: name, available: [...byName.keys()] }))
    },
  }
}

/** Binds the tools to a workspace and a session. */
import * as Effect from "effect/Effect"
import * as References from "effect/References"
import { Call } from "../Call.ts"
import type { Result } from "../Result.ts"
import type { Toolset } from "../Session.ts"
import { type ToolError, UnknownTool } from "../ToolError.ts"
import { type Definition, definitions } from "../Tools.ts"
import type { Grant } from "./access.ts"
import { shownError } from "./failure.ts"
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
  /** The same record, as drafts add to it. */
  readonly seenInDrafts: Seen
  readonly grants: Array<Grant>
}

export const contextOf = (workspace: Workspace, { session, seen, seenInDrafts, grants }: Conversation, tool: string) =>
  Call.use((call) =>
    Effect.succeed<ToolContext>({
      workspace,
      session,
      seen: workspace.drafting ? seenInDrafts : seen,
      tool,
      call,
      grants,
    }),
  )

/** Runs one operation in its context: on the workspace itself, or on a draft of it. */
export type Within = <A>(
  operation: { readonly name: string; readonly readOnly: boolean },
  run: (context: ToolContext) => Effect.Effect<A, ToolError>,
) => Effect.Effect<A, ToolError>

/** A model that is shown a tool which can never work here would only waste turns on it. */
const canRun = ({ tool, readOnly }: Definition, { fs: { capabilities }, searchable }: Workspace) => {
  if (tool === "glob" || tool === "grep") return searchable
  return readOnly || (capabilities.write && (capabilities.remove || (tool !== "move" && tool !== "delete")))
}

export const makeToolset = (workspace: Workspace, within: Within): Toolset => {
  const { root, boundaries, settings } = workspace
  let shown: ReadonlyArray<Definition> | undefined
  const run = <Input, Output extends Result>(tool: Tool<Input, Output>, input: unknown) =>
    Effect.withFiber((fiber) => {
      const running = Effect.mapError(
        Effect.flatMapEager(decodeInput(tool, input), (decoded) =>
          within(tool, (context) => tool.run(decoded, context)),
        ),
        (error) => shownError(error, workspace),
      )
      // Even a span that nobody collects costs a good part of what a small read does.
      const traced = fiber.getRef(References.TracerEnabled)
      return traced ? Effect.withSpan(running, `emend.${tool.name}`, { captureStackTrace: false }) : running
    })
  const usable = () => (shown ??= definitions(settings).filter((definition) => canRun(definition, workspace)))
  const byName = new Map(offered(settings).map(({ name, tool }) => [name, tool]))

  return {
    ...methods((tool) => (input) => run(tool, input)),
    root,
    roots: boundaries.roots,
    files: makeFiles(within),
    definitions: usable,
    call: (name, input) => {
      const tool = byName.get(name)
      return tool
        ? run(tool, input)
        : Effect.fail(new UnknownTool({ tool: name, available: usable().map((each) => each.name) }))
    },
  }
}

/** The tools of the reference filesystem server, on emend's pipeline and policy. */
import { UnknownTool } from "@emend/tools/ToolError"
import type { Definition } from "@emend/tools/Tools"
import type { CallToolResult } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import type { Catalog } from "../catalog.ts"
import { changeTools } from "./changes.ts"
import { folderTools } from "./folders.ts"
import { readTools } from "./reads.ts"
import type { CompatTool, Output } from "./tool.ts"
import type { Served } from "../workspaces.ts"

const tools = [...readTools, ...changeTools, ...folderTools]

const available = (offered: ReadonlyArray<Definition>) =>
  tools.filter(({ needs }) => needs === undefined || offered.some(({ tool }) => tool === needs))

/** A session builds its definitions anew each time, which is too slow to do on every call. */
const bySession = new WeakMap<Served, ReadonlyArray<CompatTool>>()

/** Programs written against the reference server may read either field. */
const toResult = (output: Output): CallToolResult =>
  typeof output === "string"
    ? { content: [{ type: "text", text: output }], structuredContent: { content: output } }
    : { content: [output], structuredContent: { content: [output] } }

export const filesystem: Catalog = {
  list: (offered) => available(offered).map((tool) => tool.definition()),
  call: (session, name, input) => {
    const offered = bySession.get(session) ?? available(session.definitions())
    bySession.set(session, offered)
    const tool = offered.find((candidate) => candidate.name === name)
    return tool === undefined
      ? Effect.fail(new UnknownTool({ tool: name, available: offered.map((other) => other.name) }))
      : Effect.map(tool.call(session, input), toResult)
  },
}

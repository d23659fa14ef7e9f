/** The tools of the reference filesystem server, on emend's pipeline and policy. */
import { isReadOnly } from "@emend/tools/Tool"
import { UnknownTool } from "@emend/tools/ToolError"
import { builtIn, type Definition } from "@emend/tools/Tools"
import type { CallToolResult, Tool } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import { type Catalog, native } from "../catalog.ts"
import { compatTools } from "./list.ts"
import type { Answer, CompatTool } from "./tool.ts"

const available = (offered: ReadonlyArray<Definition>) =>
  compatTools.filter(({ standsFor }) => standsFor === undefined || offered.some(({ tool }) => tool === standsFor))

/** A host's own tools are served beside them. */
const extra = (offered: ReadonlyArray<Definition>) =>
  offered.filter(
    ({ tool, name }) =>
      !Object.values(builtIn).some((own) => own.name === tool) && !compatTools.some((each) => each.tool.name === name),
  )

function toMcp({ tool, hints, returnsBlock }: CompatTool): Tool {
  const content = returnsBlock ? { type: "array", items: { type: "object" } } : { type: "string" }
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { properties: {}, ...Schema.toJsonSchemaDocument(tool.parameters).schema, type: "object" },
    outputSchema: { type: "object", properties: { content }, required: ["content"] },
    annotations: { readOnlyHint: isReadOnly(tool), ...hints, openWorldHint: false },
  }
}

/** The reference server drops unknown keys. So does a read here, but a misspelt `dryRun` must not end in a change. */
function withoutUnknownKeys({ tool }: CompatTool, input: unknown): unknown {
  const { ast } = tool.parameters
  if (!isReadOnly(tool) || !Predicate.isObject(input) || !SchemaAST.isObjects(ast)) return input
  return Object.fromEntries(
    Object.entries(input).filter(([key]) => ast.propertySignatures.some(({ name }) => name === key)),
  )
}

/** Programs written against the reference server may read either field. */
const toResult = ({ content }: Answer): CallToolResult =>
  typeof content === "string"
    ? { content: [{ type: "text", text: content }], structuredContent: { content } }
    : { content: [content], structuredContent: { content: [content] } }

export const filesystem: Catalog = {
  list: (offered) => [...available(offered).map(toMcp), ...native.list(extra(offered))],
  call: (toolset, name, input) => {
    const others = extra(toolset.definitions()).map(({ name }) => name)
    if (others.includes(name)) return native.call(toolset, name, input)
    const offered = available(toolset.definitions())
    const found = offered.find(({ tool }) => tool.name === name)
    return found === undefined
      ? Effect.fail(new UnknownTool({ tool: name, available: [...offered.map(({ tool }) => tool.name), ...others] }))
      : Effect.map(toolset.use(found.tool, withoutUnknownKeys(found, input)), toResult)
  },
}

import { InvalidInput, type ToolError } from "@emend/tools/ToolError"
import type { ContentBlock, Tool } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"
import * as Struct from "effect/Struct"
import type { Served } from "../workspaces.ts"

/** Text, or for a media file its one block. */
export type Output = string | ContentBlock

interface Description {
  readonly name: string
  readonly description: string
  /** emend's own tool that must be on offer for this one to be, so that `tools` and `read_only` still hold. */
  readonly needs?: string
  /** Absent for a tool that only reads. */
  readonly changes?: { readonly idempotentHint: boolean; readonly destructiveHint: boolean }
  readonly returnsBlock?: boolean
}

export interface CompatTool extends Description {
  definition(): Tool
  call(session: Served, input: unknown): Effect.Effect<Output, ToolError>
}

/** As in the reference server, an empty one names the first directory. */
export const Path = Schema.String.pipe(
  Schema.decode({ decode: SchemaGetter.transform((path) => path || "."), encode: SchemaGetter.passthrough() }),
).annotateKey({ description: "Absolute, or relative to the first allowed directory" })

export const optional = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema).annotateKey({ description })

/** Gemini CLI adds this key to every tool, and passes it on. */
const withoutClientKey = (input: unknown) =>
  Predicate.isObject(input) ? Struct.omit(input, ["wait_for_previous"]) : input

export const defineTool = <Input>(
  tool: Description & {
    readonly parameters: Schema.Decoder<Input>
    run(input: Input, session: Served): Effect.Effect<Output, ToolError>
  },
): CompatTool => {
  const { name, description, changes, parameters } = tool
  // The reference server drops unknown keys, but a misspelt `dryRun` must not end in a real change.
  const onExcessProperty = changes ? "error" : "ignore"
  const decode = Schema.decodeUnknownEffect(parameters, { onExcessProperty })
  const content = tool.returnsBlock ? { type: "array", items: { type: "object" } } : { type: "string" }
  return {
    ...tool,
    definition: () => ({
      name,
      description,
      inputSchema: { properties: {}, ...Schema.toJsonSchemaDocument(parameters).schema, type: "object" },
      outputSchema: { type: "object", properties: { content }, required: ["content"] },
      annotations: { readOnlyHint: changes === undefined, ...changes, openWorldHint: false },
    }),
    call: (session, input) =>
      decode(withoutClientKey(input)).pipe(
        Effect.mapError(({ message }) => new InvalidInput({ tool: name, problem: message.replace(/\s*\n\s*/g, " ") })),
        Effect.flatMap((decoded) => tool.run(decoded, session)),
      ),
  }
}

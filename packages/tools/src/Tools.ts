/** The tools as a model is told of them. */
import type { JsonSchema } from "effect/JsonSchema"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as List from "./internal/tools/list.ts"
import { isReadOnly, type Kind, type Need, type Tool } from "./Tool.ts"

/**
 * emend's own tools by the names of their methods, for a tool that is built on their `run`.
 *
 * @unstable
 */
export const builtIn = List.builtIn

/**
 * The typed methods of a toolset, from one function that runs a tool.
 *
 * @unstable
 */
export const methods = List.methods

/** One tool's name, description and input. */
export interface Definition {
  /** The name that the model uses. */
  readonly name: string
  /** The tool's own name, which differs if the host renamed it. */
  readonly tool: string
  readonly description: string
  /** JSON Schema. That of emend's own tools has no references or unions, so that every provider takes it. */
  readonly inputSchema: JsonSchema & { readonly type: "object" }
  readonly kind: Kind
  readonly needs: ReadonlyArray<Need>
  /** A read-only tool is also safe to retry and to run in parallel. Never retry any other. */
  readonly readOnly: boolean
}

/** The bounds that every integer has would only cost the model tokens. */
const withoutNoise = (_key: string, value: unknown) =>
  Predicate.isNumber(value) && Math.abs(value) === Number.MAX_SAFE_INTEGER ? undefined : value

/** Named schemas are spelled out in place, so only one that refers to itself needs `$defs`. */
const inPlace = { onExcessProperty: "error", referencePolicy: () => undefined } as const

function jsonSchemaOf({ parameters, jsonSchema }: Tool): JsonSchema {
  const { schema, definitions: $defs } = jsonSchema ?? Schema.toJsonSchemaDocument(parameters, inPlace)
  return JSON.parse(JSON.stringify(Object.keys($defs).length > 0 ? { ...schema, $defs } : schema, withoutNoise))
}

/** The tools that these settings offer. Set `references` to include those that need a language server. */
export const definitions = (
  settings: List.Selection & { readonly references?: boolean } = {},
): ReadonlyArray<Definition> =>
  List.offered(settings)
    .filter(({ tool }) => settings.references || !tool.needs?.includes("references"))
    .map(({ name, description, tool }) => ({
      name,
      tool: tool.name,
      description,
      inputSchema: { ...jsonSchemaOf(tool), type: "object" },
      kind: tool.kind,
      needs: tool.needs ?? [],
      readOnly: isReadOnly(tool),
    }))

/** A definition as MCP's `tools/list` gives it. */
export const toMcp = ({ name, description, inputSchema, readOnly }: Definition) => ({
  name,
  description,
  inputSchema,
  annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly, idempotentHint: readOnly, openWorldHint: false },
})

/** A definition as Anthropic's Messages API takes it. */
export const toAnthropic = ({ name, description, inputSchema }: Definition) => ({
  name,
  description,
  input_schema: inputSchema,
})

/** A definition as OpenAI's Responses API takes it. It is not strict, since strict mode has no optional parameters. */
export const toOpenAi = ({ name, description, inputSchema }: Definition) => ({
  type: "function" as const,
  name,
  description,
  parameters: inputSchema,
  strict: false,
})

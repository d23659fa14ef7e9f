import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Call from "../Call.ts"
import type { Result } from "../Result.ts"
import type { ToolError } from "../ToolError.ts"
import type { Grant } from "./access.ts"
import type { Seen } from "./seen/seen.ts"
import type { Workspace } from "./workspace.ts"

/** Everything that one call of a tool works with. */
export interface ToolContext {
  readonly workspace: Workspace
  readonly session: string
  readonly seen: Seen
  /** What a person has allowed for the whole session. */
  readonly grants: Array<Grant>
  readonly tool: string
  readonly call: Call.Options
}

export interface Tool<Input, Output extends Result> {
  readonly name: string
  /** For the model: short, and teaching good use. */
  readonly description: string
  /** A read-only tool is also safe to retry and to run in parallel. */
  readonly readOnly: boolean
  /** A flat struct. */
  readonly parameters: Schema.Decoder<Input>
  /** Other names that models send, such as `{ "-i": "ignore_case" }`. Every camelCase form is accepted anyway. */
  readonly aliases?: Readonly<Record<string, string>>
  run(input: Input, context: ToolContext): Effect.Effect<Output, ToolError>
}

/** Infers a tool's input type from its parameters. */
export const defineTool = <Input, Output extends Result>(tool: Tool<Input, Output>): Tool<Input, Output> => tool

/** A required parameter. */
export const required = <S extends Schema.Top>(schema: S, description: string) => schema.annotate({ description })

/** An optional parameter. `null` and `undefined` are dropped before decoding, which keeps the JSON Schema plain. */
export const optional = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(required(schema, description))

export const Version = Schema.String.check(
  Schema.isPattern(/^[0-9a-f]{8,64}$/, { message: "expected a version as read gives it" }),
)

export const FilePath = required(Schema.String, "Absolute, or relative to the workspace root")

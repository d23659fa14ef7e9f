/** Defines a tool. emend's own are made this way, and a host passes more as `extra_tools`. */
import type { Capabilities, FileSystemService } from "@emend/fs-service/FileSystemService"
import type { Search } from "@emend/search/Search"
import type { Transactions } from "@emend/transaction/Transactions"
import type * as Effect from "effect/Effect"
import type * as JsonSchema from "effect/JsonSchema"
import * as Schema from "effect/Schema"
import type { Changes } from "./Changes.ts"
import type { Files } from "./Files.ts"
import type { Access } from "./internal/access/access.ts"
import type { HookRunner } from "./internal/hooks/hooks.ts"
import type { Seen } from "./internal/seen/seen.ts"
import type { Conversation } from "./internal/session/conversation.ts"
import type { Workspace } from "./internal/workspace/workspace.ts"
import type { Result } from "./Result.ts"
import type { ToolError } from "./ToolError.ts"

/** What a tool does. One that reads or searches cannot change files, and is safe to retry and to run in parallel. */
export type Kind = "read" | "search" | "edit" | "move" | "delete"

/** Something without which a tool is not offered: a capability of the file system, search, or the port `References`. */
export type Need = keyof Capabilities | "search" | "references"

/** What a tool's effect may ask for. `Changes` and `Files` are for every tool; the rest is emend's own. */
export type Services =
  | Changes
  | Files
  | Workspace
  | Access
  | Seen
  | Conversation
  | HookRunner
  | FileSystemService
  | Search
  | Transactions

/** A tool. */
export interface Tool<Input = unknown, Output extends Result = Result, Failure extends ToolError = ToolError> {
  readonly name: string
  /** For the model: short, and teaching good use. */
  readonly description: string
  readonly kind: Kind
  readonly needs?: ReadonlyArray<Need>
  /** A flat struct, since some providers refuse references and unions. */
  readonly parameters: Schema.Decoder<Input>
  /** Shown to the model in place of what `parameters` converts to. */
  readonly jsonSchema?: JsonSchema.Document<"draft-2020-12">
  /** Other names that models send, such as `{ "-i": "ignore_case" }`. Every camelCase form is accepted anyway. */
  readonly aliases?: Readonly<Record<string, string>>
  /** The name by which `emend serve` knows this very tool, and runs it beside the files. @unstable */
  readonly servedAs?: string
  run(input: Input): Effect.Effect<Output, Failure, Services>
}

/** Makes a tool, whose input type follows from its parameters. To refuse in words of your own, fail with `ToolFailed`. */
export const make = <Input, Output extends Result, Failure extends ToolError = never>(
  name: string,
  tool: Omit<Tool<Input, Output, Failure>, "name">,
): Tool<Input, Output, Failure> => ({ name, ...tool })

/** Whether a tool of this kind leaves the files alone. */
export const isReadOnly = ({ kind }: { readonly kind: Kind }): boolean => kind === "read" || kind === "search"

/** A required parameter. */
export const required = <S extends Schema.Top>(schema: S, description: string) => schema.annotate({ description })

/** An optional parameter. `null` and `undefined` are dropped before decoding, which keeps the JSON Schema plain. */
export const optional = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(required(schema, description))

/** A string that cannot be empty. Models send `""` for an option that they do not want, and this one is then absent. */
export const Name = Schema.String.check(
  // A client that checks the JSON Schema must let `""` through.
  Schema.isNonEmpty({ toJsonSchema: () => ({}) }),
)

/** A path parameter. */
export const FilePath = required(Schema.String, "Absolute, or relative to the workspace root")

/** The version of a file, as `read` names it. */
export const Version = Schema.String.check(
  Schema.isPattern(/^[0-9a-f]{8,64}$/, { message: "expected a version as read gives it" }),
)

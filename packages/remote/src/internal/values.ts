/** The values that cross the wire. */
import { FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
import { InvalidPath } from "@emend/fs-service/WorkspacePath"
import * as SearchErrors from "@emend/search/SearchError"
import type { ChangeResult, FileChange, Result } from "@emend/tools/Result"
import * as ToolErrors from "@emend/tools/ToolError"
import * as TransactionErrors from "@emend/transaction/TransactionError"
import * as Schema from "effect/Schema"

/**
 * Plain JSON of a type that both ends know by the protocol's version. `shape` checks what a host acts on, and the rest
 * passes whole, so that a field which it does not name is never dropped.
 */
export const plain = <A>(shape: Schema.Codec<unknown> = Schema.Struct({})) => {
  const fits = Schema.is(shape)
  return Schema.declare((value): value is A => fits(value), { toCodecJson: () => undefined })
}

export const Anything = plain<unknown>(Schema.Unknown)

const located = { path: Schema.String, absolutePath: Schema.String }

export const FileChanges = Schema.Array(plain<FileChange>(Schema.Struct({ ...located, diff: Schema.String })))

export const AnyResult = plain<Result>(Schema.Struct({ text: Schema.String }))

export const Change = plain<ChangeResult>(
  Schema.Struct({ text: Schema.String, files: FileChanges, dryRun: Schema.Boolean }),
)

/** Text, or bytes. */
export const Content = Schema.Union([
  Schema.Struct({ text: Schema.String }),
  Schema.Struct({ bytes: Schema.Uint8Array }),
])

export const toContent = (given: string | Uint8Array) =>
  typeof given === "string" ? { text: given } : { bytes: given }

export const fromContent = (content: typeof Content.Type) => ("text" in content ? content.text : content.bytes)

const { InvalidSettings: _onlyOnOpening, ...CallErrors } = ToolErrors

export const Refusal = Schema.Union([
  ...Object.values(CallErrors),
  ...Object.values(SearchErrors),
  ...Object.values(TransactionErrors),
  FileSystemError,
  Unsupported,
  InvalidPath,
])

export const isChange = Schema.is(Change)

/** The little of the Language Server Protocol that emend reads. */
import { serverIdOf } from "@emend/syntax/Languages"
import type { Diagnostic } from "@emend/tools/Result"
import * as Schema from "effect/Schema"
import { excerpt } from "../programs/run.ts"

const absent = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))

const Items = Schema.Array(
  Schema.Struct({
    range: Schema.Struct({ start: Schema.Struct({ line: Schema.Int, character: Schema.Int }) }),
    severity: absent(Schema.Int),
    source: absent(Schema.String),
    message: Schema.String,
  }),
)

export type Items = typeof Items.Type

export const Initialized = Schema.Struct({
  capabilities: Schema.Struct({
    diagnosticProvider: Schema.optional(Schema.Unknown),
    textDocumentSync: absent(Schema.Union([Schema.Int, Schema.Struct({ save: Schema.optional(Schema.Unknown) })])),
  }),
})

/** emend sends no earlier result's id, so the answer is always a full report. */
export const Pulled = Schema.Struct({ items: Items })

export const isPublished = Schema.is(
  Schema.Struct({ uri: Schema.String, version: absent(Schema.Int), diagnostics: Items }),
)

const Token = Schema.Union([Schema.String, Schema.Number])

/** The request that announces work, and each notification of its progress. */
export const isProgress = Schema.is(
  Schema.Struct({ token: Token, value: Schema.optional(Schema.Struct({ kind: Schema.String })) }),
)

export const isConfigurationRequest = Schema.is(
  Schema.Struct({ items: Schema.Array(Schema.Struct({ section: absent(Schema.String) })) }),
)

export const clientCapabilities = {
  window: { workDoneProgress: true },
  workspace: { configuration: true, workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: { synchronization: { didSave: true }, publishDiagnostics: { versionSupport: true }, diagnostic: {} },
}

export const FileEvent = { created: 1, changed: 2, deleted: 3 } as const

/** The codes with which a server asks to be asked again. */
export const retryCodes: ReadonlySet<unknown> = new Set([-32801, -32802])

/** Warnings and hints are left out. An item without a severity is an error. */
export const errorsOf = (absolutePath: string, items: Items): Array<Diagnostic> =>
  items
    .filter(({ severity }) => (severity ?? 1) === 1)
    .map(({ range: { start }, message, source }) => ({
      absolutePath,
      line: start.line + 1,
      column: start.character + 1,
      message: excerpt(message, 1000),
      source: source ?? undefined,
    }))

export const languageId = serverIdOf

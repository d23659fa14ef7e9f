/** The little of the Language Server Protocol that emend reads. */
import type { Diagnostic } from "@emend/tools/Result"
import * as Schema from "effect/Schema"
import { fileURLToPath, pathToFileURL } from "node:url"
import { excerpt } from "../programs/run.ts"

const absent = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))

export const uriOf = (path: string) => pathToFileURL(path).href

/** Servers differ in what they escape, and in the case of a drive letter. A URI that names no file stays as it is. */
export const pathOf = (uri: string): string =>
  uri.startsWith("file:") ? fileURLToPath(uri).replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : uri

const Position = Schema.Struct({ line: Schema.Int, character: Schema.Int })
const Range = Schema.Struct({ start: Position, end: Position })

export type Position = typeof Position.Type
export type Range = typeof Range.Type

const Items = Schema.Array(
  Schema.Struct({
    range: Schema.Struct({ start: Position }),
    severity: absent(Schema.Int),
    source: absent(Schema.String),
    message: Schema.String,
  }),
)

export type Items = typeof Items.Type

const Offered = Schema.optional(Schema.Unknown)

export const Initialized = Schema.Struct({
  serverInfo: absent(Schema.Struct({ name: Schema.String })),
  capabilities: Schema.Struct({
    diagnosticProvider: Offered,
    definitionProvider: Offered,
    referencesProvider: Offered,
    renameProvider: absent(Schema.Union([Schema.Boolean, Schema.Struct({ prepareProvider: Offered })])),
    executeCommandProvider: absent(Schema.Struct({ commands: absent(Schema.Array(Schema.String)) })),
    workspace: absent(Schema.Struct({ fileOperations: absent(Schema.Struct({ willRename: Offered })) })),
    textDocumentSync: absent(Schema.Union([Schema.Int, Schema.Struct({ save: Offered })])),
  }),
})

export type Initialized = typeof Initialized.Type

/** emend sends no earlier result's id, so the answer is always a full report. */
export const Pulled = Schema.Struct({ items: Items })

export const isPublished = Schema.is(
  Schema.Struct({ uri: Schema.String, version: absent(Schema.Int), diagnostics: Items }),
)

const Token = Schema.Union([Schema.String, Schema.Number])

/** The request that announces work, and each notification of its progress. */
export const isProgress = Schema.is(
  Schema.Struct({
    token: Token,
    value: Schema.optional(Schema.Struct({ kind: Schema.String, title: absent(Schema.String) })),
  }),
)

/** rust-analyzer's `experimental/serverStatus`. */
export const isStatus = Schema.is(
  Schema.Struct({ health: Schema.String, quiescent: Schema.Boolean, message: absent(Schema.String) }),
)

export const isConfigurationRequest = Schema.is(
  Schema.Struct({ items: Schema.Array(Schema.Struct({ section: absent(Schema.String) })) }),
)

const isRegistration = Schema.is(
  Schema.Struct({ registrations: Schema.Array(Schema.Struct({ method: Schema.String })) }),
)

/** Whether a server says with this, after the handshake, that it answers requests for errors. */
export const registersPulls = (params: unknown) =>
  isRegistration(params) && params.registrations.some(({ method }) => method === "textDocument/diagnostic")

const Location = Schema.Struct({ uri: Schema.String, range: Range })

export const Locations = Schema.NullOr(Schema.Union([Schema.Array(Location), Location]))

const TextEdits = Schema.Array(Schema.Struct({ range: Range, newText: Schema.String }))

export const WorkspaceEdit = Schema.NullOr(
  Schema.Struct({
    changes: absent(Schema.Record(Schema.String, TextEdits)),
    documentChanges: absent(
      Schema.Array(
        Schema.Union([
          Schema.Struct({ textDocument: Schema.Struct({ uri: Schema.String }), edits: TextEdits }),
          Schema.Struct({ kind: Schema.String }),
        ]),
      ),
    ),
  }),
)

export const clientCapabilities = {
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
    workspaceEdit: { documentChanges: true },
    fileOperations: { willRename: true },
  },
  textDocument: {
    synchronization: { didSave: true },
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true },
    rename: { prepareSupport: true },
  },
  experimental: { serverStatusNotification: true },
}

/** The server answered a request with an error. `problem` completes a sentence that starts with its name. */
export class Declined extends Schema.TaggedError<Declined>()("Declined", {
  method: Schema.String,
  reason: Schema.String,
}) {
  get problem(): string {
    return `refused ${this.method}: ${this.reason}`
  }
}

export const FileEvent = { created: 1, changed: 2, deleted: 3 } as const

export interface DiskEvent {
  readonly path: string
  readonly type: (typeof FileEvent)[keyof typeof FileEvent]
}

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

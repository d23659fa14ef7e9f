/** A session is one conversation with a model: the tools, and the record of what that model has seen. */
import type { Entry, Info } from "@emend/fs-service/FileSystemService"
import type { Checkpoint } from "@emend/transaction/Transactions"
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Methods } from "./internal/tools/list.ts"
import type { ChangeResult, Result } from "./Result.ts"
import type { ToolError } from "./ToolError.ts"
import type { Definition } from "./Tools.ts"

export type { ReadResult } from "./internal/read/reading.ts"
export type { GlobResult } from "./internal/tools/glob.ts"
export type { GrepResult } from "./internal/tools/grep.ts"

/** Plain access under the session's policy, for hosts that offer tools of other shapes. It records nothing as seen. */
export interface Files {
  /** Follows symlinks. */
  stat(path: string): Effect.Effect<Info & { readonly absolutePath: string }, ToolError>
  /** The entries that may be shown, sorted by name. */
  list(path: string): Effect.Effect<ReadonlyArray<Entry>, ToolError>
  readBytes(path: string): Effect.Effect<Uint8Array, ToolError>
  /** The whole text, with LF endings. Pass `bytes` to `remember` if the model is shown it. */
  readText(
    path: string,
  ): Effect.Effect<{ readonly text: string; readonly version: string; readonly bytes: Uint8Array }, ToolError>
  /** Creates a folder and its parents, as a change like any other. One that exists is left alone. */
  makeFolder(path: string): Effect.Effect<ChangeResult, ToolError>
}

/**
 * The tools, each as a typed method: `read`, `write`, `edit`, `multiEdit`, `editLines`, `applyPatch`, `notebookEdit`,
 * `move`, `delete`, `glob`, `grep` and `rewind`. Methods serve the host, so they work even if `tools` leaves them out.
 */
export interface Toolset extends Methods {
  /** The real path of the workspace. */
  readonly root: string
  /** The same, followed by those of `add_dirs`. */
  readonly roots: ReadonlyArray<string>
  readonly files: Files
  /** The tools on offer, to show to a model. Those that the file system could never run are left out. */
  readonly definitions: () => ReadonlyArray<Definition>
  /** Runs a tool on offer, by the name and with the input that a model sent. */
  call(tool: string, input: unknown): Effect.Effect<Result, ToolError>
}

/** Which checkpoints an operation on the history covers. */
export interface Reach {
  /** Every session of the workspace, and not only this one. */
  readonly allSessions?: boolean | undefined
}

/** The history, for people and hosts. The model has the `rewind` tool. */
export interface History {
  /** Newest first. */
  list(options?: Reach & { readonly limit?: number | undefined }): Effect.Effect<ReadonlyArray<Checkpoint>, ToolError>
  /** What one checkpoint changed; by default the latest. */
  diff(options?: Reach & { readonly checkpoint?: string | undefined }): Effect.Effect<ChangeResult, ToolError>
  /** With `force`, other people's later changes are checkpointed and then replaced. */
  rewind(
    options?: Reach & {
      readonly to?: string | undefined
      readonly paths?: ReadonlyArray<string> | undefined
      readonly force?: boolean | undefined
    },
  ): Effect.Effect<ChangeResult, ToolError>
  /** Reverses the latest rewind. */
  redo(options?: Reach & { readonly force?: boolean | undefined }): Effect.Effect<ChangeResult, ToolError>
}

/** The tools on a copy-on-write view of the workspace. Nothing reaches the files until it is accepted. */
export interface Draft extends Toolset {
  readonly name: string
  /** Everything that accepting would change. */
  readonly diff: Effect.Effect<ChangeResult, ToolError>
  /** Publishes the draft as one transaction. It fails whole, and stays open, if a file changed underneath. */
  readonly accept: Effect.Effect<ChangeResult, ToolError>
  readonly discard: Effect.Effect<void, ToolError>
}

/** How to open a draft. */
export interface DraftOptions {
  /** Keeps the draft in the state folder under this name, so that it outlives its scope and the process. */
  readonly name?: string | undefined
  /** Discards the draft after this long. */
  readonly timeout?: Duration.Input | undefined
}

/** One conversation. */
export interface Session extends Toolset {
  readonly id: string
  readonly history: History
  /** Records that the host showed the model a file by other means. `content` is the whole file, even with `lines`. */
  remember(
    path: string,
    content: string | Uint8Array,
    lines?: { readonly first: number; readonly last: number },
  ): Effect.Effect<void, ToolError>
  /** Drops the record of what the model saw of one file, or of all. Call it after compacting the conversation. */
  forget(path?: string): Effect.Effect<void, ToolError>
  /** Opens a draft. Closing the scope discards it, unless it has a name. */
  draft(options?: DraftOptions): Effect.Effect<Draft, ToolError, Scope.Scope>
}

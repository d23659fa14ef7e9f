/** A session is one conversation with a model: the tools, and the record of what that model has seen. */
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Files from "./Files.ts"
import type { History } from "./History.ts"
import type { Methods } from "./internal/tools/list.ts"
import type { ChangeResult, Result } from "./Result.ts"
import type { Tool } from "./Tool.ts"
import type {
  ChangeError,
  Denied,
  DraftError,
  InvalidInput,
  NotApproved,
  PathError,
  StateError,
  ToolError,
} from "./ToolError.ts"
import type { Definition } from "./Tools.ts"
import type { Track, Tracking } from "./Tracking.ts"

export type { ReadResult } from "./internal/read/reading.ts"
export type { DiffResult } from "./internal/tools/diff.ts"
export type { GlobResult } from "./internal/tools/glob.ts"
export type { GrepResult } from "./internal/tools/grep.ts"
export type { ReferencesResult } from "./internal/tools/references.ts"
export type { ReplaceResult } from "./internal/tools/replace.ts"
export type { RenameResult } from "./internal/tools/rename.ts"

/**
 * The tools, each as a typed method in camel case. Methods serve the host, so they work even if `tools` leaves them
 * out. `E` is what a draft adds to their failures.
 */
export interface Toolset<E = DraftError> extends Methods<E> {
  /** The real path of the workspace. */
  readonly root: string
  /** The same, followed by those of `add_dirs`. */
  readonly roots: ReadonlyArray<string>
  readonly files: Files.Service<E>
  /** The tools on offer, to show to a model. Those that the file system could never run are left out. */
  readonly definitions: () => ReadonlyArray<Definition>
  /** Runs a tool on offer, by the name and with the input that a model sent. */
  call(tool: string, input: unknown): Effect.Effect<Result, ToolError>
  /** Runs a tool of the host's own, on offer or not, for its typed result. */
  use<Input, Output extends Result, Failure extends ToolError>(
    tool: Tool<Input, Output, Failure>,
    input: unknown,
  ): Effect.Effect<Output, Failure | InvalidInput | E>
}

/** The tools on a copy-on-write view of the workspace. Nothing reaches the files until it is accepted. */
export interface Draft extends Toolset {
  readonly name: string
  /** Everything that accepting would change. */
  readonly diff: Effect.Effect<ChangeResult, DraftError | Denied | NotApproved>
  /** Publishes the draft as one transaction. It merges with what changed underneath, or fails whole and stays open. */
  readonly accept: Effect.Effect<ChangeResult, DraftError | ChangeError>
  /** The same for these files or folders alone, with both ends of a move. The rest stays in the draft. */
  acceptPaths(
    paths: ReadonlyArray<string>,
  ): Effect.Effect<ChangeResult, DraftError | ChangeError | PathError | InvalidInput>
  readonly discard: Effect.Effect<void, DraftError>
}

/** How to open a draft. */
export interface DraftOptions {
  /** Keeps the draft in the state folder under this name, so that it outlives its scope and the process. */
  readonly name?: string | undefined
  /** Discards the draft after this long. */
  readonly timeout?: Duration.Input | undefined
}

/** One conversation. */
export interface Session extends Toolset<never> {
  readonly id: string
  readonly history: History
  /** Makes a checkpoint of what an effect changes by other means, such as a shell. */
  readonly track: Track
  /** The same, for work that begins and ends in separate calls. */
  readonly tracking: Tracking
  readonly remember: Files.Remember
  /** Drops the record of what the model saw of one file, or of all. Call it after compacting the conversation. */
  forget(path?: string): Effect.Effect<void, PathError>
  /** The named drafts. One that 0.1.0 kept has no `name` until it is next changed. */
  readonly drafts: Effect.Effect<
    ReadonlyArray<{ readonly name?: string | undefined; readonly paths: ReadonlyArray<string> }>,
    StateError
  >
  /** Opens a draft. Closing the scope discards it, unless it has a name. */
  draft(options?: DraftOptions): Effect.Effect<Draft, DraftError, Scope.Scope>
}

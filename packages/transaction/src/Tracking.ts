/**
 * Checkpoints for changes that other programs make. The tree is compared with a stored baseline when a span of work
 * begins and when it ends. docs/undo.md says what that covers.
 * @unstable
 */
import type { Failure, Info } from "@emend/fs-service/FileSystemService"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { About } from "./internal/history/entry.ts"
import type { LockError, PublishError } from "./TransactionError.ts"

/** One name in the tree. Nothing inside an `ignored` or a `hidden` folder is listed. */
export interface Listed {
  readonly path: string
  readonly info: Info
  /** A `secret` is stored only once it has changed. What is `hidden` is not even moved back. */
  readonly cover: "plain" | "secret" | "ignored" | "hidden"
  /** It is `ignored`, and would otherwise be a `secret`. */
  readonly isIgnoredSecret?: boolean
}

/** A folder, and those names in it that have no listing of their own. */
export interface Listing {
  readonly folder: Listed
  /** Two listings with one signature have the same entries. Empty if that cannot be promised. */
  readonly signature: string
  /** Left out if the folder is known to be unchanged. */
  readonly entries: ReadonlyArray<Listed> | undefined
  /** It looks like a bare repository, and so counts as ignored. */
  readonly isRepository?: boolean
}

/** What the last look at the tree found. */
export interface Known {
  /** Such a path counts as not ignored, whatever the rules now say. */
  wasCovered(path: string): boolean
  /** How many files a folder covers, if its listing had this signature and need not be looked at again. */
  filesIfUnchanged(folder: string, signature: string): number | undefined
}

/** What to track. */
export interface Tree {
  /** Lists the roots and the folders in them. */
  list(known: Known): Effect.Effect<ReadonlyArray<Listing>, Failure | CannotTrack>
  /** Whether content makes a secret of a file of any name. */
  holdsSecret(bytes: Uint8Array): boolean
  /** Whether a rewind would be allowed to change this path. */
  mayRestore(path: string): boolean
  /** Whether no program can set a file's `created`, as copying and unpacking do on some systems. */
  readonly hasTrueBirths: boolean
  /** The size of the largest file that is covered. */
  readonly fileBytes: number
}

/** Names a span of work. Without an `id`, it is the session's newest that was begun without one. */
export interface Span {
  readonly session: string
  readonly id?: string | undefined
}

/**
 * Why a change is not in the checkpoint. `lost` means that its content is no longer in the state folder, and `imported`
 * that it was moved in from a place that is not tracked. A `repository` is a folder that has come to look like a bare one.
 */
export const Reason = Schema.Literals([
  "large",
  "unreadable",
  "secret",
  "secretCopy",
  "protected",
  "lost",
  "imported",
  "repository",
])
export type Reason = typeof Reason.Type

/** What a span of work changed. */
export interface Recorded {
  /** Absent if it changed nothing that is covered. */
  readonly checkpoint: string | undefined
  readonly paths: ReadonlyArray<string>
  readonly uncovered: ReadonlyArray<{ readonly path: string; readonly reason: Reason }>
  readonly warnings: ReadonlyArray<string>
}

/** Tracking is refused. */
export class CannotTrack extends Schema.TaggedError<CannotTrack>()("CannotTrack", {
  /** Sentences that give the cause and the next step. */
  reason: Schema.String,
}) {
  override get message(): string {
    return this.reason
  }
}

/** How tracking can fail. */
export type TrackingError = CannotTrack | LockError | PublishError

/** Spans may overlap, and may begin and end in different processes. Each change is recorded once, by the first to end. */
export interface Tracker {
  /** Gives the span's id. An open span with the same id is given up. */
  begin(tree: Tree, span: Span & Pick<About, "message" | "tool" | "command">): Effect.Effect<string, TrackingError>
  /** Notes what the open spans have changed so far. With none, it takes no lock and does not look at the tree. */
  snapshot(tree: Tree): Effect.Effect<void, TrackingError>
  end(tree: Tree, span: Span): Effect.Effect<Recorded, TrackingError>
}

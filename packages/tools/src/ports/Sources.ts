/** What the ports `Diagnostics` and `References` are given with each call. @unstable */
import type * as Effect from "effect/Effect"

/** Absolute paths, or nothing if the workspace could not be searched. */
export type Found = ReadonlyArray<string> | undefined

/** The searches of the workspace. They leave out `node_modules`. */
export interface Searches {
  /** Every file that has any text. */
  readonly all: Effect.Effect<Found>
  /** The files that hold any of these names as a whole word. */
  holding(names: ReadonlyArray<string>): Effect.Effect<Found>
  /** The files that seem to import any of these files or folders, which need not exist. */
  importing(absolutePaths: ReadonlyArray<string>): Effect.Effect<Found>
}

/**
 * The text files as the session has them, which may be an editor's buffers or a draft. Files that the model may not
 * read are left out.
 */
export interface Sources extends Searches {
  /** With LF endings and no byte order mark. Nothing for a file that is missing, binary or too large. */
  text(absolutePath: string): Effect.Effect<string | undefined>
  /** The same searches, among the files that match these globs, each of which has a `*` and no space. */
  among(globs: ReadonlyArray<string>, options?: { readonly includeIgnored: boolean }): Searches
  /** The files that a draft has added, changed or removed. */
  readonly drafted: Effect.Effect<ReadonlyArray<string>>
}

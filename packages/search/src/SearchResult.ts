/** What searches return. Paths are absolute. */
import * as Schema from "effect/Schema"

/** The backends, by the names that `search.backends` uses. */
export const BackendName = Schema.Literals(["bundled", "rg", "javascript", "git", "grep"])
export type BackendName = typeof BackendName.Type

/** One line of a file, without its line ending. */
export const Line = Schema.Struct({
  /** From 1. */
  number: Schema.Int,
  /** A long line is cut around its first match, with `…` where text is left out. */
  text: Schema.String,
})
export type Line = typeof Line.Type

const page = {
  /** How many entries there are on all pages together. */
  total: Schema.Int,
  /** When false, `total` is a lower bound. */
  exact: Schema.Boolean,
  /** How many entries come before this page. */
  offset: Schema.Int,
  backend: BackendName,
  /** Whether ignore files were in force, so that an ignored file could not have been found. */
  ignoredLeftOut: Schema.Boolean,
  /** Files and folders that could not be read, and so were not searched. */
  unreadable: Schema.Array(Schema.String),
}

/** A page of names: files before folders, and each newest first. */
export const GlobResult = Schema.Struct({
  entries: Schema.Array(Schema.Struct({ path: Schema.String, kind: Schema.Literals(["file", "folder"]) })),
  ...page,
})
export type GlobResult = typeof GlobResult.Type

/** What a grep lists: files (newest first), matching lines or counts of them (both by path). */
export const OutputMode = Schema.Literals(["files_with_matches", "content", "count"])
export type OutputMode = typeof OutputMode.Type

/** A file that matches, or in `content` mode one of its matching lines. */
export const GrepEntry = Schema.Struct({
  path: Schema.String,
  /** In `count` mode, how many lines match. */
  count: Schema.optional(Schema.Int),
  /** In `content` mode, the line and its context. No line appears twice on a page. */
  match: Schema.optional(Schema.Struct({ before: Schema.Array(Line), line: Line, after: Schema.Array(Line) })),
})
export type GrepEntry = typeof GrepEntry.Type

/** A page of matches. */
export const GrepResult = Schema.Struct({
  mode: OutputMode,
  entries: Schema.Array(GrepEntry),
  /** In `count` mode, the sum of the counts on all pages. */
  matchingLines: Schema.optional(Schema.Int),
  ...page,
})
export type GrepResult = typeof GrepResult.Type

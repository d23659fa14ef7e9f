/** What searches return. Paths are absolute. */
import * as Schema from "effect/Schema"

/** The backends, by the names that `search.backends` uses. */
export const BackendName = Schema.Literals(["bundled", "rg", "javascript", "git", "grep"])
export type BackendName = typeof BackendName.Type

/** What a grep lists: files (newest first), matching lines or counts of them (both by path). */
export const OutputMode = Schema.Literals(["files_with_matches", "content", "count"])
export type OutputMode = typeof OutputMode.Type

/** One line of a file, without its line ending. */
export interface Line {
  /** From 1. */
  readonly number: number
  /** A long line is cut around its first match, with `…` where text is left out. */
  readonly text: string
}

interface Page<Entry> {
  readonly entries: ReadonlyArray<Entry>
  /** How many entries there are on all pages together. */
  readonly total: number
  /** When false, `total` is a lower bound. */
  readonly exact: boolean
  /** How many entries come before this page. */
  readonly offset: number
  readonly backend: BackendName
  /** Whether ignore files were in force, so that an ignored file could not have been found. */
  readonly ignoredLeftOut: boolean
  /** Files and folders that could not be read, and so were not searched. */
  readonly unreadable: ReadonlyArray<string>
}

/** A page of names: files before folders, and each newest first. */
export type GlobResult = Page<{ readonly path: string; readonly kind: "file" | "folder" }>

/** A file that matches, or in `content` mode one of its matching lines. */
export interface GrepEntry {
  readonly path: string
  /** In `count` mode, how many lines match. */
  readonly count?: number | undefined
  /** In `content` mode, the line and its context. No line appears twice on a page. */
  readonly match?:
    | { readonly before: ReadonlyArray<Line>; readonly line: Line; readonly after: ReadonlyArray<Line> }
    | undefined
}

/** A page of matches. */
export interface GrepResult extends Page<GrepEntry> {
  readonly mode: OutputMode
  /** Source files that match, but were skipped because they hold a NUL. */
  readonly binary: ReadonlyArray<string>
  /** In `count` mode, the sum of the counts on all pages. */
  readonly matchingLines?: number | undefined
}

/** What searches take. */
import type { OutputMode } from "./SearchResult.ts"

/** What glob and grep have in common. */
export interface Request {
  /** The absolute, real path of the folder to search. For grep it may be a file. */
  readonly path: string
  /** Whether a file or folder may be shown. One that may not is neither listed nor counted. */
  readonly visible?: ((path: string, kind: "file" | "folder") => boolean) | undefined
  /** A glob that spells out a linked folder searches it, if the link leads into one of these. The default is `path`. */
  readonly roots?: ReadonlyArray<string> | undefined
  /** Disregard `.gitignore` and `.ignore` files. The default is the layer's `include_ignored`. */
  readonly includeIgnored?: boolean | undefined
  /** How many entries to skip. */
  readonly offset?: number | undefined
  /** The most entries to return: by default 100 for glob and 250 for grep. */
  readonly limit?: number | undefined
}

/** Finds names. */
export interface GlobRequest extends Request {
  /** A glob, relative to `path`. Without a slash it matches at any depth. */
  readonly pattern: string
  /** The default is `"files"`. */
  readonly kind?: "files" | "folders" | "all" | undefined
}

/** Finds text. */
export interface GrepRequest extends Request {
  /** A regular expression in ripgrep's dialect, or plain text if `literal`. */
  readonly pattern: string
  /** Search only the files that match this glob, or any of several; one that starts with `!` excludes. */
  readonly glob?: string | undefined
  /** Search only this type of file, by ripgrep's name for it. */
  readonly type?: string | undefined
  /** The default is `"files_with_matches"`. */
  readonly mode?: OutputMode | undefined
  /** Lines of context before each match. */
  readonly before?: number | undefined
  /** Lines of context after each match. */
  readonly after?: number | undefined
  readonly ignoreCase?: boolean | undefined
  readonly literal?: boolean | undefined
  /** A match has no letter, digit or underscore on either side. */
  readonly word?: boolean | undefined
  /** A match may span lines, and `.` matches a line break. */
  readonly multiline?: boolean | undefined
  /** The encoding configured for a file. Leave it out if none is configured: it costs a second walk. */
  readonly encodingFor?: ((path: string) => string | undefined) | undefined
}

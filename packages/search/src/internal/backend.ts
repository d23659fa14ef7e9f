/** The contract between the search engine and its backends. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import type * as Effect from "effect/Effect"
import type { SearchError } from "../SearchError.ts"
import type { BackendName, OutputMode } from "../SearchResult.ts"

export type Files = FileSystemService["Service"]

export const vcsFolders = [".git", ".svn", ".hg", ".bzr", ".jj", ".sl"]

/** Where to search. Backends apply the ignore rules; `accepts` holds every other filter. */
export interface Area {
  readonly path: string
  /** `path` is a text file that was asked for by name, so ignore rules do not apply to it. */
  readonly isFile: boolean
  readonly includeIgnored: boolean
  /** `path` is in a repository, so a `.gitignore` reaches no further than its own repository. */
  readonly inRepository: boolean
  /** If given, `accepts` refuses every file whose name fits none of these globs, which a backend may skip unread. */
  readonly names: ReadonlyArray<string> | undefined
  /** The system is short of threads. */
  readonly singleThread: boolean
  accepts(path: string, kind: "file" | "folder"): boolean
  reportUnreadable(path: string): void
  /** A file was skipped because it holds a NUL. */
  reportBinary(path: string): void
}

/** What to look for in each file. */
export interface Query {
  /** The pattern as the caller gave it, for error messages. */
  readonly given: string
  /** In ripgrep's dialect; a literal pattern is already escaped. */
  readonly regex: string
  readonly ignoreCase: boolean
  readonly word: boolean
  readonly multiline: boolean
  /** A CR before a LF, or in a file without any LF, is a line ending and not part of the line. */
  readonly crlf: boolean
  readonly mode: OutputMode
  readonly before: number
  readonly after: number
  /** How many of a file's matching lines could be on the page. Later ones are only counted. */
  readonly keep: number
  /** False for a file that is already known to come after the page, whose lines need only be counted. */
  readonly wantsLines?: (path: string) => boolean
  /** Counting a file's matching lines stops here. */
  readonly countUpTo: number
}

export interface FoundLine {
  readonly number: number
  /** Already cut to the width of a result. */
  readonly text: string
  readonly matches: boolean
  /** The line is long and was cut at its start, since the backend did not learn where the match is. */
  readonly unplaced?: boolean
}

/** A file that matches. */
export interface Found {
  readonly path: string
  readonly count: number
  /** In `content` mode, the first `keep` matching lines and their context, in order. */
  readonly lines: ReadonlyArray<FoundLine>
}

export interface Backend {
  readonly name: BackendName
  readonly detail: string
  /** The accepted files, in any order. */
  readonly list: (area: Area) => Effect.Effect<Array<string>, SearchError>
  /** Reports each accepted text file that matches, in any order. */
  readonly grep: (area: Area, query: Query, report: (found: Found) => void) => Effect.Effect<void, SearchError>
  /** For a backend that leaves lines `unplaced`: the matching lines of these files again, cut around their matches. */
  readonly place?: (paths: ReadonlyArray<string>, query: Query) => Effect.Effect<Array<Found>, SearchError>
  /** The globs of a file type that the engine's own table lacks. */
  readonly fileType?: (name: string) => Effect.Effect<ReadonlyArray<string> | undefined, SearchError>
}

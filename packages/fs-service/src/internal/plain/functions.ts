/** What a host supplies to `FileSystemService.make`. */
import type * as Effect from "effect/Effect"
import type { Command, Entry, Info } from "../service.ts"

/** A value, a promise of it or an effect. An error is understood by its `code`, such as `ENOENT`, if it has one. */
export type Answer<A> = A | PromiseLike<A> | Effect.Effect<A, unknown>

/** Plain operations on absolute paths. Each one that is given adds to what the layer can do. */
export interface Functions {
  /** Describes the name itself, so a symlink is a symlink. `undefined`, or `ENOENT`, if nothing is there. */
  stat(path: string): Answer<(Pick<Info, "kind" | "size"> & Partial<Info>) | undefined>
  readFile(path: string): Answer<Uint8Array | string | undefined>
  /** Creates a file, or replaces its content, with any bytes. */
  writeFile?(path: string, bytes: Buffer): Answer<unknown>
  /** In place of `writeFile`, where files hold only text. Other content is then refused. */
  writeText?(path: string, text: string): Answer<unknown>
  /** Without it, an append reads the file and writes it whole. */
  appendFile?(path: string, bytes: Buffer): Answer<unknown>
  /** Needed to search. A bare name costs a `stat`. */
  list?(path: string): Answer<ReadonlyArray<Entry | string>>
  /** Leave it out where folders are only parts of names. With `list` and `remove`, folders are moved and deleted too. */
  makeFolder?(path: string): Answer<unknown>
  /** Removes a file, a symlink or an empty folder. */
  remove?(path: string): Answer<unknown>
  /** Must replace a file at `to` in one step. Moved files then keep their modes, and with `setMode` changes are staged. */
  rename?(from: string, to: string): Answer<unknown>
  /** With it, `stat` must give the `mode`. Without it, a warning names each mode from `stat` that is not kept. */
  setMode?(path: string, mode: number): Answer<unknown>
  /** Needed wherever there may be symlinks, since permissions go by where a path really leads. */
  readLink?(path: string): Answer<string>
  /** Without it, a path is resolved with `stat` and `readLink`. */
  realPath?(path: string): Answer<string>
  /** Links are made only if `symlink` and `readLink` are given too. */
  link?(existing: string, path: string): Answer<unknown>
  symlink?(target: string, path: string): Answer<unknown>
  /** Runs a program beside the files: ripgrep, formatters and hooks. `signal` says that nobody waits any more. */
  run?(
    command: Command,
    signal: AbortSignal,
  ): Answer<{ readonly exitCode: number; readonly stdout: Uint8Array | string; readonly stderr: Uint8Array | string }>
  /** Names these files, such as by a sandbox's id. Without it, their history is kept in memory. */
  readonly identity?: string | undefined
  /** What `~` stands for. */
  readonly home?: string | undefined
  /** How many calls may be under way at once, 64 by default. */
  readonly concurrency?: number | undefined
}

/**
 * A workspace's journal: an append-only file of its latest transactions. One line holds a transaction's steps, its
 * history entry and its small content, so one sync makes all of them durable. Writing needs the publishing lock.
 */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { basename, dirname } from "node:path"
import type { DamagedJournal, StateError } from "../../TransactionError.ts"
import { sameBytes } from "../bytes.ts"
import { together, ignoreReasons } from "../effects.ts"
import { type Begin, FORMAT, type Header, jsonLines, type Mark, type Retention } from "../formats.ts"
import { readRange } from "../inspect.ts"
import * as Folder from "./folder.ts"
import { type Journal, parseJournal } from "./journalText.ts"

/** The workspaces that have a journal. */
export const keys = (state: Folder.StateFolder): Effect.Effect<ReadonlyArray<string>, StateError> =>
  Effect.map(Folder.namesIn(state.fs, state.places.journals), (names) =>
    names
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => basename(name, ".jsonl"))
      .filter(Folder.isKey),
  )

export const read = Effect.fnUntraced(function* (
  workspace: Folder.Workspace,
): Effect.fn.Return<Journal, StateError | DamagedJournal> {
  const parsed = parseJournal(
    workspace,
    (yield* Folder.read(workspace.state.fs, workspace.journal)) ?? new Uint8Array(),
  )
  return "_tag" in parsed ? yield* parsed : parsed
})

/** Tells cheaply, without reading it all, that a journal of this size has no unfinished transaction. */
export const endsSettled = ({ state, journal }: Folder.Workspace, size: number): Effect.Effect<boolean, StateError> => {
  const ending = jsonLines([{ mark: "ended" }])
  if (size < ending.length) return Effect.succeed(size === 0)
  const end = ignoreReasons(readRange(state.fs, journal, size - ending.length, size), "NotFound")
  return Effect.map(Folder.inState(end), (bytes) => bytes === undefined || sameBytes(bytes, ending))
}

/** The journal's side of one transaction. */
export interface Writer {
  /** Makes what has been written durable. */
  readonly sync: Effect.Effect<void, StateError>
  /** Adds marks, which a power cut may lose unless they are synced. */
  mark(marks: ReadonlyArray<Mark>, options?: { readonly sync: boolean }): Effect.Effect<void, StateError>
  /** Durably takes back whatever a failed write left. */
  readonly unmark: Effect.Effect<void, StateError>
  /** Durably forgets the transaction, which must have left no trace in the workspace. */
  readonly erase: Effect.Effect<void, StateError>
}

/** Goes on with the transaction that starts at `offset` in a journal of `size` bytes. */
export const resume = ({ state: { fs }, journal }: Folder.Workspace, offset: number, size: number): Writer => {
  // A journal that someone has deleted holds no mark.
  const cutTo = (length: number) => Folder.inState(ignoreReasons(fs.truncate(journal, length), "NotFound"))
  return {
    sync: Folder.inState(
      offset === 0 ? together([fs.syncFile(journal), fs.syncFolder(dirname(journal))]) : fs.syncFile(journal),
    ),
    mark: (marks, options) => {
      const lines = jsonLines(marks)
      const written = Folder.inState(fs.writeFile(journal, lines, { how: "append", sync: options?.sync }))
      return Effect.map(written, () => void (size += lines.length))
    },
    unmark: Effect.suspend(() => cutTo(size)),
    erase: Effect.suspend(() => cutTo(offset)),
  }
}

/** The end of a settled journal, and what its lines say about the workspace. */
export interface End {
  readonly workspace: Folder.Workspace
  readonly offset: number
  readonly roots: readonly [string, ...ReadonlyArray<string>]
  readonly retention: Retention
}

/** Writes a transaction's first line. It survives a kill from now on, and a power cut once synced. */
export const begin = Effect.fnUntraced(function* (
  { workspace, offset, roots, retention }: End,
  line: Omit<Begin, "roots" | "outside">,
) {
  const { fs } = workspace.state
  const { journal, identity, user } = workspace
  const header: ReadonlyArray<Header> =
    offset === 0
      ? [
          {
            format: FORMAT,
            root: roots[0],
            identity,
            user,
            retention,
            history: (yield* fs.stat(workspace.history))?.size ?? 0,
          },
        ]
      : []
  const outside = line.steps.map(({ path }) => path).filter((path) => !roots.some((root) => isWithin(root, path)))
  const lines = jsonLines([...header, { ...line, roots, outside }])
  const write = fs.writeFile(journal, lines, { how: "append", mode: Folder.PRIVATE_FILE })
  yield* Effect.tapError(offset === 0 ? Folder.withFolder(fs, dirname(journal), write) : write, () =>
    Effect.ignore(fs.truncate(journal, offset)),
  )
  return resume(workspace, offset, offset + lines.length)
}, Folder.inState)

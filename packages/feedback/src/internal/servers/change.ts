/** Works out what a server is shown for one change: the changed files, and others that the model met lately. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import { decode } from "@emend/text/TextFile"
import type { FileChange } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import { FileEvent } from "./protocol.ts"

export const OPEN_DOCUMENTS = 40
const DOCUMENT_SIZE = 1024 * 1024

export interface DiskEvent {
  readonly path: string
  readonly type: (typeof FileEvent)[keyof typeof FileEvent]
}

export interface Change {
  /** The text of each document, by path. */
  readonly before: ReadonlyMap<string, string>
  readonly after: ReadonlyMap<string, string>
  /** Where each moved file was. */
  readonly origins: ReadonlyMap<string, string>
  readonly events: ReadonlyArray<DiskEvent>
  /** How many changed files are left unchecked, being too large or too many. */
  readonly skipped: number
}

export const eventsOf = (files: ReadonlyArray<FileChange>): Array<DiskEvent> =>
  files.flatMap(({ kind, absolutePath: path, from }) => [
    ...(from ? [{ path: from.absolutePath, type: FileEvent.deleted }] : []),
    { path, type: kind === "changed" ? FileEvent.changed : kind === "removed" ? FileEvent.deleted : FileEvent.created },
  ])

const readDocument = (fs: FileSystemService["Service"], path: string) =>
  Effect.gen(function* () {
    const info = yield* fs.stat(path)
    return info?.kind === "file" && info.size <= DOCUMENT_SIZE ? decode(yield* fs.readFile(path)).text : undefined
  }).pipe(Effect.orElseSucceed(() => undefined))

/** An append and a plain move come without content. */
const textsOf = Effect.fnUntraced(function* (fs: FileSystemService["Service"], file: FileChange) {
  if (file.kind === "removed") return { before: file.oldContent, after: undefined }
  const after = file.newContent ?? (yield* readDocument(fs, file.absolutePath))
  if (file.kind === "added") return { before: undefined, after }
  return { before: file.oldContent ?? after?.slice(0, after.length - (file.appended?.length ?? 0)), after }
})

/** `recent` is newest first. Those files are read anew each time, since anyone may have changed them. */
export const loadChange = Effect.fnUntraced(function* (
  fs: FileSystemService["Service"],
  files: ReadonlyArray<FileChange>,
  covers: (path: string) => boolean,
  recent: ReadonlyArray<string>,
): Effect.fn.Return<Change> {
  const before = new Map<string, string>()
  const after = new Map<string, string>()
  const origins = new Map<string, string>()
  const add = (texts: Map<string, string>, path: string, text: string | undefined) => {
    if (text !== undefined && text.length <= DOCUMENT_SIZE && covers(path)) texts.set(path, text)
  }

  let skipped = 0
  for (const file of files) {
    const { absolutePath: path, from } = file
    const origin = from?.absolutePath ?? path
    if (file.type !== "text" || !(covers(path) || covers(origin))) continue
    if (after.size < OPEN_DOCUMENTS) {
      const texts = yield* textsOf(fs, file)
      if (before.size < OPEN_DOCUMENTS || file.kind !== "removed") add(before, origin, texts.before)
      add(after, path, texts.after)
      origins.set(path, origin)
    }
    if (file.kind !== "removed" && covers(path) && !after.has(path)) skipped++
  }

  const events = eventsOf(files)
  const affected = new Set(events.map(({ path }) => path))
  for (const path of recent) {
    if (after.size >= OPEN_DOCUMENTS || affected.has(path)) continue
    const text = yield* readDocument(fs, path)
    add(before, path, text)
    add(after, path, text)
  }
  return { before, after, origins, events, skipped }
})

/** One change as a server is shown it: the files that it covers, before and after. */
import type { Sources } from "@emend/tools/ports/Sources"
import type { FileChange } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import { basename } from "node:path"
import { type DiskEvent, FileEvent } from "./protocol.ts"
import type { Server } from "./server.ts"

/** The most files that one check covers. */
export const CHECKED_FILES = 1000
export const DOCUMENT_SIZE = 1024 * 1024

/** One file's part in a change. A side is missing where the file is. */
export interface Revision {
  readonly before?: { readonly path: string; readonly text: string } | undefined
  readonly after?: { readonly path: string; readonly text: string } | undefined
}

export interface Change {
  readonly revisions: ReadonlyArray<Revision>
  /** It also changed how the project is set up, which can affect any file. */
  readonly reconfigures: boolean
  readonly events: ReadonlyArray<DiskEvent>
  /** Changed files that cannot be checked, being too large or too many. */
  readonly skipped: ReadonlyArray<string>
}

export const eventsOf = (files: ReadonlyArray<FileChange>): Array<DiskEvent> =>
  files.flatMap(({ kind, absolutePath: path, from }) => [
    ...(from ? [{ path: from.absolutePath, type: FileEvent.deleted }] : []),
    { path, type: kind === "changed" ? FileEvent.changed : kind === "removed" ? FileEvent.deleted : FileEvent.created },
  ])

/** The paths that are gone after a change. */
export const removedBy = ({ events }: Pick<Change, "events">): Array<string> =>
  events.filter(({ type }) => type === FileEvent.deleted).map(({ path }) => path)

export const readDocument = (sources: Sources, path: string) =>
  Effect.map(sources.text(path), (text) => (text !== undefined && text.length <= DOCUMENT_SIZE ? text : undefined))

/** An append, a plain move and a large delete come without content. */
const textsOf = Effect.fnUntraced(function* (sources: Sources, file: FileChange) {
  if (file.kind === "removed") return { before: file.oldContent ?? "", after: undefined }
  const after = file.newContent ?? (yield* sources.text(file.absolutePath))
  if (file.kind === "added") return { before: undefined, after }
  return { before: file.oldContent ?? after?.slice(0, after.length - (file.appended?.length ?? 0)), after }
})

export const loadChange = Effect.fnUntraced(function* (
  sources: Sources,
  files: ReadonlyArray<FileChange>,
  { covers, program }: Server,
): Effect.fn.Return<Change> {
  const setUp = program.preset?.configuration
  const revisions: Array<Revision> = []
  const skipped: Array<string> = []
  const side = (path: string, text: string | undefined) =>
    text !== undefined && text.length <= DOCUMENT_SIZE && covers(path) ? { path, text } : undefined

  for (const file of files) {
    const { absolutePath: path, from } = file
    const origin = from?.absolutePath ?? path
    if (file.type === "folder" || !(covers(path) || covers(origin))) continue
    const texts = revisions.length < CHECKED_FILES ? yield* textsOf(sources, file) : undefined
    const revision = { before: side(origin, texts?.before), after: side(path, texts?.after) }
    if (revision.before ?? revision.after) revisions.push(revision)
    if (covers(path) && !(file.kind === "removed" ? revision.before : revision.after)) skipped.push(path)
  }
  const events = eventsOf(files)
  return { revisions, reconfigures: events.some(({ path }) => setUp?.test(basename(path))), events, skipped }
})

/** Two changes as one, from the state before the first. The first one's files are read anew. */
export const joinChanges = Effect.fnUntraced(function* (
  sources: Sources,
  first: Change,
  second: Change,
): Effect.fn.Return<Change> {
  const later = new Set(second.revisions)
  const continuing = new Map(second.revisions.map((revision) => [revision.before?.path, revision]))
  const created = new Map(second.revisions.flatMap((each) => (each.before ? [] : [[each.after?.path, each] as const])))
  const revisions: Array<Revision> = []
  for (const { before, after } of first.revisions) {
    const next = after ? continuing.get(after.path) : created.get(before?.path)
    if (next) later.delete(next)
    const text = after && !next ? yield* readDocument(sources, after.path) : undefined
    revisions.push({ before, after: after && text !== undefined ? { path: after.path, text } : next?.after })
  }
  const events = new Map([...first.events, ...second.events].map((event) => [event.path, event]))
  const all = [...revisions, ...later]
  const dropped = all.slice(CHECKED_FILES).flatMap(({ after }) => after?.path ?? [])
  return {
    revisions: all.slice(0, CHECKED_FILES),
    reconfigures: first.reconfigures || second.reconfigures,
    events: [...events.values()],
    skipped: [...new Set([...first.skipped, ...second.skipped, ...dropped])],
  }
})

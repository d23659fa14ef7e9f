/** Has a server check files after a change, and before it where that is needed to tell whose errors they are. */
import type { Diagnostic } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import type { Change } from "./change.ts"
import type { Ready } from "./client.ts"
import type { Texts } from "./documents.ts"
import { beforeRemoving, type Checked, compare } from "./errors.ts"
import { FileEvent } from "./protocol.ts"
import type { Revision } from "./revision.ts"

export interface Compared {
  readonly introduced: ReadonlyArray<Diagnostic>
  readonly older: ReadonlyArray<Diagnostic>
}

interface Hints {
  /** Files that were checked in the state before the change. */
  readonly known?: ReadonlyMap<string, Checked>
  /** The words in which an error's message may differ and still be the same error. */
  readonly renamed?: RegExp
}

const textsOf = (revisions: ReadonlyArray<Revision>, side: keyof Revision): Texts =>
  new Map(revisions.flatMap(({ [side]: file }) => (file ? [[file.path, file.text] as const] : [])))

/** The documents as the change left them, with some that it did not touch. */
export const textsAfter = ({ revisions }: Change, others: Texts): Texts =>
  new Map([...textsOf(revisions, "after"), ...others])

/** The disk already has the new files, and showing them as empty is the nearest thing to hiding them. */
const textsBefore = ({ revisions }: Change, others: Texts): Texts =>
  new Map([
    ...Array.from(textsOf(revisions, "after").keys(), (path) => [path, ""] as const),
    ...textsOf(revisions, "before"),
    ...others,
  ])

/** Where a file was before the change. Nowhere, if it is new. */
export const originOf = ({ revisions }: Change, path: string): string | undefined => {
  const revision = revisions.find(({ after }) => after?.path === path)
  return revision ? revision.before?.path : path
}

/** Checks `paths`, which are among the changed files and `others`. The server must be showing `textsAfter`. */
export const checkFiles = Effect.fnUntraced(function* (
  server: Ready,
  change: Change,
  others: Texts,
  paths: ReadonlyArray<string>,
  { known, renamed }: Hints = {},
) {
  const after = yield* server.errors(paths)
  const oldTexts = textsBefore(change, others)
  const recalled = (origin: string) =>
    known?.get(origin)?.text === oldTexts.get(origin) ? known?.get(origin) : undefined
  const suspects = paths
    .flatMap((path) => (after.get(path)?.errors.length ? (originOf(change, path) ?? []) : []))
    .filter((origin) => !recalled(origin))
  const before =
    suspects.length === 0
      ? undefined
      : yield* Effect.acquireUseRelease(
          Effect.sync(() => server.show(oldTexts)),
          () => server.errors(suspects),
          // Whatever happens, the server must not be left believing in the old content.
          () => Effect.sync(() => server.show(textsAfter(change, others))),
        )
  const removed = change.events.filter(({ type }) => type === FileEvent.deleted).map(({ path }) => path)
  const corrected = beforeRemoving(removed, change.touched.names, after.values())
  return new Map(
    Array.from(after, ([path, checked]): [string, Compared & { readonly checked: Checked }] => {
      const origin = originOf(change, path) ?? ""
      const earlier = before?.get(origin)
      return [path, { ...compare(earlier ? corrected(earlier) : recalled(origin), checked, renamed), checked }]
    }),
  )
})

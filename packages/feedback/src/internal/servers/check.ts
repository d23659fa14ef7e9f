/** Has a server check the state before a change, where that is needed to tell whose errors it now finds. */
import type { Diagnostic } from "@emend/tools/Result"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { type Change, removedBy, type Revision } from "./change.ts"
import type { Ready } from "./client.ts"
import type { Texts } from "./documents.ts"
import { beforeRemoving, type Checked, compare } from "./errors.ts"

/** Files that a change did not touch are opened this many at a time. */
export const BATCH = 40

export interface Compared {
  readonly introduced: ReadonlyArray<Diagnostic>
  readonly older: ReadonlyArray<Diagnostic>
}

type Revised = Pick<Change, "revisions" | "events">

interface Hints {
  /** The names that the change touched. */
  readonly names?: Iterable<string>
  /** Other names by which the files that it removed were imported. */
  readonly aliases?: Iterable<string>
  /** The words in which an error's message may differ and still be the same error. */
  readonly renamed?: RegExp
}

const textsOf = (revisions: ReadonlyArray<Revision>, side: keyof Revision): Texts =>
  new Map(revisions.flatMap(({ [side]: file }) => (file ? [[file.path, file.text] as const] : [])))

/** The documents as the change left them, with some that it did not touch. */
export const textsAfter = ({ revisions }: Revised, others: Texts): Texts =>
  new Map([...others, ...textsOf(revisions, "after")])

/** The disk already has the new files, and showing them as empty is the nearest thing to hiding them. */
const textsBefore = ({ revisions }: Revised, others: Texts): Texts =>
  new Map([
    ...others,
    ...Array.from(textsOf(revisions, "after").keys(), (path) => [path, ""] as const),
    ...textsOf(revisions, "before"),
  ])

/** Where a file was before the change, and its text if that was another. Nowhere, if it is new. */
export const originOf = ({ revisions }: Revised, path: string): { path: string; text?: string } | undefined => {
  const revision = revisions.find(({ after }) => after?.path === path)
  return revision ? revision.before : { path }
}

/**
 * Sorts the errors found `after` a change. Going back to the old texts makes a server analyse anew all that depends on
 * them, so it is done once for all of these files. `others` stay open.
 */
export const compareWithBefore = Effect.fnUntraced(function* (
  server: Ready,
  change: Revised,
  others: Texts,
  after: ReadonlyMap<string, Checked>,
  { names = [], aliases = [], renamed }: Hints = {},
) {
  const suspects = [...after].flatMap(([path, { text, errors }]) => {
    const origin = errors.length > 0 ? originOf(change, path) : undefined
    return origin ? [[origin.path, text] as const] : []
  })
  const before = new Map<string, Checked>()
  yield* Effect.forEach(
    Arr.chunksOf(suspects, BATCH),
    Effect.fnUntraced(function* (batch) {
      server.show(textsBefore(change, new Map([...others, ...batch])))
      for (const [path, checked] of yield* server.errors(batch.map(([path]) => path))) before.set(path, checked)
    }),
  ).pipe(
    // Whatever happens, the server must not be left believing in the old content.
    Effect.ensuring(Effect.sync(() => suspects.length > 0 && server.show(textsAfter(change, others)))),
  )
  const corrected = beforeRemoving(removedBy(change), aliases, [...names], after.values())
  return new Map(
    Array.from(after, ([path, checked]): [string, Compared] => {
      const earlier = before.get(originOf(change, path)?.path ?? "")
      return [path, compare(earlier && corrected(earlier), checked, renamed)]
    }),
  )
})

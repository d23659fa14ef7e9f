/** What the errors of each file are compared with: an earlier check, or the state before some change. */
import type { Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import { type Change, joinChanges, readDocument } from "./change.ts"
import { originOf } from "./check.ts"
import type { Checked } from "./errors.ts"

export const makeBaselines = () => {
  /** Each file's last check. It holds until a change reaches the file, or something changes from outside. */
  const known = new Map<string, Checked>()
  let outsideChanges = 0
  /** Files that a change reached and its check left out, each with all that has changed since before that. */
  let owed = new Map<string, Change>()
  /** The same for a change whose reach is not known. It stands for every file that has not been checked since. */
  let unbounded: { readonly since: Change; readonly checked: Set<string> } | undefined

  /** The changes since a file's errors were last told, of which `change` is the latest. */
  const since = (path: string, change: Change) =>
    owed.get(path) ?? (unbounded && !unbounded.checked.has(path) ? unbounded.since : change)

  return {
    since,
    owed: () => [...owed.keys()],

    /** Adds a change to what lies between the owed files and their last check. */
    follow: Effect.fnUntraced(function* (latest: Change, sources: Sources) {
      const joined = new Map<Change, Change>()
      for (const each of new Set(owed.values())) joined.set(each, yield* joinChanges(sources, each, latest))
      const moved = new Map(latest.revisions.map(({ before, after }) => [before?.path, after?.path]))
      const kept = new Map<string, Change>()
      for (const [old, change] of owed) {
        const path = moved.has(old) ? moved.get(old) : old
        // One that is gone or too large has been told of, and would be owed for ever.
        if (path === undefined || (yield* readDocument(sources, path)) === undefined) known.delete(old)
        else kept.set(path, joined.get(change) ?? change)
      }
      owed = kept
      unbounded &&= { ...unbounded, since: yield* joinChanges(sources, unbounded.since, latest) }
    }),

    /** For changes that reach files of which no check is kept, as with a build. */
    forget: () => known.clear(),

    /** `count` grows with each change from outside. */
    noteOutsideChanges(count: number): void {
      if (count !== outsideChanges) known.clear()
      outsideChanges = count
    },

    /** The check of a file, which now has this text, from before `change`. */
    recall(path: string, text: string, change: Change): Checked | undefined {
      const origin = originOf(change, path)
      const checked = origin && known.get(origin.path)
      return checked?.text === (origin?.text ?? text) ? checked : undefined
    },

    /** After a check of `change`, which reaches the files `checked` and `missed`, and others unless `isAll`. */
    advance(change: Change, checked: ReadonlyMap<string, Checked>, missed: ReadonlyArray<string>, isAll: boolean) {
      for (const path of missed) owed.set(path, since(path, change))
      if (!isAll) {
        known.clear()
        unbounded = { since: unbounded?.since ?? change, checked: new Set() }
      }
      for (const [path, each] of checked) {
        known.set(path, each)
        owed.delete(path)
        unbounded?.checked.add(path)
      }
    },
  }
}

export type Baselines = ReturnType<typeof makeBaselines>

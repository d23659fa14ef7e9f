/** One pass of a server over files, which keeps what it has found when the time runs out. */
import type { Sources } from "@emend/tools/ports/Sources"
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Baselines } from "./baselines.ts"
import { type Change, readDocument, removedBy } from "./change.ts"
import { BATCH, type Compared, compareWithBefore, textsAfter } from "./check.ts"
import type { Ready } from "./client.ts"
import { type Checked, compare } from "./errors.ts"
import type { Reach } from "./reach.ts"
import { isShadowed } from "./shadows.ts"

/** Errors are asked for this many files at a time, so that little is lost at a timeout. */
const STEP = 8

export const makePass = (change: Change, reach: Reach, baselines: Baselines, sources: Sources) => {
  const changed = textsAfter(change, new Map())
  const results = new Map<string, Compared>()
  const checked = new Map<string, Checked>()
  /** Files whose errors are all called introduced, since the server cannot be shown the state before. */
  const unsure = new Set<string>()
  /** Files with errors that have yet to be sorted, by the changes since their last check. */
  const suspects = new Map<Change, Map<string, Checked>>()
  /** Open throughout, since they may have unsaved text. */
  let kept = new Map<string, string>()

  /** The other documents that are open. A server that pushes is asked anew about all that a `show` leaves open. */
  let open = new Map<string, string>()

  const read = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    const texts = new Map<string, string>()
    for (const path of paths) {
      const text = changed.get(path) ?? kept.get(path) ?? (yield* readDocument(sources, path))
      if (text !== undefined) texts.set(path, text)
    }
    return texts
  })

  /** A removed file is in no project, whatever a server is shown, so the types that it gave to all stay lost. */
  const canShowBefore = (since: Change, path: string, text: string) =>
    !since.reconfigures &&
    !since.skipped.includes(path) &&
    !(reach.isEverywhere && removedBy(since).length > 0) &&
    !isShadowed(since, path, text)

  const note = (path: string, now: Checked) => {
    const since = baselines.since(path, change)
    const earlier = baselines.recall(path, now.text, since)
    const isUnsorted = now.errors.length > 0 && earlier === undefined
    if (isUnsorted && canShowBefore(since, path, now.text)) {
      return void suspects.set(since, (suspects.get(since) ?? new Map<string, Checked>()).set(path, now))
    }
    if (isUnsorted) unsure.add(path)
    results.set(path, compare(earlier, now))
    checked.set(path, now)
  }

  const sortSuspects = Effect.fnUntraced(function* (ready: Ready) {
    for (const [since, after] of suspects) {
      open = new Map()
      const compared = yield* compareWithBefore(ready, since, kept, after, reach)
      compared.forEach((each, path) => results.set(path, each))
      after.forEach((each, path) => checked.set(path, each))
      suspects.delete(since)
    }
  })

  /** Stops to sort the errors so far whenever half of the time to the `deadline` has gone. */
  const findErrors = Effect.fnUntraced(function* (ready: Ready, paths: Iterable<string>, deadline: number) {
    const isDone = (path: string) => checked.has(path) || [...suspects.values()].some((each) => each.has(path))
    let halfway = ((yield* Clock.currentTimeMillis) + deadline) / 2
    for (const batch of Arr.chunksOf(
      [...new Set(paths)].filter((path) => !isDone(path)),
      BATCH,
    )) {
      const texts = yield* read(batch)
      for (const some of Arr.chunksOf([...texts.keys()], STEP)) {
        if (some.some((path) => !changed.has(path) && !kept.has(path) && !open.has(path))) {
          open = texts
          ready.show(textsAfter(change, new Map([...kept, ...open])))
        }
        for (const [path, now] of yield* ready.errors(some)) note(path, now)
        if ((yield* Clock.currentTimeMillis) < halfway) continue
        yield* sortSuspects(ready)
        halfway = ((yield* Clock.currentTimeMillis) + deadline) / 2
      }
    }
  })

  return {
    changed,
    results,
    checked,
    unsure,
    findErrors,
    sortSuspects,

    /** Tells the server of the change, and opens the files that the model met lately. */
    begin: Effect.fnUntraced(function* (ready: Ready, recent: ReadonlyArray<string>) {
      kept = yield* read(recent)
      ready.announce(change.events, textsAfter(change, kept))
    }),
  }
}

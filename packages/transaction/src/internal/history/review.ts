/** Recorded changes with their content, for showing. */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import type { Change, Replace } from "../../ChangeSet.ts"
import { sameBytes } from "../bytes.ts"
import { isTail, LEAD_BYTES, type Tail } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { look } from "../inspect.ts"
import type { Lookup } from "../state/content.ts"
import type { Files } from "../state/folder.ts"
import { loadAfter, loadBefore, loadBytes } from "./entry.ts"
import { type Merge, mergeStates } from "./merging.ts"
import type { Stretch } from "./timeline.ts"

type Part = Stretch | Tail

export const load = Effect.fnUntraced(function* (lookup: Lookup, part: Part) {
  const { path } = part
  if (isTail(part)) {
    const bytes = yield* loadBytes(lookup, path, part.content)
    return (
      part.kind === "append" ? { kind: "append", path, bytes } : { kind: "retract", path, at: part.at, bytes }
    ) satisfies Change
  }
  const [before, after] = [yield* loadBefore(lookup, part.first), yield* loadAfter(lookup, part.last)]
  return { kind: "replace", path, before, after, movedFrom: part.movedFrom } satisfies Change
})

/** How many bytes loading them takes. */
export const sizeOf = (parts: ReadonlyArray<Part>): number =>
  parts
    .flatMap((part) =>
      isTail(part) ? [part.content] : [part.first.before, part.last.after].filter((state) => state.kind === "file"),
    )
    .reduce((sum, { size }) => sum + size, 0)

/** A larger file is a log, of which only what was appended is shown. */
const LARGEST_WHOLE = 16 * 1024 * 1024

/** An append as a change of the whole file, if what came before it is still at the start of a `later` version. */
const asWhole = (tail: Tail, bytes: Uint8Array, later: FileState.FileState): Replace | undefined => {
  const { path, at, lead } = tail
  if (later.kind !== "file" || !sameBytes(later.bytes.subarray(at, at + bytes.length), bytes)) return undefined
  if (lead !== undefined && lead !== FileState.hashOf(later.bytes.subarray(Math.max(0, at - LEAD_BYTES), at)))
    return undefined
  const upTo = (end: number) => FileState.file(later.bytes.subarray(0, end), later.mode)
  return { kind: "replace", path, before: upTo(at), after: upTo(at + bytes.length) }
}

const present = Effect.fnUntraced(
  function* (fs: Files, path: string) {
    const info = yield* look(fs, { path })
    return info?.kind === "file" && info.size <= LARGEST_WHOLE ? yield* FileState.load(fs, path) : FileState.absent
  },
  Effect.orElseSucceed(() => FileState.absent),
)

const joinedWith = (merge: Merge, first: Replace, { before, after }: Replace): Replace | undefined => {
  const end = FileState.equals(first.after, before)
    ? after
    : mergeStates(merge, first.path, { base: before, ours: after, now: first.after })
  return end && { ...first, after: end, movedFrom: end.kind === "absent" ? undefined : first.movedFrom }
}

/**
 * One change for each path, where that can be had: appends become changes of the whole file, and changes between which
 * someone else made theirs are merged, without those.
 */
export const combined = Effect.fnUntraced(function* (
  fs: Files,
  lookup: Lookup,
  parts: ReadonlyArray<Part>,
  merge: Merge,
) {
  const all: Array<Change> = []
  for (const [path, own] of groupBy(parts, ({ path }) => path)) {
    const newestFirst: Array<Change> = []
    let later: FileState.FileState | undefined
    for (const part of own.toReversed()) {
      const change: Change = yield* load(lookup, part)
      const isAppend = isTail(part) && change.kind === "append"
      const whole: Change = (isAppend && asWhole(part, change.bytes, later ?? (yield* present(fs, path)))) || change
      if (whole.kind === "replace") later = whole.before
      newestFirst.push(whole)
    }
    const joined: Array<Change> = []
    for (const change of newestFirst.reverse()) {
      const last = joined.at(-1)
      const both = last?.kind === "replace" && change.kind === "replace" ? joinedWith(merge, last, change) : undefined
      if (both === undefined) joined.push(change)
      else joined[joined.length - 1] = both
    }
    all.push(...joined.filter((change) => change.kind !== "replace" || !FileState.equals(change.before, change.after)))
  }
  return all
})

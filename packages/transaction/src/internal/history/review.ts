/** Recorded changes with their content, for showing. */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import type { Change } from "../../ChangeSet.ts"
import { isTail, type Recorded, type Replacement, summarise, type Tail } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { look } from "../inspect.ts"
import type { Lookup } from "../state/content.ts"
import type { Files } from "../state/folder.ts"
import { isModeOnly, loadAfter, loadBefore, loadBytes } from "./entry.ts"
import { type Merge, mergeStates } from "./merging.ts"
import { aroundAppend } from "./tails.ts"
import { net, type Stretch } from "./timeline.ts"

type Part = Stretch | Tail

export const load = Effect.fnUntraced(function* (lookup: Lookup, part: Part) {
  const { path } = part
  if (isTail(part)) {
    const bytes = yield* loadBytes(lookup, path, part.content)
    return (
      part.kind === "append" ? { kind: "append", path, bytes } : { kind: "retract", path, at: part.at, bytes }
    ) satisfies Change
  }
  // A change of mode is shown the same whatever the content.
  const modeOnly = isModeOnly(part.first, part.last)
  const find: Lookup = modeOnly ? () => Effect.succeed(new Uint8Array()) : lookup
  const last = modeOnly ? { ...part.last, delta: undefined } : part.last
  const [before, after] = [yield* loadBefore(find, part.first), yield* loadAfter(find, last)]
  return {
    kind: "replace",
    path,
    before,
    after,
    movedFrom: part.movedFrom,
    ...(modeOnly && { modeOnly }),
  } satisfies Change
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

const present = Effect.fnUntraced(
  function* (fs: Files, path: string) {
    const info = yield* look(fs, { path })
    return info?.kind === "file" && info.size <= LARGEST_WHOLE ? yield* FileState.load(fs, path) : FileState.absent
  },
  Effect.orElseSucceed(() => FileState.absent),
)

/** Turns appends into changes of the whole file, where what came before them can be found. */
const withWholeFiles = Effect.fnUntraced(function* (fs: Files, stored: Lookup, recorded: ReadonlyArray<Recorded>) {
  const contents = new Map<string, Uint8Array>()
  const lookup: Lookup = (hash) => (contents.has(hash) ? Effect.succeed(contents.get(hash)) : stored(hash))
  const next = new Map<string, Replacement>()
  const asWhole = Effect.fnUntraced(function* (tail: Tail) {
    const { path } = tail
    const later = next.get(path)
    const states = aroundAppend(tail, yield* later === undefined ? present(fs, path) : loadBefore(lookup, later))
    if (states === undefined) return tail
    for (const { hash, bytes } of Object.values(states)) contents.set(hash, bytes)
    const whole: Replacement = {
      kind: "replace",
      path,
      before: summarise(states.before),
      after: summarise(states.after),
    }
    return whole
  })
  const changes: Array<Recorded> = []
  for (const change of recorded.toReversed()) {
    const whole: Recorded = change.kind === "append" ? yield* asWhole(change) : change
    if (!isTail(whole) && !whole.modeOnly) next.set(whole.path, whole)
    changes.push(whole)
  }
  return { changes: changes.reverse(), lookup }
})

/**
 * One change for each path, where that can be had: appends become changes of the whole file, and changes between which
 * someone else made theirs are merged, without those.
 */
export const combined = Effect.fnUntraced(function* (
  fs: Files,
  stored: Lookup,
  recorded: ReadonlyArray<Recorded>,
  merge: Merge,
) {
  const { changes, lookup } = yield* withWholeFiles(fs, stored, recorded)
  const all: Array<Change> = []
  for (const [path, parts] of groupBy(net(changes), ({ path }) => path)) {
    let last: Change | undefined
    for (const part of parts) {
      const change: Change = yield* load(lookup, part)
      const after: FileState.FileState | undefined =
        last?.kind === "replace" && !last.modeOnly && change.kind === "replace"
          ? mergeStates(merge, path, { base: change.before, ours: change.after, now: last.after })
          : undefined
      if (last !== undefined && after === undefined) all.push(last)
      last = last?.kind === "replace" && after !== undefined ? { ...last, after } : change
    }
    if (last !== undefined && !(last.kind === "replace" && FileState.equals(last.before, last.after))) all.push(last)
  }
  return all
})

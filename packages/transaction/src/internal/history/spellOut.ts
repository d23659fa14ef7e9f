/**
 * A rename records no names inside it and no content, while a diff goes file by file. What a rename took along is
 * worked out backwards, from the files as they are now and all that the history has recorded since.
 */
import * as FileState from "@emend/fs-service/FileState"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { type Entry, isTail, type Recorded, type Replacement, summarise, type Summary, type Tail } from "../formats.ts"
import { inOrderOfUndoing, isArrival, isRename } from "../renames.ts"
import type { Lookup } from "../state/content.ts"
import { placeOfDeleted } from "../state/deleted.ts"
import type { Files, Workspace } from "../state/folder.ts"
import { entriesOf, type Place } from "../trees.ts"
import type { Log } from "./log.ts"
import type { Item } from "./timeline.ts"

/** How much is read for one diff. Further files are known by their names alone. */
const MOST_READ = 64 * 1024 * 1024

/** What is at a name and inside it, by the rest of each path. */
type Tree = ReadonlyMap<string, Summary>

const absent = { kind: "absent" } as const

/** A change of mode alone has no stored content, so it is laid over the content that is at hand. */
const withModeOf = (summary: Summary, file: Summary | undefined): Summary =>
  file?.kind === "file" && summary.kind === "file" ? { ...file, mode: summary.mode } : absent

const reader = (contents: Map<string, Uint8Array>) => {
  let left = MOST_READ
  return Effect.fnUntraced(function* (place: Place, isKnown: (tail: string) => boolean) {
    const tree = new Map<string, Summary>()
    for (const { tail, info } of yield* Effect.orElseSucceed(entriesOf(place), () => [])) {
      if (isKnown(tail) || !["file", "folder", "symlink"].includes(info.kind)) continue
      const fits = info.kind !== "file" || info.size <= left
      const state = fits
        ? yield* Effect.orElseSucceed(FileState.load(place.fs, place.path + tail), () => undefined)
        : undefined
      tree.set(tail, state === undefined ? { kind: "unread", type: "file" } : summarise(state))
      if (state?.kind !== "file") continue
      contents.set(state.hash, state.bytes)
      left -= info.size
    }
    return tree
  })
}

/** What each end of a rename among these entries stood for. */
const treesIn = Effect.fnUntraced(function* (
  fs: Files,
  workspace: Workspace,
  entries: ReadonlyArray<Entry>,
  contents: Map<string, Uint8Array>,
  lookup: Lookup,
) {
  const read = reader(contents)
  const trees = new Map<Recorded, Tree>()
  /** The paths that were otherwise, at this point of the way back, than they are now. */
  const known = new Map<string, Summary>()
  const underWay = new Map<string | undefined, Tree>()
  const stateAt = Effect.fnUntraced(function* (path: string) {
    return known.get(path) ?? (yield* read({ fs, path }, (tail) => tail !== "")).get("")
  })
  const takeBack = Effect.fnUntraced(function* ({ kind, path, at, content }: Tail) {
    const later = yield* stateAt(path)
    const whole = later?.kind === "file" ? yield* lookup(later.hash) : undefined
    const end = kind === "append" ? new Uint8Array() : yield* lookup(content.hash)
    if (later?.kind !== "file" || whole === undefined || end === undefined) return
    const start = whole.subarray(0, at)
    const earlier = FileState.file(end.length === 0 ? start : Buffer.concat([start, end]), later.mode)
    contents.set(earlier.hash, earlier.bytes)
    known.set(path, summarise(earlier))
  })
  for (const change of entries.toReversed().flatMap(({ changes }) => inOrderOfUndoing(changes))) {
    if (isTail(change)) {
      yield* takeBack(change)
      continue
    }
    const { path, kept } = change
    if (change.modeOnly) known.set(path, withModeOf(change.before, yield* stateAt(path)))
    else if (!isRename(change)) known.set(path, change.before)
    else if (isArrival(change)) {
      const tree = yield* read({ fs, path }, (tail) => known.has(path + tail))
      for (const [name, state] of known) {
        if (state.kind !== "absent" && isWithin(path, name)) tree.set(name.slice(path.length), state)
      }
      for (const tail of tree.keys()) known.set(path + tail, absent)
      underWay.set(change.movedFrom ?? kept?.id, tree)
      trees.set(change, tree)
    } else {
      const tree =
        underWay.get(kept?.id ?? path) ?? (kept && (yield* read(placeOfDeleted(workspace, kept.id), () => false)))
      for (const [tail, state] of tree ?? []) known.set(path + tail, state)
      if (tree !== undefined) trees.set(change, tree)
    }
  }
  return trees
})

/** The same items with a change for each name that their renames took along, and a lookup that knows that content. */
export const spelledOut = Effect.fnUntraced(function* (
  fs: Files,
  workspace: Workspace,
  log: Log,
  items: ReadonlyArray<Item>,
) {
  const renaming = new Set(items.filter(({ live }) => live.some(isRename)).map(({ entry }) => entry))
  if (renaming.size === 0) return { items, lookup: log.lookup }
  const contents = new Map<string, Uint8Array>()
  const lookup: Lookup = (hash) => (contents.has(hash) ? Effect.succeed(contents.get(hash)) : log.lookup(hash))
  const entries = log.entries.slice(log.entries.findIndex((entry) => renaming.has(entry)))
  const trees = yield* treesIn(fs, workspace, entries, contents, lookup)

  // A file goes along as these changes left it, so that nobody else's come with it.
  const left = new Map<string, Summary>()
  const lifted = new Map<string, Summary>()
  const spell = (change: Replacement): ReadonlyArray<Replacement> =>
    [...(trees.get(change) ?? [])].map(([tail, found]): Replacement => {
      const path = change.path + tail
      if (isArrival(change)) {
        const movedFrom = change.movedFrom === undefined ? undefined : change.movedFrom + tail
        return { kind: "replace", path, before: absent, after: lifted.get(movedFrom ?? "") ?? found, movedFrom }
      }
      const ours = left.get(path)
      const before = ours?.kind === found.kind ? ours : found
      lifted.set(path, before)
      return { kind: "replace", path, before, after: absent }
    })
  const spelled = items.map(({ entry, live }) => ({
    entry,
    live: inOrderOfUndoing(live.toReversed())
      .toReversed()
      .flatMap((change): ReadonlyArray<Recorded> => {
        const changes = isTail(change) || !trees.get(change)?.size ? [change] : spell(change)
        for (const each of changes) {
          const after = isTail(each) ? absent : each.after
          left.set(each.path, !isTail(each) && each.modeOnly ? withModeOf(after, left.get(each.path)) : after)
        }
        return changes
      }),
  }))
  return { items: spelled, lookup }
})

/** Brings the baseline up to date with emend's own changes, which are in the history already. */
import { file, hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { type Entry, isTail, type Recorded, type Replacement, summarise, type Summary, type Tail } from "../formats.ts"
import { sameSummary } from "../history/entry.ts"
import type { Log } from "../history/log.ts"
import { aroundAppend } from "../history/tails.ts"
import { isInPlace } from "../history/way.ts"
import { isArrival, isDeparture, isRename, nearest, translate } from "../renames.ts"
import type { Batch, Difference, Point } from "./formats.ts"
import type { Pack } from "./pack.ts"
import { covers, inodeOf, renamed, type Row, type Rows, summaryOf, traitsOf, unknown, whyUnread } from "./rows.ts"

/** The index of the first entry after a point. */
export const indexAfter = (entries: ReadonlyArray<Entry>, { entry, time }: Point): number => {
  const index = entries.findLastIndex(({ id }) => id === entry)
  if (index >= 0 || entry === undefined) return index + 1
  return entries.findLastIndex((each) => each.time < time) + 1
}

/** Whether emend has changed anything itself since a point. */
export const hasOwnChanges = (entries: ReadonlyArray<Entry>, since: Point): boolean =>
  entries.slice(indexAfter(entries, since)).some(({ tracked }) => !tracked)

const rowOf = (state: Summary, old: Row | undefined): Row => {
  if (state.kind === "symlink") return { ...unknown, kind: "symlink", content: state.target }
  if (state.kind === "folder") return { ...(old?.kind === "folder" ? old : unknown), kind: "folder", mode: state.mode }
  if (state.kind !== "file") return unknown
  return {
    ...unknown,
    kind: "file",
    content: state.hash,
    size: state.size,
    mode: state.mode ?? old?.mode,
    owner: old?.owner,
    attributes: old?.attributes,
  }
}

/** What is renamed was not read, so the history cannot tell what else the same transaction did inside it. */
const afterRenames = (rows: Rows, changes: ReadonlyArray<Replacement>, others: ReadonlyArray<string>) => {
  const arrivals = changes.filter(isArrival)
  const moves = new Map(changes.filter(isDeparture).map(({ path }) => [path, ""]))
  for (const { path, movedFrom } of arrivals) if (movedFrom !== undefined) moves.set(movedFrom, path)
  const next = renamed(rows, moves)
  for (const { path } of arrivals) if (!next.has(path)) next.set(path, unknown)
  const ends = new Set(changes.map(({ path }) => path))
  const tangled = new Set(others.filter((path) => nearest(ends, path) !== undefined))
  for (const path of tangled) {
    for (const name of [path, translate(moves, path)]) if (nearest(next, name) !== undefined) next.set(name, unknown)
  }
  return { next, tangled }
}

/** The same changes, with each write in place under the other names too that its file had at both looks. */
const underAllNames = (changes: ReadonlyArray<Recorded>, known: Rows, now: Rows): ReadonlyArray<Recorded> => {
  const written = new Map(
    changes.flatMap((change) => (change.inode && isInPlace(change) ? [[change.inode, change]] : [])),
  )
  const [all, named] = [[...changes], new Set(changes.map(({ path }) => path))]
  for (const [path, row] of written.size === 0 ? [] : known) {
    const change = named.has(path) ? undefined : written.get(inodeOf(row))
    if (change !== undefined && inodeOf(now.get(path) ?? unknown) === change.inode) all.push({ ...change, path })
  }
  return all
}

/**
 * Gives the rows as the history's newest entry left them. Where an entry started from something else than was
 * expected, another program had been there first, and that comes as a batch of its own, from before the entry.
 */
export const catchUp = Effect.fnUntraced(function* (
  { known, pack, at: since }: { known: Rows; pack: Pack; at: Point },
  now: Rows,
  { entries, lookup }: Log,
) {
  const first = indexAfter(entries, since)
  const batches: Array<Batch> = []
  if (!hasOwnChanges(entries, since)) return { rows: known, batches }
  let rows = new Map(known)

  const afterTail = Effect.fnUntraced(function* (row: Row | undefined, { kind, at, content }: Tail) {
    if (row?.kind !== "file" || row.size !== (kind === "append" ? at : at + content.size)) return undefined
    const old = (yield* pack.read(row.content)) ?? (yield* lookup(row.content))
    const added = kind === "append" ? yield* lookup(content.hash) : new Uint8Array()
    if (old === undefined || added === undefined) return undefined
    const bytes = Buffer.concat([old.subarray(0, at), added])
    const hash = hashOf(bytes)
    yield* pack.add(hash, bytes)
    return { ...row, content: hash, size: bytes.length }
  })

  /** An append as a change of the whole file, if that still starts with all of it. */
  const asWhole = Effect.fnUntraced(function* (tail: Tail) {
    const row = now.get(tail.path)
    const bytes = tail.kind === "append" && row?.kind === "file" ? yield* pack.read(row.content) : undefined
    const states = bytes && aroundAppend(tail, file(bytes, row?.mode))
    if (states === undefined) return undefined
    for (const { hash, bytes } of Object.values(states)) yield* pack.add(hash, bytes)
    return { before: summarise(states.before), after: summarise(states.after) }
  })

  for (const [index, { changes, tracked, time }] of entries.entries()) {
    if (index < first || tracked) continue
    const renames = changes.filter((change): change is Replacement => !isTail(change) && isRename(change))
    const others = underAllNames(
      changes.filter((change) => !isRename(change)),
      known,
      now,
    )
    const paths = others.map(({ path }) => path)
    const moved = renames.length > 0 ? afterRenames(rows, renames, paths) : undefined
    rows = moved?.next ?? rows
    const differences: Array<Difference> = []
    const sources = new Map(
      others.map((change) => [change, isTail(change) ? undefined : rows.get(change.movedFrom ?? "")]),
    )
    for (const change of others) {
      const { path } = change
      const row = rows.get(path)
      if (moved?.tangled.has(path) || !covers(rows, path)) continue
      if (whyUnread(row) ?? whyUnread(now.get(path))) {
        rows.set(path, unknown)
        continue
      }
      const expected = isTail(change) ? yield* afterTail(row, change) : undefined
      const whole = isTail(change) ? (expected ? undefined : yield* asWhole(change)) : change
      if (whole === undefined) {
        rows.set(path, expected ?? unknown)
        continue
      }
      const before = summaryOf(row)
      const isOurs = covers(now, path) && !sameSummary(before, whole.before)
      const traits = before.kind === whole.before.kind ? {} : traitsOf(row)
      if (isOurs) differences.push({ path, before, after: whole.before, ...traits })
      // A file that emend made takes nothing from one that the command had removed.
      const model = sources.get(change) ?? (whole.before.kind === "absent" ? undefined : row)
      if (whole.after.kind === "absent") rows.delete(path)
      else rows.set(path, rowOf(whole.after, model))
    }
    if (differences.length > 0) batches.push({ at: { entry: entries[index - 1]?.id, time }, differences })
  }
  return { rows, batches }
})

/**
 * Taking renames back. The other changes were recorded under the names of their day, so they are first given the names
 * that their files have now. Once it is known what becomes of those, the renames are worked out as one set.
 */
import * as FileState from "@emend/fs-service/FileState"
import type { Failure, Info } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import type { Change, Replace } from "../../ChangeSet.ts"
import { isTail, type Recorded } from "../formats.ts"
import { look, spellingKey } from "../inspect.ts"
import { isArrival, isDeparture, nearest, translate } from "../renames.ts"
import type { Files } from "../state/folder.ts"

/** A larger file that is in the way is not taken into memory and checkpointed, not even by force. */
export const FOREIGN_BYTES = 256 * 1024 * 1024

/** Whether force may replace what is in the way. */
export const isForcible = ({ kind, size }: { readonly kind: string; readonly size: number }): boolean =>
  (kind === "file" || kind === "symlink") && size <= FOREIGN_BYTES

/** What the renames among some recorded changes amount to. */
export interface Traced {
  /** The other changes, newest first, under the names of now. */
  readonly changes: ReadonlyArray<Recorded>
  /** By the name that each thing is to get, where it is now. */
  readonly places: ReadonlyMap<string, string>
  /** Stand-ins for names that are taken now and will be free. Nothing is there. */
  readonly voids: ReadonlyMap<string, string>
  /** What was renamed, by where it is now. */
  readonly types: ReadonlyMap<string, FileState.Unread["type"]>
}

/** `recorded` is newest first. */
export const trace = (recorded: ReadonlyArray<Recorded>): Traced => {
  const places = new Map<string, string>()
  const voids = new Map<string, string>()
  const types = new Map<string, FileState.Unread["type"]>()
  const underWay = new Map<string, ReadonlyArray<readonly [string, string]>>()
  const changes: Array<Recorded> = []
  /** The changes whose `movedFrom` is still to be translated, which takes the renames of their own entry. */
  const waiting = new Map<string, number>()
  const takeFrom = (path: string) => {
    const inside = [...places].filter(([name]) => isWithin(path, name))
    const all = [[path, translate(places, path)] as const, ...inside]
    for (const [name] of inside) places.delete(name)
    return all.map(([name, now]) => [name.slice(path.length), now] as const)
  }
  const vacate = (path: string) => {
    const [taken, standIn] = [takeFrom(path), join(dirname(path), `.emend-${voids.size}.void.tmp`)]
    places.set(path, standIn)
    voids.set(standIn, path)
    return taken
  }
  for (const change of recorded) {
    const { path } = change
    if (!isTail(change) && change.after.kind === "unread" && change.movedFrom !== undefined) {
      types.set(translate(places, path), change.after.type)
      underWay.set(change.movedFrom, vacate(path))
    } else if (!isTail(change) && isDeparture(change) && change.kept === undefined) {
      takeFrom(path)
      for (const [tail, now] of underWay.get(path) ?? []) places.set(path + tail, now)
    } else {
      const now = translate(places, path)
      const at = waiting.get(path) ?? -1
      const arrival = changes[at]
      if (waiting.delete(path) && arrival?.kind === "replace") changes[at] = { ...arrival, movedFrom: now }
      if (!isTail(change) && change.movedFrom !== undefined) waiting.set(change.movedFrom, changes.length)
      changes.push({ ...change, path: now })
      if (isArrival(change)) vacate(path)
    }
  }
  return { changes, places, voids, types }
}

const isGone = (change: Change | undefined) => change?.kind === "replace" && change.before.kind !== change.after.kind

/** Gives what is new the name that it has after the renames. */
const underFinalNames = ({ places }: Traced, changes: ReadonlyArray<Change>) => {
  const finals = new Map([...places].map(([path, now]) => [now, path]))
  return changes.flatMap((change): ReadonlyArray<Change> => {
    const path = translate(finals, change.path)
    if (path === change.path || change.kind !== "replace" || !isGone(change)) return [change]
    const halves: ReadonlyArray<Replace> = [
      { ...change, after: FileState.absent },
      { ...change, path, before: FileState.absent },
    ]
    return halves.filter(({ before, after }) => before.kind !== after.kind)
  })
}

const typeOf = ({ kind }: Info, recorded: FileState.Unread["type"] = "file") =>
  kind === "folder" || kind === "symlink" ? kind : recorded === "folder" || recorded === "symlink" ? "file" : recorded

/** The whole change set, given the `changes` that take back those of `traced`. */
export const withRenames = Effect.fnUntraced(function* (fs: Files, traced: Traced, changes: ReadonlyArray<Change>) {
  const { places, voids, types } = traced
  const byPath = new Map(changes.map((change) => [change.path, change]))
  const touched = new Set(traced.changes.map(({ path }) => path))
  const moving = [...places].filter(([, now]) => nearest(voids, now) === undefined && !isGone(byPath.get(now)))
  const lifted = new Set([...moving.map(([, now]) => now), ...changes.filter(isDeparture).map(({ path }) => path)])
  const landed = new Map<string, string>()
  const renames: Array<Replace> = []
  const disputed: Array<string> = []
  const blocked: Array<string> = []

  /** A folder that someone has made under the old name stays, and the entries of the one that moved join it. */
  const settle = Effect.fnUntraced(function* (
    now: string,
    path: string,
    occupant: string | undefined,
  ): Effect.fn.Return<void, Failure> {
    const info = yield* look(fs, { path: now })
    if (info === undefined) return touched.has(now) ? undefined : void disputed.push(now)
    const type = typeOf(info, types.get(now))
    if (![type, "file"].includes(types.get(now) ?? "file")) disputed.push(now)
    const isFree = occupant === undefined || lifted.has(occupant) || isGone(byPath.get(occupant))
    const exact = spellingKey(path) === spellingKey(now)
    const found = isFree ? undefined : yield* look(fs, { path: occupant, exact })
    if (found !== undefined && occupant !== undefined) {
      if (found.kind === "folder" && info.kind === "folder") {
        for (const { name } of yield* fs.list(now)) {
          const entry = join(now, name)
          if (!lifted.has(entry) && !isGone(byPath.get(entry)))
            yield* settle(entry, join(path, name), join(occupant, name))
        }
        return void renames.push({ kind: "replace", path: now, before: { kind: "folder" }, after: FileState.absent })
      }
      if (!isForcible(found) || byPath.has(occupant)) return void blocked.push(occupant)
      disputed.push(occupant)
      renames.push({
        kind: "replace",
        path: occupant,
        before: yield* FileState.load(fs, occupant),
        after: FileState.absent,
      })
    }
    const unread = { kind: "unread", type } as const
    renames.push(
      { kind: "replace", path: now, before: unread, after: FileState.absent },
      { kind: "replace", path, before: FileState.absent, after: unread, movedFrom: now },
    )
  })

  for (const [path, now] of moving.sort(([a], [b]) => a.length - b.length)) {
    // What the name would hold if nothing were renamed to it.
    const natural = translate(landed, path)
    const staysThere = nearest(lifted, dirname(natural)) === landed.get(nearest(landed, path) ?? "")
    landed.set(path, now)
    if (natural !== now || !staysThere) yield* settle(now, path, staysThere ? natural : undefined)
  }

  const taken = new Set(renames.map((change) => (isDeparture(change) ? undefined : change.movedFrom && change.path)))
  const others = underFinalNames(traced, changes).filter((change) => {
    if (change.kind !== "replace" || change.before.kind !== "absent") return true
    if (!taken.has(change.path) && nearest(voids, change.path) === undefined) return true
    if (change.after.kind !== "folder") blocked.push(change.path)
    return false
  })
  return { changes: [...others, ...renames], disputed, blocked }
})

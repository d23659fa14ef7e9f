/** Decides which history entries stay. Pure. */
import { type Content, type Entry, isTail, type Recorded, type Retention } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { derivedIn } from "../state/versions.ts"
import { contentNamedBy, deletedBy } from "./entry.ts"
import { broughtBackBy, withGaps } from "./gaps.ts"
import { isChange, type Item, replay } from "./timeline.ts"

export const DAY_MS = 24 * 60 * 60 * 1000

/** Pruning goes this far below the cap, so that it is not needed again after the next few changes. */
const HEADROOM = 0.8

/** This much of the cap is for the newest edits, so that deleted files cannot leave none to be undone. */
const EDITS_SHARE = 0.1

/** The content that must be stored whole for these entries, each once. */
export const wholeContentOf = (entries: ReadonlyArray<Entry>): ReadonlyArray<Content> => {
  const derived = derivedIn(entries)
  const named = entries.flatMap(contentNamedBy).filter(({ hash }) => !derived.has(hash))
  return [...new Map(named.map((content) => [content.hash, content])).values()]
}

export const weightOf = (entries: ReadonlyArray<Entry>): number =>
  wholeContentOf(entries).reduce((sum, { size }) => sum + size, 0) +
  [...deletedBy(entries).values()].reduce((sum, size) => sum + size, 0) +
  entries.reduce((sum, entry) => sum + JSON.stringify(entry).length, 0)

const recent = (entries: ReadonlyArray<Entry>, limit: number, now: number) => {
  const counts = new Map<string, number>()
  const verdicts = new Map<string, boolean>()
  for (const { kind, forced, session, checkpoint, time } of entries.toReversed()) {
    if (verdicts.has(checkpoint)) continue
    const counted = kind === "change" || forced === true
    if (counted) counts.set(session, (counts.get(session) ?? 0) + 1)
    verdicts.set(checkpoint, now - time < DAY_MS || (counted && (counts.get(session) ?? 0) <= limit))
  }
  return (entry: Entry) => verdicts.get(entry.checkpoint) === true
}

type Bundle = ReadonlyArray<Item>

/**
 * What stays or goes together, newest first. A checkpoint goes with the rewinds that took it back: without them it
 * would seem to be in effect, and without it their redo could not be undone. A rewind that has been redone goes with
 * its redo instead. A bundle is as old as the oldest of its entries that is still in effect.
 */
const bundlesOf = (items: ReadonlyArray<Item>): ReadonlyArray<Bundle> => {
  const checkpointOf = new Map(items.map(({ entry }) => [entry.id, entry.checkpoint]))
  const redos = items.filter(({ entry }) => entry.kind === "redo" && !isChange(entry))
  const redone = new Set(redos.flatMap(({ entry }) => entry.reverses ?? []).map(({ entry }) => entry))
  const joined = new Map<string, string>()
  const nameOf = (checkpoint: string) => {
    let name = checkpoint
    for (let next = joined.get(name); next !== undefined; next = joined.get(name)) name = next
    if (name !== checkpoint) joined.set(checkpoint, name)
    return name
  }
  for (const { entry } of items) {
    for (const reversal of redone.has(entry.id) ? [] : (entry.reverses ?? [])) {
      const [ours, theirs] = [nameOf(entry.checkpoint), nameOf(checkpointOf.get(reversal.entry) ?? entry.checkpoint)]
      if (ours !== theirs) joined.set(ours, theirs)
    }
  }
  const places = new Map(items.map((item, place) => [item, place]))
  const placeOf = (bundle: Bundle) => {
    const item = bundle.find(({ live }) => live.length > 0) ?? bundle.at(-1)
    return (item && places.get(item)) ?? 0
  }
  const bundles = [...groupBy(items, ({ entry }) => nameOf(entry.checkpoint)).values()]
  return bundles.sort((a, b) => placeOf(b) - placeOf(a))
}

/** Whether it holds a file that is nowhere else: one that was deleted, or someone's work that force replaced. */
const holdsOnlyCopy = ({ entry, live }: Item) => {
  const moved = new Set(live.map((change) => (isTail(change) ? undefined : change.movedFrom)))
  const loses = (change: Recorded) =>
    !isTail(change) &&
    (change.before.kind === "file" || (change.before.kind === "unread" && change.kept !== undefined)) &&
    (entry.forced || ((change.after.kind !== "file" || change.renewed) && !moved.has(change.path)))
  // A redo only repeats a change, which holds the same.
  return (entry.kind !== "redo" || isChange(entry)) && live.some(loses)
}

/** The longest start of a list that `fits`, given that a longer one fits no better. */
const longestStart = <A>(list: ReadonlyArray<A>, fits: (start: ReadonlyArray<A>) => boolean) => {
  let [low, high] = [0, list.length]
  while (low < high) {
    const length = Math.ceil((low + high) / 2)
    if (fits(list.slice(0, length))) low = length
    else high = length - 1
  }
  return list.slice(0, low)
}

/** The history as it should be from now on. At the cap the oldest edits go first, and then the oldest only copies. */
export const retained = (
  entries: ReadonlyArray<Entry>,
  retention: Retention,
  about: { readonly now: number; readonly isIdle: (session: string) => boolean },
): ReadonlyArray<Entry> => {
  const items = replay(entries)
  const whole = items.filter(({ entry }) => entry.pruned === undefined)
  const byId = new Map(entries.map((entry) => [entry.id, entry]))
  const bundles = bundlesOf(whole)
  /** A redo makes what it brought back as recent as itself. */
  const bundlesWith = (chosen: ReadonlyArray<Entry>) => {
    const wanted = new Set(chosen.flatMap((entry) => [entry, ...broughtBackBy(entry, byId)]))
    return bundles.filter((bundle) => bundle.some(({ entry }) => wanted.has(entry)))
  }
  const keeping = (kept: ReadonlyArray<Bundle>) => {
    const ids = new Set(kept.flat().map(({ entry }) => entry.id))
    return withGaps(items, ({ id }) => ids.has(id), about.isIdle)
  }

  const stored = whole.map(({ entry }) => entry)
  const isRecent = recent(stored, retention.checkpoints, about.now)
  const current = stored.filter((entry) => !about.isIdle(entry.session) && isRecent(entry))
  const young = bundlesWith(current)
  const room = retention.bytes * HEADROOM
  if (weightOf(keeping(young)) <= room) return keeping(young)

  // The newest stays whatever its size.
  const kept = new Set(bundlesWith(current.slice(-1)))
  const admit = (candidates: ReadonlyArray<Bundle>, limit: number) => {
    const fits = (more: ReadonlyArray<Bundle>) => weightOf(keeping([...kept, ...more])) <= limit
    for (const bundle of longestStart(candidates, fits)) kept.add(bundle)
  }
  const edits = young.filter((bundle) => !bundle.some(holdsOnlyCopy))
  // No room can be made for what is too large by itself, so no only copy is given up for it.
  const onlyCopies = young.filter(
    (bundle) => bundle.some(holdsOnlyCopy) && weightOf(bundle.map(({ entry }) => entry)) <= room,
  )
  const newest = weightOf(keeping([...kept]))
  admit(edits, Math.min(newest + retention.bytes * EDITS_SHARE, room))
  admit(onlyCopies, newest > room ? newest + room : room)
  admit(edits, room)
  return keeping([...kept])
}

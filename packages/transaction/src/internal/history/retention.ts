/** Decides which history entries stay. */
import type { Entry, Retention } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { contentNamedBy } from "./entry.ts"
import { isChange } from "./timeline.ts"

export const DAY_MS = 24 * 60 * 60 * 1000

/** Pruning goes this far below the cap, so that it is not needed again after the next few changes. */
const HEADROOM = 0.8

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

/** Weighs one list of entries after another, counting content for the first that names it. */
const scales = () => {
  const seen = new Set<string>()
  return (entries: ReadonlyArray<Entry>) => {
    const fresh = entries.flatMap(contentNamedBy).filter(({ hash }) => seen.size < seen.add(hash).size)
    const text = entries.reduce((sum, entry) => sum + JSON.stringify(entry).length, 0)
    return fresh.reduce((sum, { size }) => sum + size, text)
  }
}

export const weightOf = (entries: ReadonlyArray<Entry>): number => scales()(entries)

/**
 * What stays or goes together, newest first: a checkpoint, and those that it took back. They may still be in effect in
 * part, and come back whole with a redo, which could not be rewound without them.
 */
const bundlesOf = (entries: ReadonlyArray<Entry>): ReadonlyArray<ReadonlyArray<Entry>> => {
  const checkpointOf = new Map(entries.map(({ id, checkpoint }) => [id, checkpoint]))
  const unbundled = groupBy(entries, ({ checkpoint }) => checkpoint)
  return entries.toReversed().flatMap(({ checkpoint }) => {
    const members = new Set([checkpoint])
    const bundle: Array<Entry> = []
    for (const member of members) {
      for (const entry of unbundled.get(member) ?? []) {
        bundle.push(entry)
        for (const reversal of entry.reverses ?? []) members.add(checkpointOf.get(reversal.entry) ?? member)
      }
      unbundled.delete(member)
    }
    return bundle.length > 0 ? [bundle] : []
  })
}

/**
 * A rewind stays as long as anything that it took back does, which would otherwise seem to be in effect again. One that
 * has been redone can go, together with its redo.
 */
const keeping = (entries: ReadonlyArray<Entry>, wanted: (entry: Entry) => boolean) => {
  const kept = new Set<string>()
  const redos = entries.filter((entry) => entry.kind === "redo" && !isChange(entry))
  const redone = new Set(redos.flatMap(({ reverses = [] }) => reverses.map(({ entry }) => entry)))
  const isNeeded = ({ id, reverses = [] }: Entry) => !redone.has(id) && reverses.some(({ entry }) => kept.has(entry))
  return entries.filter((entry) => (wanted(entry) || isNeeded(entry)) && kept.add(entry.id))
}

export const retained = (
  entries: ReadonlyArray<Entry>,
  retention: Retention,
  about: { readonly now: number; readonly isIdle: (session: string) => boolean },
): ReadonlyArray<Entry> => {
  const isRecent = recent(entries, retention.checkpoints, about.now)
  const young = bundlesOf(entries).filter((bundle) =>
    bundle.some((entry) => !about.isIdle(entry.session) && isRecent(entry)),
  )
  const weigh = scales()
  let room = retention.bytes * HEADROOM
  // The newest stays whatever its size.
  const wanted = new Set(young.filter((bundle, age) => (room -= weigh(bundle)) >= 0 || age === 0).flat())
  return keeping(entries, (entry) => wanted.has(entry))
}

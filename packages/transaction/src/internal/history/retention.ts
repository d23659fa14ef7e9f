/** Decides which history entries stay. */
import type { Entry, Retention } from "../formats.ts"
import { contentNamedBy } from "./entry.ts"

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

/** Each entry's size, newest first, with content counted for the newest entry that names it. */
const weighed = (entries: ReadonlyArray<Entry>) => {
  const seen = new Set<string>()
  return entries.toReversed().map((entry) => {
    const fresh = contentNamedBy(entry).filter(({ hash }) => seen.size < seen.add(hash).size)
    return { entry, bytes: fresh.reduce((sum, { size }) => sum + size, JSON.stringify(entry).length) }
  })
}

export const weightOf = (entries: ReadonlyArray<Entry>): number =>
  weighed(entries).reduce((sum, { bytes }) => sum + bytes, 0)

/** Whole checkpoints go, oldest first. The newest stays whatever its size. */
const withinCap = (entries: ReadonlyArray<Entry>, cap: number) => {
  const dropped = new Set<string>()
  let total = 0
  for (const { entry, bytes } of weighed(entries)) if ((total += bytes) > cap) dropped.add(entry.checkpoint)
  dropped.delete(entries.at(-1)?.checkpoint ?? "")
  return (entry: Entry) => !dropped.has(entry.checkpoint)
}

/** A rewind stays as long as anything that it took back does, which would otherwise seem to be in effect again. */
const keeping = (entries: ReadonlyArray<Entry>, wanted: (entry: Entry) => boolean) => {
  const kept = new Set<string>()
  return entries.filter(
    (entry) => (wanted(entry) || entry.reverses?.some((reversal) => kept.has(reversal.entry))) && kept.add(entry.id),
  )
}

export const retained = (
  entries: ReadonlyArray<Entry>,
  retention: Retention,
  about: { readonly now: number; readonly isIdle: (session: string) => boolean },
): ReadonlyArray<Entry> => {
  const isRecent = recent(entries, retention.checkpoints, about.now)
  const young = keeping(entries, (entry) => !about.isIdle(entry.session) && isRecent(entry))
  return keeping(young, withinCap(young, retention.bytes * HEADROOM))
}

/** What pruning leaves in place of changes that are still in effect, so that no rewind passes over them unawares. */
import type { Entry } from "../formats.ts"
import { isChange, type Item } from "./timeline.ts"

/** How many checkpoint ids a gap remembers, and how many paths if there is nothing before it to rewind to. */
const MOST_NAMES = 100

/** The entries that a redo brought back. */
export const broughtBackBy = (redo: Entry, byId: ReadonlyMap<string, Entry>): ReadonlyArray<Entry> =>
  (redo.kind === "redo" && !isChange(redo) ? (redo.reverses ?? []) : [])
    .flatMap(({ entry }) => byId.get(entry)?.reverses ?? [])
    .flatMap(({ entry }) => byId.get(entry) ?? [])

/** One gap for pruned changes of one session, oldest first. */
const gapOf = (items: ReadonlyArray<Item>, last: Entry, leading: boolean): Entry => {
  const { id, checkpoint, time, session, tool } = last
  const paths = [...new Set(items.flatMap(({ live }) => live.map(({ path }) => path)))]
  const checkpoints = [...new Set(items.flatMap(({ entry }) => entry.pruned?.checkpoints ?? [entry.checkpoint]))]
  const pruned = { paths: leading ? paths.slice(-MOST_NAMES) : paths, checkpoints: checkpoints.slice(-MOST_NAMES) }
  return { id, kind: "change", checkpoint, time, session, tool, changes: [], pruned }
}

/**
 * The history with only the entries that are `kept`. Between two of those, each session's other changes become one gap,
 * where they last took effect. A gap with nothing before it only explains a refusal, so an idle session's is dropped.
 */
export const withGaps = (
  items: ReadonlyArray<Item>,
  kept: (entry: Entry) => boolean,
  isIdle: (session: string) => boolean,
): ReadonlyArray<Entry> => {
  const byId = new Map(items.map(({ entry }) => [entry.id, entry]))
  const lost = new Map(items.filter(({ entry }) => isChange(entry) && !kept(entry)).map((item) => [item.entry, item]))
  const landings = new Map(items.flatMap(({ entry }) => broughtBackBy(entry, byId).map((each) => [each, entry])))
  const entries: Array<Entry> = []
  const open = new Map<string, Array<Item>>()
  const close = () => {
    const leading = entries.length === 0
    for (const [session, run] of open) {
      const last = run.at(-1)?.entry
      if (last !== undefined && !(leading && isIdle(session))) entries.push(gapOf(run, last, leading))
    }
    open.clear()
  }
  for (const { entry } of items) {
    for (const each of [entry, ...broughtBackBy(entry, byId)]) {
      const item = (landings.get(each) ?? each) === entry ? lost.get(each) : undefined
      if (item === undefined || item.live.length === 0) continue
      const run = open.get(each.session) ?? []
      run.push(item)
      // A session's gap stands where its newest change did.
      open.delete(each.session)
      open.set(each.session, run)
    }
    if (!kept(entry)) continue
    close()
    entries.push(entry)
  }
  close()
  return entries
}

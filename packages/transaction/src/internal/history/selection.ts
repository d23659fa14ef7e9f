/** Chooses which recorded changes a rewind or a redo takes back. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { dirname } from "node:path"
import { NoCheckpoint } from "../../TransactionError.ts"
import { isTail, type Recorded, type Reversal } from "../formats.ts"
import { find, groups, isImplied, type Item } from "./timeline.ts"

export interface Selection {
  /** Newest first. */
  readonly changes: ReadonlyArray<Recorded>
  readonly reverses: ReadonlyArray<Reversal>
  readonly checkpoints: ReadonlyArray<string>
}

/** Whether a change only makes, removes or alters a folder, and so holds no content that could be lost. */
export const isFolderChange = (change: Recorded): boolean =>
  !isTail(change) && [change.before, change.after].every(({ kind }) => kind === "folder" || kind === "absent")

/** The paths asked for, with the other end of every move among them: half a move would lose or double a file. */
const withBothEnds = (changes: ReadonlyArray<Recorded>, asked: (path: string) => boolean): ReadonlySet<string> => {
  const otherEnds = new Map<string, Array<string>>()
  const join = (from: string, to: string) => otherEnds.get(from)?.push(to) ?? otherEnds.set(from, [to])
  for (const change of changes) {
    if (isTail(change) || change.movedFrom === undefined) continue
    join(change.path, change.movedFrom)
    join(change.movedFrom, change.path)
  }
  const chosen = new Set(changes.map(({ path }) => path).filter(asked))
  for (const path of chosen) for (const other of otherEnds.get(path) ?? []) chosen.add(other)
  return chosen
}

const select = (items: ReadonlyArray<Item>, asked: (path: string) => boolean): Selection => {
  const chosen = withBothEnds(
    items.flatMap(({ live }) => live),
    asked,
  )
  const parents = new Set<string>()
  for (const path of chosen) for (let up = dirname(path); !parents.has(up); up = dirname(up)) parents.add(up)
  const parts = items.toReversed().flatMap(({ entry, live }) => {
    const taken = live.filter(({ path }) => chosen.has(path))
    if (taken.length === 0) return []
    // The folders around them come back as they were, and those made for them go if they end up empty.
    const around = entry.changes.filter(
      (change) => isFolderChange(change) && parents.has(change.path) && (isImplied(change) || !chosen.has(change.path)),
    )
    const whole = taken.length === entry.changes.filter((change) => !isImplied(change)).length
    const reversal = { entry: entry.id, paths: whole ? undefined : taken.map(({ path }) => path) }
    return [{ changes: [...taken, ...around], reversal, checkpoint: entry.checkpoint }]
  })
  return {
    changes: parts.flatMap(({ changes }) => changes),
    reverses: parts.map(({ reversal }) => reversal),
    checkpoints: [...new Set(parts.map(({ checkpoint }) => checkpoint))],
  }
}

export const forRewind = (
  items: ReadonlyArray<Item>,
  request: {
    readonly session?: string | undefined
    readonly to?: string | undefined
    readonly paths?: ReadonlyArray<string> | undefined
  },
): Selection | NoCheckpoint => {
  const { session, to, paths = [] } = request
  const asked = (path: string) => paths.length === 0 || paths.some((folder) => isWithin(folder, path))
  const isChange = ({ entry }: Item) => entry.kind === "change" && (session === undefined || entry.session === session)
  let span: ReadonlyArray<Item>
  if (to === undefined) {
    const latest = items.findLast((item) => isChange(item) && item.live.some(({ path }) => asked(path)))
    span = items.filter(({ entry }) => entry.checkpoint === latest?.entry.checkpoint)
  } else {
    const group = find(groups(items, session), to, "rewind")
    if (group instanceof NoCheckpoint) return group
    const start = items.findIndex(({ entry }) => entry.checkpoint === group.id)
    span = items.slice(start).filter((item, index) => index === 0 || isChange(item))
  }
  const selection = select(span, asked)
  return selection.reverses.length > 0 ? selection : new NoCheckpoint({ action: "rewind", known: [] })
}

export const forRedo = (items: ReadonlyArray<Item>, session: string | undefined): Selection | NoCheckpoint => {
  const rewind = items.findLast(
    ({ entry, reversed }) =>
      entry.kind === "rewind" && !reversed && (session === undefined || entry.session === session),
  )?.entry
  if (rewind === undefined) return new NoCheckpoint({ action: "redo", known: [] })
  const undone = new Set(rewind.reverses?.map(({ entry }) => entry))
  const checkpoints = items.filter(({ entry }) => undone.has(entry.id)).map(({ entry }) => entry.checkpoint)
  return { changes: rewind.changes, reverses: [{ entry: rewind.id }], checkpoints: [...new Set(checkpoints.reverse())] }
}

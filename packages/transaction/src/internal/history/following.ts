/** Finding the files of the changes that are to be taken back, where moves that stay have renamed them since. */
import * as Effect from "effect/Effect"
import { type Entry, isTail, type Recorded } from "../formats.ts"
import { nearest, translate } from "../renames.ts"
import type { Files } from "../state/folder.ts"
import type { Part } from "./selection.ts"
import { isChange, replay } from "./timeline.ts"
import { lookOn } from "./way.ts"

/** One entry's moves, from old name to new. They happened together. */
interface Moves {
  readonly names: ReadonlyMap<string, string>
  /** They are among what is to be taken back. */
  readonly undone: boolean
}

type Move = Recorded & { readonly movedFrom: string }

const isMove = (change: Recorded): change is Move => !isTail(change) && change.movedFrom !== undefined

const isEdit = (change: Recorded) => isTail(change) || (change.before.kind === "file" && change.after.kind === "file")

/** For each entry, its moves that are in effect. Those of a rewind or a redo only cancel or repeat others. */
const inEffect = (entries: ReadonlyArray<Entry>) =>
  replay(entries).map(({ entry, live }) => (isChange(entry) ? live.filter(isMove) : []))

/** The moves that lead from the names as they were `then` to those of `now`: first back, and then forward. */
const between = (
  then: ReadonlyArray<ReadonlyArray<Move>>,
  now: ReadonlyArray<ReadonlyArray<Move>>,
  chosen: ReadonlySet<Recorded>,
): ReadonlyArray<Moves> => {
  const [before, after] = [new Set(then.flat()), new Set(now.flat())]
  const back = then.toReversed().map((moves) => ({
    names: new Map(moves.filter((move) => !after.has(move)).map(({ path, movedFrom }) => [path, movedFrom])),
    undone: false,
  }))
  const forward = now.flatMap((moves) =>
    [true, false].map((undone) => {
      const fresh = moves.filter((move) => !before.has(move) && chosen.has(move) === undone)
      return { names: new Map(fresh.map(({ path, movedFrom }) => [movedFrom, path])), undone }
    }),
  )
  return [...back, ...forward].filter(({ names }) => names.size > 0)
}

/**
 * A path goes along with its folder. An edit also follows its file, but a name that was made, moved or deleted stays:
 * taking that back elsewhere would undo the other move too.
 */
const follow = (all: ReadonlyArray<Moves>, start: string, onlyEdited: boolean): string => {
  let path = start
  for (const { names, undone } of all) {
    const moved = nearest(names, path)
    if (moved === undefined || (moved === path && !onlyEdited)) continue
    if (undone) break
    path = translate(names, path)
  }
  return path
}

/** The same parts, as if the moves that stay had come before them. */
export const following = Effect.fnUntraced(function* (
  fs: Files,
  entries: ReadonlyArray<Entry>,
  parts: ReadonlyArray<Part>,
) {
  const matters = ({ changes, reverses }: Entry) => reverses !== undefined || changes.some(isMove)
  const relevant = entries.filter(matters)
  if (!relevant.some(({ changes }) => changes.some(isMove))) return parts
  let count = 0
  const counts = new Map(entries.map((entry) => [entry, matters(entry) ? ++count : count]))
  const chosen = new Set(parts.flatMap(({ changes }) => changes))
  const renamed = new Set([...chosen].filter((change) => !isEdit(change)).map(({ path }) => path))
  const [now, known] = [inEffect(relevant), new Map<number, ReadonlyArray<Moves>>()]
  const followed: Array<Part> = []
  for (const { entry, changes } of parts) {
    const upTo = counts.get(entry) ?? count
    const moves = known.get(upTo) ?? between(inEffect(relevant.slice(0, upTo)), now, chosen)
    known.set(upTo, moves)
    const names = new Map<string, string>()
    for (const { path } of changes) {
      const moved = follow(moves, path, !renamed.has(path))
      // A file that has the name again may be the one in use, and what was moved only its backup.
      if (moved !== path && (yield* lookOn(fs, { path }))?.kind !== "file") names.set(path, moved)
    }
    const rename = (change: Recorded): Recorded => ({
      ...change,
      path: names.get(change.path) ?? change.path,
      ...(isMove(change) && { movedFrom: names.get(change.movedFrom) ?? change.movedFrom }),
    })
    followed.push({ entry, changes: names.size === 0 ? changes : changes.map(rename) })
  }
  return followed
})

/** What stands where a way back puts something, once its renames and removals have happened. */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { basename, dirname, join } from "node:path"
import type { Change, Replace } from "../../ChangeSet.ts"
import { spellingKey } from "../inspect.ts"
import { isArrival, isDeparture, originOf } from "../renames.ts"
import type { Files } from "../state/folder.ts"
import { isForcible } from "./unmove.ts"
import { lookOn } from "./way.ts"

/** The same changes, and the removal of each file that has a name which is wanted. Those files are `disputed`. */
export const withWayCleared = Effect.fnUntraced(function* (fs: Files, changes: ReadonlyArray<Change>) {
  const replaces = changes.filter((change) => change.kind === "replace")
  const byPath = (keep: (change: Replace) => boolean) => new Map(replaces.filter(keep).map((each) => [each.path, each]))
  const fresh = byPath(({ before }) => before.kind === "absent")
  const old = byPath((change) => change.before.kind !== "absent" && !isDeparture(change))
  const lifted = new Set(byPath(isDeparture).keys())
  const landed = new Map(replaces.filter(isArrival).map(({ path, movedFrom = path }) => [path, movedFrom]))
  const leaving = new Set([...byPath(({ after }) => after.kind === "absent").keys()].map(spellingKey))

  /** What is at a path now, if it will still be there. */
  const staying = Effect.fnUntraced(function* (path: string | undefined) {
    if (path === undefined || old.get(path)?.after.kind === "absent") return undefined
    const info = yield* lookOn(fs, { path, exact: leaving.has(spellingKey(path)) })
    return info && { path, size: info.size, kind: old.get(path)?.after.kind ?? info.kind }
  })

  const [removals, needless, blocked] = [new Array<Replace>(), new Set<Change>(), new Array<string>()]
  const visited = new Set<string>()
  for (const [path, change] of fs.capabilities.rename ? fresh : []) {
    for (let up = dirname(path); !visited.has(up); up = dirname(up)) {
      visited.add(up)
      const made = fresh.get(up)?.after
      const found = made
        ? { path: up, kind: made.kind === "unread" ? made.type : made.kind }
        : yield* staying(originOf({ lifted, landed }, up))
      if (found === undefined) continue
      if (found.kind !== "folder") blocked.push(found.path)
      break
    }

    const folder = originOf({ lifted, landed }, dirname(path))
    const name = folder && join(folder, basename(path))
    const occupant = yield* staying(name === undefined || lifted.has(name) ? undefined : name)
    if (occupant === undefined) continue
    if (occupant.kind === "folder" && change.after.kind === "folder") needless.add(change)
    else if (!isForcible(occupant) || old.has(occupant.path)) blocked.push(occupant.path)
    else {
      const before = yield* FileState.load(fs, occupant.path)
      removals.push({ kind: "replace", path: occupant.path, before, after: FileState.absent })
    }
  }
  return {
    changes: [...changes.filter((change) => !needless.has(change)), ...removals],
    disputed: removals.map(({ path }) => path),
    blocked,
  }
})

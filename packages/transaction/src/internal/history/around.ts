/** Part of a folder that was moved or deleted whole comes back into folders like those that it is in now. */
import { absent } from "@emend/fs-service/FileState"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { ChangeSet, Replace } from "../../ChangeSet.ts"
import { attributesOf, unknownAmong } from "../attributes.ts"
import { placeOfDeleted } from "../state/deleted.ts"
import type { Files, Workspace } from "../state/folder.ts"
import type { Place } from "../trees.ts"
import { isWholeFolder } from "./parts.ts"
import type { Part } from "./selection.ts"

/** The folders that a rewind leaves where they went, by their old paths. */
const leftBehind = (fs: Files, workspace: Workspace, parts: ReadonlyArray<Part>) =>
  parts.flatMap(({ entry, changes }) =>
    entry.changes
      .filter(isWholeFolder)
      .filter((whole) => !changes.includes(whole))
      .flatMap(({ path, movedFrom, before, kept }): ReadonlyArray<readonly [string, Place]> => {
        if (movedFrom !== undefined) return [[movedFrom, { fs, path }]]
        return kept && before.kind === "unread" ? [[path, placeOfDeleted(workspace, kept.id)]] : []
      }),
  )

const folderLike = Effect.fnUntraced(function* (path: string, { fs, path: model }: Place) {
  const info = yield* fs.stat(model)
  if (info?.kind !== "folder") return undefined
  const { values: attributes = {} } = yield* attributesOf(fs, model)
  const lostAcl = (yield* unknownAmong(fs, [model])).size > 0 ? "unreadable" : undefined
  const after = { kind: "folder", mode: info.mode } as const
  return { kind: "replace", path, before: absent, after, owner: info.owner, attributes, lostAcl } satisfies Replace
})

/** The same changes, and those that make the missing folders. */
export const withFoldersAround = Effect.fnUntraced(function* (
  fs: Files,
  workspace: Workspace,
  parts: ReadonlyArray<Part>,
  changes: ChangeSet,
) {
  const named = new Set(changes.map(({ path }) => path))
  const returning = changes.filter((change) => change.kind === "replace" && change.before.kind === "absent")
  const folders: Array<Replace> = []
  for (const [top, now] of leftBehind(fs, workspace, parts)) {
    for (const { path } of returning) {
      for (let folder = dirname(path); isWithin(top, folder) && !named.has(folder); folder = dirname(folder)) {
        named.add(folder)
        if ((yield* fs.stat(folder)) !== undefined) break
        const made = yield* folderLike(folder, { fs: now.fs, path: now.path + folder.slice(top.length) })
        if (made !== undefined) folders.push(made)
      }
    }
  }
  return [...changes, ...folders]
})

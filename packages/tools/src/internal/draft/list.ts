import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import { Access } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import * as Format from "./format.ts"

/** The named drafts of the workspace, by name. */
export const listDrafts = Effect.gen(function* () {
  const [{ root, display }, { identity }, { visible }] = [yield* Workspace, yield* FileSystemService, yield* Access]
  const all = yield* (yield* StateStore).drafts({ root, identity })
  const stored = yield* Effect.forEach(all, (records) => records.read(Format.RECORD))
  const isFolder = (change: Format.DraftedChange) =>
    change.kind === "replace" && [change.before.kind, change.after.kind].includes("folder")
  return stored
    .flatMap((bytes) => (bytes && Format.decode(bytes)) ?? [])
    .map(({ name, changes }) => ({
      name,
      paths: changes.filter((change) => !isFolder(change) && visible(change.path)).map(({ path }) => display(path)),
    }))
    .toSorted((a, b) => ((a.name ?? "") < (b.name ?? "") ? -1 : 1))
})

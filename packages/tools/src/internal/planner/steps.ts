/** From what a planner has made of its slots to the steps that would bring that about. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as TextFile from "@emend/text/TextFile"
import type { Replace } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { WrongKind } from "../../ToolError.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Attempt } from "./attempt.ts"
import { plannedFiles } from "./links.ts"
import type { Step } from "../changes/step.ts"
import { checkSize, reserve } from "./files.ts"

export const ancestorsOf = (path: string): ReadonlyArray<string> => {
  const parent = Path.dirname(path)
  return parent === path ? [] : [parent, ...ancestorsOf(parent)]
}

/** A new path needs every parent to be a folder, or missing, once the plan has run. */
const checkParents = Effect.fnUntraced(function* (path: string) {
  const [files, { slots }, { display }] = [yield* plannedFiles, yield* Attempt, yield* Workspace]
  for (const parent of ancestorsOf(path)) {
    const kind = slots.get(parent)?.now.kind ?? (yield* files.stat(parent))?.kind ?? "absent"
    if (kind === "folder") return
    if (kind === "absent") continue
    const found = kind === "text" ? "file" : kind
    return yield* new WrongKind({ path: display(parent), found, expected: "folder" })
  }
})

export const plannedSteps = Effect.gen(function* () {
  const [{ slots, given }, fs] = [yield* Attempt, yield* FileSystemService]
  const steps: Array<Step> = []
  for (const { path, before, now, oldText, movedFrom, whole } of slots.values()) {
    const after = now.kind === "text" ? FileState.file(TextFile.encode(now.file), now.mode) : now
    if (FileState.equals(before, after)) continue
    if (after.kind === "file" && movedFrom === undefined) {
      yield* checkSize(path, after.bytes.length)
      yield* reserve(Math.max(0, after.bytes.length - (before.kind === "file" ? before.bytes.length : 0)))
    }
    // An editor knows no folders, and makes those that it needs.
    if (before.kind === "absent" && fs.capabilities.bytes) yield* checkParents(path)
    // A move whose source was filled again, or whose target was emptied first, is two plain changes.
    const isMove = before.kind === "absent" && slots.get(movedFrom ?? "")?.now.kind === "absent"
    const change: Replace =
      isMove || movedFrom === undefined || movedFrom === path
        ? { kind: "replace", path, before, after, movedFrom: isMove ? movedFrom : undefined }
        : { kind: "replace", path, before, after, renewed: true, owner: (yield* fs.stat(movedFrom))?.owner }
    steps.push(
      now.kind === "text"
        ? { change, oldText, newText: now.file, matchers: now.matchers, forgiven: now.forgiven, whole: now.whole }
        : { change, oldText, whole },
    )
  }
  return steps.concat(given)
})

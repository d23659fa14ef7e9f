/** From what a planner has made of its slots to the steps that would bring that about. */
import * as FileState from "@emend/fs-service/FileState"
import * as TextFile from "@emend/text/TextFile"
import type { Replace } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { type ToolError, WrongKind } from "../../ToolError.ts"
import { filesOf } from "./links.ts"
import type { Step } from "./plan.ts"
import { checkSize, type Planner, reserve } from "./planner.ts"

export const ancestorsOf = (path: string): ReadonlyArray<string> => {
  const parent = Path.dirname(path)
  return parent === path ? [] : [parent, ...ancestorsOf(parent)]
}

/** A new path needs every parent to be a folder, or missing, once the plan has run. */
const checkParents = Effect.fnUntraced(function* (planner: Planner, path: string) {
  const files = yield* filesOf(planner)
  for (const parent of ancestorsOf(path)) {
    const kind = planner.slots.get(parent)?.now.kind ?? (yield* files.stat(parent))?.kind ?? "absent"
    if (kind === "folder") return
    if (kind === "absent") continue
    const found = kind === "text" ? "file" : kind
    return yield* new WrongKind({ path: planner.context.workspace.display(parent), found, expected: "folder" })
  }
})

export const stepsOf = Effect.fnUntraced(function* (planner: Planner): Effect.fn.Return<Array<Step>, ToolError> {
  const { slots, context } = planner
  const { fs } = context.workspace
  const steps: Array<Step> = []
  for (const { path, before, now, oldText, movedFrom, written } of slots.values()) {
    const after = now.kind === "text" ? FileState.file(TextFile.encode(now.file), now.mode) : now
    if (FileState.equals(before, after)) continue
    if (after.kind === "file" && movedFrom === undefined) {
      yield* checkSize(planner, path, after.bytes.length)
      yield* reserve(planner, Math.max(0, after.bytes.length - (before.kind === "file" ? before.bytes.length : 0)))
    }
    // An editor knows no folders, and makes those that it needs.
    if (before.kind === "absent" && fs.capabilities.bytes) yield* checkParents(planner, path)
    // A move whose source was filled again, or whose target was emptied first, is two plain changes.
    const isMove = before.kind === "absent" && slots.get(movedFrom ?? "")?.now.kind === "absent"
    const change: Replace =
      isMove || movedFrom === undefined || movedFrom === path
        ? { kind: "replace", path, before, after, movedFrom: isMove ? movedFrom : undefined }
        : { kind: "replace", path, before, after, renewed: true, owner: (yield* fs.stat(movedFrom))?.owner }
    steps.push(
      now.kind === "text"
        ? { change, oldText, newText: now.file, matchers: now.matchers, forgiven: now.forgiven, whole: now.whole }
        : { change, oldText, whole: written },
    )
  }
  return steps.concat(planner.given)
})

/** Resolves paths for a plan, in which a link that has been deleted, moved or replaced no longer leads anywhere. */
import * as OverlayFileSystem from "@emend/fs-service/OverlayFileSystem"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Access from "../access.ts"
import type { ToolContext } from "../tool.ts"
import type { Workspace } from "../workspace.ts"
import type { Slot } from "./slot.ts"

export interface Links {
  readonly context: ToolContext
  /** The links that the plan has loaded, and that `files` still has. */
  readonly links: Set<Slot>
  /** Take it from `filesOf`. */
  files: Workspace["fs"]
}

/** The files without those links. For most plans that is the workspace itself. */
export const filesOf = Effect.fnUntraced(function* (plan: Links) {
  const { fs } = plan.context.workspace
  for (const link of plan.links) {
    if (link.now === link.before) continue
    if (plan.files === fs) plan.files = (yield* OverlayFileSystem.make(fs)).fs
    yield* plan.files.remove(link.path)
    plan.links.delete(link)
  }
  return plan.files
})

const resolveWithout = Effect.fnUntraced(function* (plan: Links, input: string, lookalike: boolean) {
  const { context } = plan
  const { workspace, call } = context
  const fs = yield* filesOf(plan)
  if (fs === workspace.fs) return yield* Access.resolve(context, input, lookalike)
  const exact = yield* WorkspacePath.resolve(fs, call.folder ?? workspace.root, input)
  if (exact.risky === undefined && !lookalike) return exact
  const { given } = yield* Access.resolve(context, input, lookalike)
  return yield* WorkspacePath.resolve(fs, workspace.root, given, { approved: true })
})

export const resolve = (plan: Links, input: string, lookalike: boolean) =>
  plan.links.size === 0 && plan.files === plan.context.workspace.fs
    ? Access.resolve(plan.context, input, lookalike)
    : resolveWithout(plan, input, lookalike)

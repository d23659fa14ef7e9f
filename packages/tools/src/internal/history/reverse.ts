/** Rewinding and redoing: under policy, and through the pipeline like any change. */
import { type ReversalError, RewindConflict } from "@emend/transaction/TransactionError"
import { type Merge, type Reversing, Transactions } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { Changes } from "../../Changes.ts"
import type { Reach, Rewind } from "../../History.ts"
import { Denied } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { adopt } from "../planner/tree.ts"
import { invalidInput } from "../session/currentTool.ts"
import { listed } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { conflictLines, mergeBytes } from "./merge.ts"
import { scopeOf, sessionOf } from "./reach.ts"

const FILES_SHOWN = 3

const planReversal = Effect.fnUntraced(function* (
  verb: string,
  plan: (merge: Merge) => Effect.Effect<Reversing, ReversalError>,
) {
  const [{ denied, visible }, { display, encodingFor }] = [yield* Access, yield* Workspace]
  const shown = new Map<string, string>()
  const merged = new Set<string>()
  const merge: Merge = (path, versions) => {
    const bytes = mergeBytes(versions, path, encodingFor(path))
    const isShown = bytes === undefined && shown.size < FILES_SHOWN && visible(path)
    const lines = isShown ? conflictLines(versions, path, encodingFor(path)) : undefined
    if (lines !== undefined) shown.set(path, `In ${display(path)}:\n${lines}`)
    if (bytes === undefined) merged.delete(path)
    else merged.add(path)
    return bytes
  }
  const explained = ({ action, paths, forcible }: RewindConflict) =>
    paths.some(denied)
      ? new Denied({ action: "edit", path: "that checkpoint", reason: "it holds something that may not be read" })
      : new RewindConflict({
          action,
          paths,
          forcible,
          lines: paths.flatMap((path) => shown.get(path) ?? []).join("\n"),
        })
  const { changes, checkpoints, partial, altered, effect } = yield* Effect.mapError(plan(merge), (error) =>
    error._tag === "RewindConflict" ? explained(error) : error,
  )
  yield* adopt(changes, "that checkpoint")
  const subject = `${partial ? "part of " : ""}checkpoint${checkpoints.length === 1 ? "" : "s"}`
  const kept = [...new Set(changes.map(({ path }) => path))]
    .filter((path) => merged.has(path))
    .map((path) => display(path))
  const sentences = [
    `${verb} ${subject} ${listed(checkpoints)}.`,
    kept.length > 0 && `Other changes to ${listed(kept)} were kept.`,
    altered.length > 0 &&
      `Check ${listed(altered.map((path) => display(path)))}: what was deleted has been written to since, through another hard link or by a program that had it open.`,
    changes.length === 0 && "No file changed: each was already as this would leave it.",
  ]
  return { effect, summary: sentences.filter(Boolean).join(" ") }
})

export const rewind = Effect.fnUntraced(function* (request: Rewind) {
  const { to, only, force } = request
  if (to !== undefined && only !== undefined) return yield* invalidInput("Give `to` or `only`, not both.")
  const [transactions, scope] = [yield* Transactions, yield* scopeOf(request)]
  return yield* Changes.apply(
    planReversal("Rewound", (merge) => transactions.planRewind({ ...scope, to, only, force, merge })),
  )
})

export const redo = Effect.fnUntraced(function* (request: Reach & Pick<Rewind, "force">) {
  const [transactions, session] = [yield* Transactions, yield* sessionOf(request)]
  return yield* Changes.apply(
    planReversal("Redid", (merge) => transactions.planRedo({ session, force: request.force, merge })),
  )
})

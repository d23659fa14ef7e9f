/** Listing checkpoints and showing their changes, as far as policy lets a session see them. */
import type { ChangeSet } from "@emend/transaction/ChangeSet"
import { NoCheckpoint } from "@emend/transaction/TransactionError"
import { type Merge, Transactions } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import type { Listing, Review } from "../../History.ts"
import { Access } from "../access/access.ts"
import { describe } from "../changes/describe.ts"
import { preview } from "../changes/report.ts"
import { invalidInput } from "../session/currentTool.ts"
import { Workspace } from "../workspace/workspace.ts"
import { mergeBytes } from "./merge.ts"
import { patchOf } from "./patch.ts"
import { scopeOf, sessionOf } from "./reach.ts"

const describeAll = (changes: ChangeSet, workspace: Workspace["Service"]) =>
  describe(
    changes.map((change) => ({ change })),
    workspace,
  )

export const list = Effect.fnUntraced(function* (options: Listing) {
  const [transactions, workspace, { denied }] = [yield* Transactions, yield* Workspace, yield* Access]
  const count = (changes: ChangeSet) => {
    const files = describeAll(changes, workspace).map(({ file }) => file)
    const counted = files.filter(
      ({ absolutePath, from }) => !denied(absolutePath) && !(from && denied(from.absolutePath)),
    )
    const sum = (side: "added" | "removed") => counted.reduce((total, file) => total + file[side], 0)
    return { added: sum("added"), removed: sum("removed") }
  }
  const session = yield* sessionOf(options)
  const checkpoints = yield* transactions.history({
    session,
    limit: options.limit,
    count: options.lines ? count : undefined,
  })
  return checkpoints.map((checkpoint) => ({
    ...checkpoint,
    files: checkpoint.files.filter(({ path, from = path }) => !denied(path) && !denied(from)),
  }))
})

const showable = Effect.fnUntraced(function* (changes: ChangeSet) {
  return yield* (yield* Access).showable(describeAll(changes, yield* Workspace))
})

const merging = Workspace.useSync(
  ({ encodingFor }): Merge =>
    (path, versions) =>
      mergeBytes(versions, path, encodingFor(path)),
)

/** What is in effect of a session's changes, by default of all, and the newest checkpoint among them that was pruned. */
export const changesSince = Effect.fnUntraced(function* (options: Omit<Review, "checkpoint">) {
  const request = { ...(yield* scopeOf(options)), to: options.since, merge: yield* merging }
  const { changes, pruned } = yield* (yield* Transactions).changesIn(request)
  return { described: yield* showable(changes), pruned }
})

const chosen = Effect.fnUntraced(function* (options: Review, wholeFiles: boolean) {
  const { checkpoint, since } = options
  if (since === undefined) {
    const request = { ...(yield* scopeOf(options)), merge: wholeFiles ? yield* merging : undefined }
    const found = yield* (yield* Transactions).changesOf(checkpoint, request)
    const { id } = found.checkpoint
    return { summary: `Checkpoint ${id}:`, checkpoint: id, described: yield* showable(found.changes) }
  }
  if (checkpoint !== undefined) return yield* invalidInput("Give `checkpoint` or `since`, not both.")
  const { described, pruned } = yield* changesSince(options)
  if (pruned !== undefined) return yield* new NoCheckpoint({ action: "show", reason: "pruned", id: pruned, known: [] })
  return { summary: `Checkpoint ${since} and all after it:`, checkpoint: undefined, described }
})

export const diff = Effect.fnUntraced(function* (options: Review) {
  const { summary, checkpoint, described } = yield* chosen(options, false)
  const shown = { summary: described.length > 0 ? summary : `${summary} no changes.`, described }
  return { ...preview(shown, (yield* Workspace).settings, false), checkpoint }
})

export const patch = (options: Review) => Effect.map(chosen(options, true), ({ described }) => patchOf(described))

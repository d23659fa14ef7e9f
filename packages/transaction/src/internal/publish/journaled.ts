/** Publishing by rename: all or nothing through errors, cancellation, a kill and a power cut. */
import { type Failure, FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { Conflict, RollbackFailed, type StateError } from "../../TransactionError.ts"
import { cancelPoint, failedAs, together } from "../effects.ts"
import { isTail, type Step } from "../formats.ts"
import type { StateFolder } from "../state/folder.ts"
import type { Writer } from "../state/journal.ts"
import { cleanUp, removeBackups, undo } from "./rollback.ts"
import { apply, backUp, conflict, type OwnerRefused, recheck, type Site, stage, syncFolders, verify } from "./steps.ts"

/** A transaction whose first line is in the journal. */
export interface Run<S extends Step = Step> extends Site {
  readonly state: StateFolder
  readonly steps: ReadonlyArray<S>
  readonly journal: Writer
  /** Durably stores the content that the line does not hold itself, if there is any. */
  readonly storing: ReadonlyArray<Effect.Effect<void, StateError>>
}

type Refusal = Failure | StateError | Conflict | OwnerRefused

/** How many files are staged between two chances to cancel. */
const BATCH = 64

/** Whether the steps are a single atomic operation, after which the tree itself shows that it happened. */
export const isLone = (steps: ReadonlyArray<Step>): boolean => {
  const step = steps.length === 1 ? steps[0] : undefined
  return (
    (step?.kind === "update" || step?.kind === "create" || step?.kind === "remove") && step.before.kind !== "folder"
  )
}

export const reasonOf = (cause: Cause.Cause<unknown>): string => {
  const error = Cause.squash(cause)
  // Its own message goes on to say that nothing was changed.
  if (error instanceof Conflict) return `Someone else changed ${error.paths.join(", ")} meanwhile.`
  return error instanceof Error && !Cause.hasInterruptsOnly(cause) ? error.message : "It was cancelled."
}

/** Marks the commit. If that fails, the mark may be on disk all the same, so it must go before anything is undone. */
export const commit = (run: Pick<Run, "journal" | "steps">, marked: Effect.Effect<void, StateError>) =>
  Effect.catch(marked, (failure) => {
    const files = run.steps.map(({ path }) => ({ path, state: "changed" as const }))
    const undecided = () => new RollbackFailed({ files, detail: failure.message })
    return Effect.andThen(Effect.mapError(run.journal.unmark, undecided), Effect.fail(failure))
  })

/** After the commit a failure is only a warning, and recovery finishes the job. */
export const afterCommit = (effect: Effect.Effect<void, Failure | StateError>): Effect.Effect<ReadonlyArray<string>> =>
  Effect.match(effect, {
    onSuccess: () => [],
    onFailure: () => [
      "The change was made, but tidying up after it failed. The next change or `emend recover` will finish that.",
    ],
  })

/** Blames the target, since the names of scratch files mean nothing to the caller. */
const inTermsOf =
  (steps: ReadonlyArray<Step>) =>
  <E>(cause: E): E | FileSystemError => {
    if (!(cause instanceof FileSystemError)) return cause
    const { reason, detail } = cause
    const isSubject = (step: Step) =>
      step.path === cause.path || (!isTail(step) && cause.path.startsWith(`${step.scratch}.`))
    const path = steps.find(isSubject)?.path
    return path === undefined ? cause : new FileSystemError({ reason, operation: "change", path, detail, cause })
  }

/** Notes the step as one to take back, unless a conflict kept it from doing anything. */
const applyNoting = (run: Run, step: Step, reached: Array<Step>) =>
  Effect.suspend(() => {
    reached.push(step)
    return Effect.catch(apply(run, step), (failure): Effect.Effect<never, Failure | Conflict> => {
      if (failure._tag !== "Conflict" && !failedAs(failure, "AlreadyExists", "NotFound")) return Effect.fail(failure)
      reached.pop()
      return conflict(step)
    })
  })

/** Two syncs of latency: journal and stage side by side, then the folder. The marks need no sync of their own. */
const lone = Effect.fnUntraced(function* (run: Run, step: Step, reached: Array<Step>) {
  const { fs, steps, journal } = run
  yield* together<Refusal>([
    journal.sync,
    ...run.storing,
    stage(run, step),
    Effect.andThen(backUp(run, step), verify(run, steps)),
  ])
  yield* cancelPoint
  yield* applyNoting(run, step, reached)
  yield* recheck(run, steps)
  yield* removeBackups(fs, steps)
  yield* syncFolders(fs, steps, "all")
  return yield* afterCommit(journal.mark([{ mark: "committed" }, { mark: "ended" }]))
})

const staged = Effect.fnUntraced(function* (run: Run, reached: Array<Step>) {
  const { fs, steps, journal } = run
  yield* journal.sync
  const writes = [...run.storing, ...steps.map((step) => Effect.andThen(backUp(run, step), stage(run, step)))]
  for (let first = 0; first < writes.length; first += BATCH) {
    yield* cancelPoint
    yield* together<Refusal>(writes.slice(first, first + BATCH))
  }
  yield* syncFolders(fs, steps, "scratch")
  yield* verify(run, steps)
  yield* cancelPoint
  yield* journal.mark([{ mark: "started" }], { sync: true })
  for (const step of steps) yield* applyNoting(run, step, reached)
  yield* syncFolders(fs, steps, "all")
  yield* recheck(run, steps)
  yield* commit(run, journal.mark([{ mark: "committed" }], { sync: true }))
  const cleaned = Effect.andThen(removeBackups(fs, steps), syncFolders(fs, steps, "scratch"))
  return yield* afterCommit(Effect.andThen(cleaned, journal.mark([{ mark: "ended" }])))
})

const abort = Effect.fnUntraced(function* (
  { fs, state, steps, journal, contents }: Run,
  reached: ReadonlyArray<Step>,
  raw: Cause.Cause<Refusal | RollbackFailed>,
) {
  const cause = Cause.map(raw, inTermsOf(steps))
  if (Cause.squash(cause) instanceof RollbackFailed) return yield* Effect.failCause(cause)
  const content = (hash: string) => Effect.succeed(contents.get(hash))
  const { leftovers, failure } = yield* undo({ fs, state, content, live: true }, reached)
  // Whatever is left of the journal or the scratch files, recovery will come to the same end.
  if (failure === undefined) yield* Effect.ignore(Effect.andThen(cleanUp(fs, steps), journal.erase))
  if (leftovers.length === 0) return yield* Effect.failCause(cause)
  return yield* new RollbackFailed({ files: leftovers, detail: reasonOf(cause) })
})

/** Runs the transaction, uninterruptibly but for its cancel points, and gives its warnings. */
export const publish = (run: Run): Effect.Effect<ReadonlyArray<string>, Refusal | RollbackFailed> => {
  const reached: Array<Step> = []
  const first = run.steps[0]
  const attempt: Effect.Effect<ReadonlyArray<string>, Refusal | RollbackFailed> = first && isLone(run.steps)
    ? lone(run, first, reached)
    : staged(run, reached)
  return Effect.catchCause(attempt, (cause) => abort(run, reached, cause))
}

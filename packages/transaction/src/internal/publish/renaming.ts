/** Publishing by rename: all or nothing through errors, cancellation, a kill and a power cut. */
import { type Failure, FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { basename } from "node:path"
import { Progress } from "../../Progress.ts"
import { type Conflict, RollbackFailed, type StateError } from "../../TransactionError.ts"
import { cancelPoint, failedAs, together } from "../effects.ts"
import { isTail, type Step } from "../formats.ts"
import { sameFile, spellingKey } from "../inspect.ts"
import { plan } from "./plan.ts"
import { cleanUp, removeBackups, undo } from "./rollback.ts"
import { apply, backUp, conflict, type OwnerRefused, recheck, stage, syncFolders, verify } from "./steps.ts"
import { commit, reasonOf, Strategy } from "./strategy.ts"
import type { Transaction } from "./transaction.ts"
import { wavesOf } from "./waves.ts"

type Refusal = Failure | StateError | Conflict | OwnerRefused

/** How many files are staged between two chances to cancel. */
const BATCH = 64

/** Blames the target, since the names of scratch files mean nothing to the caller. */
const inTermsOf =
  (steps: ReadonlyArray<Step>) =>
  <E>(cause: E): E | Failure => {
    if (!(cause instanceof FileSystemError || cause instanceof Unsupported)) return cause
    const isSubject = (step: Step) =>
      step.path === cause.path || (!isTail(step) && cause.path.startsWith(`${step.scratch}.`))
    const step = steps.find(isSubject)
    const path = step && step.path + (/\.emend-[^\\/]*\.tmp(.*)$/s.exec(cause.path)?.[1] ?? "")
    if (path === undefined) return cause
    return cause instanceof Unsupported
      ? new Unsupported({ operation: cause.operation, path })
      : new FileSystemError({ reason: cause.reason, operation: "change", path, detail: cause.detail, cause })
  }

/** Why a step found its name other than planned. The change itself may have taken it, in another spelling. */
const refusalOf = Effect.fnUntraced(function* ({ fs, reached }: Transaction, step: Step) {
  const { path } = step
  const found = yield* fs.stat(path)
  for (const other of reached.keys()) {
    if (isTail(other) || other.before.kind !== "absent" || other.path === path) continue
    if (spellingKey(other.path) !== spellingKey(path) || !sameFile(found, yield* fs.stat(other.path))) continue
    const detail = `this change also makes ${basename(other.path)}, which is the same name on this disk; choose another`
    return yield* new FileSystemError({ reason: "Other", operation: "create", path, detail })
  }
  return yield* conflict(step)
})

/** Notes the step as one to take back, unless a conflict kept it from doing anything. */
const applyNoting = (tx: Transaction, step: Step) => {
  tx.reached.set(step, {})
  return Effect.catch(apply(tx, step), (failure): Effect.Effect<never, Failure | Conflict | OwnerRefused> => {
    if (failure._tag === "OwnerRefused") return Effect.fail(failure)
    if (failure._tag !== "Conflict" && !failedAs(failure, "AlreadyExists", "NotFound")) return Effect.fail(failure)
    tx.reached.delete(step)
    return refusalOf(tx, step)
  })
}

/** Two syncs of latency: journal and stage side by side, then the folder. The marks need no sync of their own. */
const lone = {
  stage: (tx: Transaction) =>
    together<Refusal>([
      tx.journal.sync,
      ...tx.storing,
      ...tx.steps.flatMap((step) => [stage(tx, step), Effect.andThen(backUp(tx, step), verify(tx, [step]))]),
    ]),

  apply: Effect.fnUntraced(function* (tx: Transaction) {
    const { fs, steps } = tx
    yield* cancelPoint
    for (const step of steps) yield* applyNoting(tx, step)
    yield* recheck(tx, steps)
    yield* removeBackups(fs, steps)
    yield* syncFolders(fs, steps, "all")
  }),

  tidy: ({ journal }: Transaction) => journal.mark([{ mark: "committed" }, { mark: "ended" }]),
}

const staged = {
  stage: Effect.fnUntraced(function* (tx: Transaction) {
    const { fs, steps } = tx
    yield* tx.journal.sync
    const writes = [...tx.storing, ...steps.map((step) => Effect.andThen(backUp(tx, step), stage(tx, step)))]
    for (let first = 0; first < writes.length; first += BATCH) {
      yield* cancelPoint
      yield* together<Refusal>(writes.slice(first, first + BATCH))
    }
    yield* syncFolders(fs, steps, "scratch")
    yield* verify(tx, steps)
  }),

  apply: Effect.fnUntraced(function* (tx: Transaction) {
    const { fs, steps } = tx
    yield* cancelPoint
    yield* tx.journal.mark([{ mark: "started" }], { sync: true })
    const report = yield* Progress
    const change = (step: Step) =>
      Effect.suspend(() => {
        report("Changing")
        return applyNoting(tx, step)
      })
    for (const wave of wavesOf(steps)) yield* together(wave.map(change))
    yield* syncFolders(fs, steps, "all")
    yield* recheck(tx, steps)
    yield* commit(tx)
  }),

  tidy: Effect.fnUntraced(function* ({ fs, steps, journal }: Transaction) {
    yield* removeBackups(fs, steps)
    yield* syncFolders(fs, steps, "scratch")
    yield* journal.mark([{ mark: "ended" }])
  }),
}

const methodOf = ({ method }: Transaction): typeof staged => (method === "lone" ? lone : staged)

export const layer = Layer.succeed(Strategy)({
  plan,
  stage: (tx) => Effect.mapError(methodOf(tx).stage(tx), inTermsOf(tx.steps)),
  apply: (tx) =>
    methodOf(tx)
      .apply(tx)
      .pipe(Effect.mapError(inTermsOf(tx.steps)), Effect.as(new Map())),
  tidy: (tx) => methodOf(tx).tidy(tx),
  rollBack: Effect.fnUntraced(function* (tx, cause) {
    const { leftovers, failure } = yield* undo(tx, [...tx.reached.keys()])
    // Whatever is left of the journal or the scratch files, recovery will come to the same end.
    if (failure === undefined) yield* Effect.ignore(Effect.andThen(cleanUp(tx.fs, tx.steps), tx.journal.erase))
    if (leftovers.length > 0) return yield* new RollbackFailed({ files: leftovers, detail: reasonOf(cause) })
  }),
})

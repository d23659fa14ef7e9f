/** Runs one job to its end: the work, what is printed, and the exit code. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Logger from "effect/Logger"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import { once } from "node:events"
import type { Failure, Invocation, Report } from "./commandLine/command.ts"
import { print, warn } from "./output.ts"

/** Bad usage, or a broken set-up. Any other failure is a refusal. */
const exitsWithTwo = new Set([
  "UsageError",
  "UnknownTool",
  "InvalidSearch",
  "InvalidConfiguration",
  "InvalidSettings",
  "NoSearchBackend",
  "StateError",
  "DamagedJournal",
  "InternalError",
])

const exitCodeOf = ({ exitCode, failures = [] }: Report) =>
  exitCode ?? (failures.length === 0 ? 0 : failures.some(({ _tag }) => exitsWithTwo.has(_tag)) ? 2 : 1)

const failed = (failure: Failure): Report => ({ text: "", result: undefined, failures: [failure] })

const interrupted = { _tag: "Interrupted", message: "Stopped by a signal. Nothing was changed." }

/** The libraries log only what a person should know. */
const logger = Logger.make(({ message }) => Effect.runFork(warn([message].flat().join(" "))))

const failureIn = (cause: Cause.Cause<Failure>): Failure =>
  Result.getOrElse(Cause.findError(cause), () => ({
    _tag: "InternalError",
    message: `This is a fault in emend. Please report it.\n${Cause.pretty(cause)}`,
  }))

/** A command line, understood. */
export interface Job {
  readonly json: boolean
  readonly work: (onCommit: Invocation["onCommit"]) => Effect.Effect<Report | void, Failure, Scope.Scope>
}

/**
 * Gives the exit code, or nothing if `cancelled` stopped the work before it changed anything. Once a change has
 * landed the code is 0 whatever follows, because a caller takes any other to mean that the files are as they were.
 */
export async function run({ json, work }: Job, cancelled: AbortSignal): Promise<number | undefined> {
  const landed: Array<Report> = []
  const exit = await Effect.suspend(() => work((report) => landed.push(report))).pipe(
    Effect.scoped,
    Effect.provideService(Logger.CurrentLoggers, new Set([logger])),
    (program) => Effect.runPromiseExit(program, { signal: cancelled }),
  )
  // A tool's error outranks a commit: a change to a draft can still fail to be stored.
  const change = Exit.hasFails(exit) ? undefined : landed[0]
  const stopped = Exit.isFailure(exit) && Cause.hasInterruptsOnly(exit.cause)
  if (stopped && change === undefined) {
    if (json) await Effect.runPromise(print(failed(interrupted), json))
    return undefined
  }
  const failure = Exit.isFailure(exit) && !stopped ? failureIn(exit.cause) : undefined
  if (failure && change) await Effect.runPromise(warn(failure.message))
  const report = Exit.isSuccess(exit) ? exit.value : (change ?? (failure && failed(failure)))
  if (report === undefined) return 0

  // Nothing is left to clean up, so a signal need not wait for a reader that has stalled.
  const delivered = await Promise.race([Effect.runPromise(print(report, json)), once(cancelled, "abort")])
  if (change !== undefined) return 0
  return delivered === true ? exitCodeOf(report) : cancelled.aborted ? undefined : 2
}

/** Runs one job to its end: the work, what is printed, and the exit code. */
import { Remedies, type Wording } from "@emend/tools/ports/Remedies"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Logger from "effect/Logger"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import { once } from "node:events"
import type { Failure, Invocation, Report } from "./commandLine/command.ts"
import { print, warn } from "./output.ts"
import { failureReport } from "./report.ts"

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

const interrupted = failureReport({ _tag: "Interrupted", message: "Stopped by a signal. Nothing was changed." })

/** The libraries log only what a person should know. */
const logger = Logger.make(({ message }) => Effect.runFork(warn([message].flat().join(" "))))

const asFlags: Wording = {
  approve: "pass --yes",
  addFolder: "pass its folder to --add-dir",
  stopConfirming: "leave out --confirm",
  force: "--force",
  configuration: "--config",
}

/** A command line, understood. */
export interface Job {
  readonly json: boolean
  readonly work: (onSettled: Invocation["onSettled"]) => Effect.Effect<Report | void, Failure, Scope.Scope>
}

/** What to tell the user. `settled` is what the job reported when it changed files, if it did. */
function outcomeOf(exit: Exit.Exit<Report | void, Failure>, settled: Report | undefined): Report | void {
  if (Exit.isSuccess(exit)) return exit.value
  // An error outranks a commit, since a change to a draft can still fail to be stored.
  const error = Cause.findError(exit.cause)
  if (Result.isSuccess(error)) return failureReport(error.success)
  if (Cause.hasInterruptsOnly(exit.cause)) return settled ?? interrupted
  const message = `This is a fault in emend. Please report it.\n${Cause.pretty(exit.cause)}`
  if (settled === undefined) return failureReport({ _tag: "InternalError", message })
  return { ...settled, text: `${settled.text}\nWarning: ${message}` }
}

/**
 * Gives the exit code, or nothing if `cancelled` stopped the work before it changed anything. Once a change has
 * landed the code is 0 whatever follows, because a caller takes any other to mean that the files are as they were.
 */
export async function run({ json, work }: Job, cancelled: AbortSignal): Promise<number | undefined> {
  const settled: Array<Report> = []
  const program = Effect.scoped(Effect.suspend(() => work((report) => settled.push(report))))
  const logged = program.pipe(
    Effect.provideService(Logger.CurrentLoggers, new Set([logger])),
    Effect.provideService(Remedies, asFlags),
    // Nothing here collects spans.
    Effect.withTracerEnabled(false),
  )
  const report = outcomeOf(await Effect.runPromiseExit(logged, { signal: cancelled }), settled[0])
  if (report === undefined) return 0
  if (report === interrupted) {
    if (json) await Effect.runPromise(print(report, json))
    return undefined
  }

  // Nothing is left to clean up, so a signal need not wait for a reader that has stalled.
  const delivered = await Promise.race([Effect.runPromise(print(report, json)), once(cancelled, "abort")])
  if (delivered === true || settled.length > 0) return exitCodeOf(report)
  return cancelled.aborted ? undefined : 2
}

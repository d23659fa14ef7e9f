/** Checkpoints for what other programs change. Nothing that goes wrong in tracking may stop or fail them. */
import { type Tracked, untracked } from "@emend/tools/Tracking"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { defineCommand, type Invocation, type Report } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { readText } from "../input.ts"
import { note, warn } from "../output.ts"
import { implicitRoot } from "../paths.ts"
import { commandLineOf, runChild } from "../tracking/child.ts"
import { callOf, clientNames, HookInput, settingsFor } from "../tracking/clients.ts"
import { openWorkspace } from "../workspace.ts"

const reasonOf = (cause: Cause.Cause<unknown>) => Cause.prettyErrors(cause)[0]?.message ?? "It was stopped."

const summaryOf = ({ checkpoint, paths: { length } }: Tracked) =>
  checkpoint === undefined
    ? "Nothing was recorded."
    : `Checkpoint ${checkpoint}: ${length} path${length === 1 ? "" : "s"} changed.`

const warnOf = ({ warnings }: Tracked) => Effect.forEach(warnings, warn, { discard: true })

const command = Effect.fnUntraced(function* (invocation: Invocation) {
  const { operands, onSettled } = invocation
  const [program = "", ...args] = operands
  const opened = yield* Effect.exit(openWorkspace(invocation))
  let tracked = untracked(opened._tag === "Failure" ? reasonOf(opened.cause) : "")
  let exitCode: number | undefined
  const report = (): Report => ({ text: "", result: { ...tracked, exitCode }, exitCode })
  const work = Effect.uninterruptible(Effect.map(runChild(program, args), (code) => void (exitCode = code)))
  const options = { command: commandLineOf(operands), onTracked: (result: Tracked) => (tracked = result) }
  const tell = Effect.gen(function* () {
    if (exitCode === undefined) return
    // A signal that the command got must not replace its exit code.
    onSettled(report())
    yield* warnOf(tracked)
    if (tracked.checkpoint !== undefined) yield* note(summaryOf(tracked))
  })
  yield* Effect.ensuring(
    opened._tag === "Failure" ? work : opened.value.perform(opened.value.emend.track(work, options)),
    tell,
  )
  return report()
})

const begin = Effect.fnUntraced(function* (invocation: Invocation, token: string | undefined) {
  const { emend, perform } = yield* openWorkspace(invocation)
  const result = yield* perform(emend.tracking.begin({ token }))
  if (result.failure !== undefined) yield* warnOf(untracked(result.failure))
  return { text: result.token ?? "", result }
})

const end = Effect.fnUntraced(function* (invocation: Invocation, token: string | undefined) {
  const { emend, perform } = yield* openWorkspace(invocation)
  const result = yield* perform(emend.tracking.end({ token }))
  yield* warnOf(result)
  return { text: summaryOf(result), result }
})

const orWarning = (cause: Cause.Cause<unknown>) => {
  const result = untracked(reasonOf(cause))
  return Effect.as(warnOf(result), { text: "", result })
}

/** Both clients show a `systemMessage` to the user, and block the tool on an exit code of 2. */
const hook = Effect.fnUntraced(
  function* (invocation: Invocation) {
    const input = yield* Schema.decodeEffect(HookInput)(yield* readText("a hook's JSON"))
    const { isBegin, ...call } = callOf(input)
    // The agent's shell may have left the project's folder.
    const folder = process.env.CLAUDE_PROJECT_DIR || process.env.GEMINI_PROJECT_DIR || input.cwd || process.cwd()
    const root = invocation.flags.value("root") ?? implicitRoot(folder)
    if (root === undefined) return isBegin ? untracked(`${folder} is too wide to be a workspace.`).warnings : []
    const { emend } = yield* openWorkspace(invocation, invocation.flags.has("root") ? [] : [root])
    const { tracking } = yield* emend.session({ id: invocation.flags.value("session") ?? input.session_id })
    if (!isBegin) return (yield* tracking.end(call)).warnings
    const { failure } = yield* tracking.begin(call)
    return failure === undefined ? [] : untracked(failure).warnings
  },
  Effect.catchCause((cause) => Effect.succeed(untracked(reasonOf(cause)).warnings)),
  Effect.map((warnings) => {
    const result = warnings.length === 0 ? {} : { systemMessage: `emend: ${warnings.join("\n")}` }
    return { text: JSON.stringify(result), result }
  }),
)

const settings = (client = "") => {
  const result = settingsFor(client)
  return result === undefined
    ? Effect.fail(new UsageError({ problem: `Usage: emend track settings ${clientNames.join("|")}` }))
    : Effect.succeed({ text: JSON.stringify(result, undefined, 2), result })
}

export const track = defineCommand({
  name: "track",
  summary: "Run a command, and checkpoint what it changes",
  details: [
    "emend track -- COMMAND...           Passes on its streams, signals and exit code",
    "emend track begin [TOKEN]           Starts on work that emend does not run, and prints a token",
    "emend track end [TOKEN]             Records it. By default, the newest begin that was given no token",
    "emend track settings claude|gemini  Prints the hooks that make that agent call emend track hook",
  ].join("\n"),
  operands: ["COMMAND..."],
  refuses: ["draft", "dry-run"],
  run: (invocation) => {
    const [action, operand, extra] = invocation.operands
    if (invocation.verbatim || !["begin", "end", "hook", "settings"].includes(action ?? "")) return command(invocation)
    if (action === "hook") return hook(invocation)
    if (extra !== undefined || operand === "") {
      return Effect.fail(new UsageError({ problem: `emend track ${action} takes one argument, which is not empty.` }))
    }
    if (action === "settings") return settings(operand)
    return Effect.catchCause(action === "begin" ? begin(invocation, operand) : end(invocation, operand), orWarning)
  },
})

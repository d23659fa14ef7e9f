/** Opens the workspace for a command that does one thing and exits. */
import { Call } from "@emend/tools/Call"
import { Emend } from "@emend/tools/Emend"
import type { Ask } from "@emend/tools/ports/Approval"
import type { Result } from "@emend/tools/Result"
import type { Toolset } from "@emend/tools/Session"
import * as Tools from "@emend/tools/Tools"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { isatty } from "node:tty"
import type { Invocation, Report } from "./commandLine/command.ts"
import { ToolWithheld, UsageError } from "./errors.ts"
import { failureReport, reportOf } from "./report.ts"
import { defaultRoot, localLayer, setUp } from "./setup.ts"
import { progressLine } from "./terminal/progress.ts"

/** Fixed, so that what one command read still counts for the next. */
const DEFAULT_SESSION = "cli"

/** Input that these tools find invalid is bad usage. For the others it may be a cell that is not in the file. */
const TAKE_ONLY_FLAGS = new Set(["read", "glob", "grep"])

/** A program that captures every stream may have a terminal all the same, but nobody is watching it for questions. */
const askAtTerminal: Ask = (request) =>
  [0, 1, 2].some((descriptor) => isatty(descriptor))
    ? Effect.flatMap(
        Effect.promise(() => import("./terminal/prompt.ts")),
        ({ ask }) => ask(request),
      )
    : Effect.succeed("nobody")

export const openWorkspace = Effect.fnUntraced(function* (
  { flags, onSettled }: Invocation,
  folders?: ReadonlyArray<string>,
) {
  const setup = yield* setUp(flags, folders)
  const { options } = setup
  const emend = Context.get(yield* Layer.build(localLayer(setup, { session: DEFAULT_SESSION })), Emend)
  const draft = flags.value("draft")
  const toolset: Toolset = draft === undefined ? emend : yield* emend.draft({ name: draft })

  const progress = progressLine(process.stderr)
  const clearLine = Effect.sync(progress.clear)
  let diffWasShown = false
  const ask: Ask = (request) =>
    clearLine.pipe(
      Effect.andThen(askAtTerminal(request)),
      Effect.tap(() => Effect.sync(() => (diffWasShown ||= request.files.length > 0))),
    )

  /** Someone who has just approved a diff is not shown it again. */
  const report = (result: Result): Report => ({ ...reportOf(result), ...(diffWasShown && { files: [] }) })

  /** Puts an operation under the flags. */
  const perform = <A, E>(operation: Effect.Effect<A, E>, more?: Effect.Success<typeof Call>) =>
    Effect.provideService(Effect.ensuring(operation, clearLine), Call, {
      messageId: flags.value("message"),
      dryRun: flags.has("dry-run"),
      ask: flags.has("yes") ? undefined : ask,
      onProgress: progress.show,
      onCommit: (result) => onSettled(report(result)),
      onRollbackFailed: (error) => onSettled(failureReport(error)),
      ...more,
    })

  /** Runs a tool by the name that a model would use. */
  const call = (name: string, input: unknown, more?: Effect.Success<typeof Call>) =>
    Effect.mapError(perform(toolset.call(name, input), more), (error) => {
      if (error._tag !== "UnknownTool") return error
      const all = Tools.definitions({ tool_overrides: options.tool_overrides ?? {}, references: true })
      const tool = all.find((tool) => tool.name === name)
      return tool
        ? new ToolWithheld({ tool: name, setting: options.read_only && !tool.readOnly ? "read_only" : "tools" })
        : error
    })

  /** Runs a tool by its own name, whatever `tool_overrides` calls it, on input that comes from the command line. */
  const use = (tool: string, input: unknown, more?: Effect.Success<typeof Call>) =>
    Effect.mapError(call(options.tool_overrides?.[tool]?.name ?? tool, input, more), (error) =>
      error._tag === "InvalidInput" && TAKE_ONLY_FLAGS.has(tool) ? new UsageError({ problem: error.message }) : error,
    )

  return { setup, emend, perform, call, use, report }
})

/** For commands that touch no file, and so also work where no root is implied. `rootless` then says why none is. */
export const openAnywhere = Effect.fnUntraced(function* (invocation: Invocation) {
  const implied = invocation.flags.has("root") ? Effect.void : defaultRoot
  const rootless = yield* Effect.match(implied, { onSuccess: () => undefined, onFailure: ({ message }) => message })
  return { ...(yield* openWorkspace(invocation, rootless === undefined ? [] : ["."])), rootless }
})

/** The usual command: one tool, once. */
export const runTool = Effect.fnUntraced(function* (invocation: Invocation, tool: string, input: object) {
  const { use, report } = yield* openWorkspace(invocation)
  return report(yield* use(tool, { ...invocation.flags.parameters, ...input }))
})

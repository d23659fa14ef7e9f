/** Hooks that are commands. Each gets its event as JSON on stdin. */
import type { ChangeEvent, Hook, Remarks } from "@emend/tools/ports/Hooks"
import type { FileChange } from "@emend/tools/Result"
import { HookRefused } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import { isUtf8 } from "node:buffer"
import type { Options } from "./options.ts"
import { findBeside, runBeside } from "./programs/beside.ts"
import { type Program, programOf } from "./programs/program.ts"
import type { Project } from "./programs/project.ts"
import { describeExit, excerpt, failed, type ProgramFailed } from "./programs/run.ts"

const PAYLOAD_VERSION = 1
const OUTPUT_BYTES = 4 * 1024 * 1024
const TEXT_LENGTH = 10_000
const REASON_LENGTH = 2000

const events = ["before_change", "after_change", "after_read"] as const

interface HookProgram {
  readonly event: (typeof events)[number]
  readonly program: Program
}

export const hookPrograms = (project: Project, hooks: Options["hooks"]): Array<HookProgram> =>
  events.flatMap((event) => (hooks?.[event] ?? []).map((entry) => ({ event, program: programOf(project, entry) })))

const filePayload = (file: FileChange) => ({
  kind: file.kind,
  type: file.type,
  path: file.path,
  absolute_path: file.absolutePath,
  from: file.from && { path: file.from.path, absolute_path: file.from.absolutePath },
  old_content: file.oldContent,
  new_content: file.newContent,
  appended: file.appended,
  diff: file.diff,
})

const asText = (printed: Uint8Array) =>
  isUtf8(printed) ? Effect.succeed(excerpt(printed, TEXT_LENGTH)) : failed("printed bytes that are not UTF-8")

const hookOf = (project: Project, spawner: ChildProcessSpawner["Service"], { event, program }: HookProgram): Hook => {
  /** What the command printed. */
  const call = Effect.fn("Hooks.run")(
    function* (details: object) {
      const found = yield* findBeside(project, program)
      if (found.status !== "ready") return yield* failed(found.problem)
      const input = `${JSON.stringify({ version: PAYLOAD_VERSION, event, root: project.root, ...details })}\n`
      const bounds = { timeoutMs: program.timeoutMs, limit: OUTPUT_BYTES }
      const { ok, status, stdout, stderr } = yield* runBeside(found.launch, input, bounds)
      if (ok) return stdout
      const said = [excerpt(stdout, REASON_LENGTH), excerpt(stderr, REASON_LENGTH)].filter(Boolean).join("\n")
      return yield* failed(describeExit(status, said))
    },
    Effect.provideService(ChildProcessSpawner, spawner),
  )

  const matches = ({ absolutePath, from, aliases = [] }: Pick<FileChange, "absolutePath" | "from" | "aliases">) =>
    [absolutePath, from?.absolutePath, ...aliases].some((path) => path !== undefined && program.matches(path))

  const onChange = ({ tool, session, files }: ChangeEvent): Effect.Effect<Uint8Array, ProgramFailed> =>
    files.some(matches) ? call({ tool, session, files: files.map(filePayload) }) : Effect.succeed(new Uint8Array())

  const remarks = (printed: Effect.Effect<Uint8Array, ProgramFailed>): Effect.Effect<Remarks> =>
    Effect.match(Effect.flatMap(printed, asText), {
      onSuccess: (text) => ({ text }),
      onFailure: ({ problem }) => ({ warnings: [`The ${event} hook ${program.name} ${problem}`] }),
    })

  switch (event) {
    case "before_change":
      return {
        beforeChange: (change) =>
          onChange(change).pipe(
            Effect.mapError(({ problem }) => new HookRefused({ reason: `${program.name} ${problem}` })),
            Effect.asVoid,
          ),
      }
    case "after_change":
      return { afterChange: (change) => remarks(onChange(change)) }
    case "after_read":
      return {
        afterRead: ({ session, path, absolutePath, aliases }) =>
          matches({ absolutePath, aliases })
            ? remarks(call({ session, path, absolute_path: absolutePath }))
            : Effect.void,
      }
  }
}

export const makeHooks = (project: Project, programs: ReadonlyArray<HookProgram>) =>
  ChildProcessSpawner.useSync((spawner) => programs.map((program) => hookOf(project, spawner, program)))

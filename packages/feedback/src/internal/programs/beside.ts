/** Runs a formatter or a hook where the files are: through their file system if that can run programs, or else here. */
import type { Command, FileSystemService } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { WorkspaceFiles } from "@emend/tools/ports/Programs"
import * as Effect from "effect/Effect"
import { ExitCode } from "effect/process/ChildProcessSpawner"
import { basename, dirname, join, parse, resolve } from "node:path"
import { type Launch, notFound } from "./locate.ts"
import type { Availability, Program } from "./program.ts"
import type { Project } from "./project.ts"
import { excerpt, failed, run, timingOut } from "./run.ts"

type Files = FileSystemService["Service"]

/** The file system, if programs are to run through it. */
export const elsewhere: Effect.Effect<Files | undefined> = WorkspaceFiles.useSync((fs) => (fs?.run ? fs : undefined))

/** A trusted workspace's own copy comes first. Any other name is left to the PATH over there. */
const findIn = Effect.fnUntraced(function* (fs: Files, project: Project, { entry, preset, distrust }: Program) {
  if (distrust) return distrust
  const { root, trusted } = project
  const [name = "", ...args] = entry.command ?? preset?.commands[0]?.command ?? []
  const isPath = basename(name) !== name
  if (!trusted && isPath && isWithin(root, resolve(root, name))) {
    return { status: "missing", problem: notFound(project) } satisfies Availability
  }
  const own = trusted && !isPath ? [join(root, "node_modules/.bin", name), join(root, ".venv/bin", name)] : []
  const exists = (path: string) => Effect.match(fs.stat(path), { onSuccess: Boolean, onFailure: () => false })
  const [program = isPath ? resolve(root, name) : name] = yield* Effect.filter(own, exists, { concurrency: 2 })
  const launch = { program, args, cwd: trusted ? root : parse(root).root, env: entry.env ?? {} }
  return { status: "ready", launch } satisfies Availability
})

export const findBeside = (project: Project, program: Program): Effect.Effect<Availability> =>
  Effect.flatMap(elsewhere, (fs) => (fs ? findIn(fs, project, program) : Effect.sync(() => program.find())))

/** `folder`, or the nearest one above it that exists. */
export const nearestIn = (fs: Files, root: string, folder: string): Effect.Effect<string> =>
  Effect.flatMap(
    Effect.orElseSucceed(fs.stat(folder), () => undefined),
    (info) =>
      info || !isWithin(root, dirname(folder)) || folder === root
        ? Effect.succeed(folder)
        : nearestIn(fs, root, dirname(folder)),
  )

export const runBeside = Effect.fnUntraced(function* (
  launch: Launch,
  input: string,
  bounds: Parameters<typeof run>[2],
) {
  const fs = yield* elsewhere
  if (!fs?.run) return yield* run(launch, input, bounds)
  const command: Command = { ...launch, input }
  const {
    exitCode: code,
    stdout,
    stderr,
  } = yield* fs.run(command).pipe(
    Effect.catch((error) => failed(`could not be started: ${excerpt(error.message)}`)),
    timingOut(bounds.timeoutMs),
  )
  if (Math.max(stdout.length, stderr.length) > bounds.limit)
    return yield* failed(`printed more than ${bounds.limit} bytes`)
  return { status: { _tag: "Exited", code: ExitCode(code) } as const, ok: code === 0, stdout, stderr }
})

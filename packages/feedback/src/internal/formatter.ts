/** Pipes text through the formatters that cover its file. */
import { display } from "@emend/fs-service/WorkspacePath"
import type { Format } from "@emend/tools/ports/Formatter"
import * as Effect from "effect/Effect"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Semaphore from "effect/Semaphore"
import { existsSync } from "node:fs"
import { availableParallelism } from "node:os"
import { dirname } from "node:path"
import { formattedText } from "./formatted.ts"
import { elsewhere, findBeside, nearestIn, runBeside } from "./programs/beside.ts"
import type { Launch } from "./programs/locate.ts"
import { covers, type Program } from "./programs/program.ts"
import { isHere, type Project, upToRoot } from "./programs/project.ts"
import { describeExit, excerpt, failed } from "./programs/run.ts"

const launchFor = Effect.fnUntraced(function* (
  project: Project,
  { preset, entry }: Program,
  launch: Launch,
  path: string,
) {
  const [fs, folders] = [yield* elsewhere, upToRoot(project, dirname(path))]
  const more = entry.command ? [] : (preset?.argumentsFor?.(folders) ?? [])
  const args = [...launch.args.map((argument) => argument.replaceAll("{file}", () => path)), ...more]
  if (!preset?.startsBesideFile) return { ...launch, args }
  const cwd = fs ? yield* nearestIn(fs, project.root, dirname(path)) : folders.find(existsSync)
  return { ...launch, args, cwd: cwd ?? launch.cwd }
})

const UNDETECTED =
  'Formatters cannot be detected, since the workspace is not on this machine; name them under "formatters" in place of "auto"'

const pipeThrough = Effect.fnUntraced(function* (launch: Launch, timeoutMs: number, text: string) {
  // Indenting minified text can make it many times longer.
  const limit = 1024 * 1024 + Math.min(Buffer.byteLength(text) * 16, 128 * 1024 * 1024)
  const { ok, status, stdout, stderr } = yield* runBeside(launch, text, { timeoutMs, limit })
  if (!ok) return yield* failed(describeExit(status, excerpt(stderr)))
  const formatted = formattedText(text, stdout)
  return formatted.ok ? formatted.value : yield* failed(formatted.error)
})

export const makeFormatter = Effect.fnUntraced(function* (project: Project, programs: ReadonlyArray<Program>) {
  const spawner = yield* ChildProcessSpawner
  const slots = yield* Semaphore.make(availableParallelism())
  const reportedUntrusted = new Set<Program>()
  const notices = programs.some(({ auto }) => auto) && !isHere(project) ? [UNDETECTED] : []

  const format: Format = Effect.fn("Formatter.format")(function* (path: string, original: string) {
    const covering = original.trim() === "" ? [] : programs.filter((program) => covers(project, program, path))
    // Two detected formatters would undo each other's work.
    const detected = covering.find((program) => program.auto)
    const warnings = notices.splice(0)
    let text = original
    for (const program of covering.filter((each) => !each.auto || each === detected)) {
      const warn = (problem: string) =>
        warnings.push(`${display(project.root, path)} was not formatted by ${program.name}, which ${problem}`)
      const found = yield* findBeside(project, program)
      if (found.status === "ready") {
        const launch = yield* launchFor(project, program, found.launch, path)
        text = yield* pipeThrough(launch, program.timeoutMs, text).pipe(
          Effect.provideService(ChildProcessSpawner, spawner),
          slots.withPermits(1),
          Effect.tapError(({ problem }) => Effect.sync(() => warn(problem))),
          Effect.orElseSucceed(() => text),
        )
      } else if (!reportedUntrusted.has(program)) {
        if (found.status === "untrusted") reportedUntrusted.add(program)
        warn(found.problem)
      }
    }
    return { text, warnings }
  })
  return format
})

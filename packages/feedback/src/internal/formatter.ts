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
import type { Launch } from "./programs/locate.ts"
import { covers, type Program } from "./programs/program.ts"
import { type Project, upToRoot } from "./programs/project.ts"
import { describeExit, excerpt, failed, run } from "./programs/run.ts"

const launchFor = (project: Project, { preset, entry }: Program, launch: Launch, path: string): Launch => {
  const folders = upToRoot(project, dirname(path))
  const more = entry.command ? [] : (preset?.argumentsFor?.(folders) ?? [])
  return {
    ...launch,
    args: [...launch.args.map((argument) => argument.replaceAll("{file}", () => path)), ...more],
    cwd: (preset?.startsBesideFile && folders.find(existsSync)) || launch.cwd,
  }
}

const pipeThrough = Effect.fnUntraced(function* (launch: Launch, timeoutMs: number, text: string) {
  // Indenting minified text can make it many times longer.
  const limit = 1024 * 1024 + Math.min(Buffer.byteLength(text) * 16, 128 * 1024 * 1024)
  const { ok, status, stdout, stderr } = yield* run(launch, text, { timeoutMs, limit })
  if (!ok) return yield* failed(describeExit(status, excerpt(stderr)))
  const formatted = formattedText(text, stdout)
  return formatted.ok ? formatted.value : yield* failed(formatted.error)
})

export const makeFormatter = Effect.fnUntraced(function* (project: Project, programs: ReadonlyArray<Program>) {
  const spawner = yield* ChildProcessSpawner
  const slots = yield* Semaphore.make(availableParallelism())
  const reportedUntrusted = new Set<Program>()

  const format: Format = Effect.fn("Formatter.format")(function* (path: string, original: string) {
    const covering = original.trim() === "" ? [] : programs.filter((program) => covers(project, program, path))
    // Two detected formatters would undo each other's work.
    const detected = covering.find((program) => program.auto)
    const warnings: Array<string> = []
    let text = original
    for (const program of covering.filter((each) => !each.auto || each === detected)) {
      const warn = (problem: string) =>
        warnings.push(`${display(project.root, path)} was not formatted by ${program.name}, which ${problem}`)
      const found = program.find()
      if (found.status === "ready") {
        text = yield* pipeThrough(launchFor(project, program, found.launch, path), program.timeoutMs, text).pipe(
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

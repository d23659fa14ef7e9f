/** Starts outside programs so that none outlives its scope, or emend. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as ChildProcess from "effect/process/ChildProcess"
import { ChildProcessSpawner, type ExitStatus } from "effect/process/ChildProcessSpawner"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { stripVTControlCharacters } from "node:util"
import type { Launch } from "./locate.ts"

export const DEFAULT_TIMEOUT_MS = 10_000

/** `problem` completes a sentence that starts with the program's name. */
export class ProgramFailed extends Schema.TaggedError<ProgramFailed>()("ProgramFailed", { problem: Schema.String }) {
  override get message(): string {
    return `The program ${this.problem}`
  }
}

export const failed = (problem: string) => Effect.fail(new ProgramFailed({ problem }))

/** A program's words, fit to show: bounded, and without colours or other control characters. */
export const excerpt = (output: Uint8Array | string, length = 500): string => {
  const text = typeof output === "string" ? output : new TextDecoder().decode(output)
  const plain = stripVTControlCharacters(text.slice(0, length * 4)).replace(/[^\P{Cc}\n\t]/gu, "")
  return plain.length > length ? `${plain.slice(0, length).trim()}…` : plain.trim()
}

export const describeExit = (status: ExitStatus, said: string): string =>
  (status._tag === "Exited" ? `exited with code ${status.code}` : `was ended by ${status.signal}`) +
  (said && `: ${said}`)

export const timingOut = (ms: number) =>
  Effect.timeoutOrElse({ duration: ms, orElse: () => failed(`did not answer within ${ms} ms (see "timeout_ms")`) })

/**
 * No finalizer runs when emend is killed. But its end of this shell's stdin closes, and the shell then kills the
 * program's process group. On Windows, Node's job object does the same.
 */
const watchdog = (group: number) =>
  ChildProcess.make("/bin/sh", ["-c", 'read _; kill -s KILL -- "-$1"', "emend-watchdog", String(group)], {
    stdout: "ignore",
    stderr: "ignore",
    killSignal: "SIGKILL",
  })

/** Starts a program in a process group of its own, which ends with the scope. */
export const start = Effect.fnUntraced(
  function* ({ program, args, cwd, env }: Launch) {
    const spawner = yield* ChildProcessSpawner
    // Forked first, so that it closes last.
    const watching = yield* Scope.fork(yield* Effect.scope)
    const child = yield* spawner.spawn(
      ChildProcess.make(program, args, { cwd, env, extendEnv: true, forceKillAfter: "250 millis" }),
    )
    if (process.platform !== "win32") {
      yield* spawner.spawn(watchdog(child.pid)).pipe(Scope.provide(watching), Effect.ignore)
    }
    return child
  },
  Effect.catch((error) => failed(`could not be started: ${excerpt(error.message)}`)),
)

const collect = Effect.fnUntraced(function* <E>(output: Stream.Stream<Uint8Array, E>, limit: number) {
  const chunks: Array<Uint8Array> = []
  let size = 0
  yield* Stream.runForEach(output, (chunk) => {
    size += chunk.length
    return size > limit ? failed(`printed more than ${limit} bytes`) : Effect.sync(() => chunks.push(chunk))
  })
  return Buffer.concat(chunks)
})

/** Gives a program `input` and waits for it to end. `limit` bounds each of its outputs, in bytes. */
export const run = (launch: Launch, input: string, bounds: { readonly timeoutMs: number; readonly limit: number }) =>
  Effect.gen(function* () {
    const child = yield* start(launch)
    // A program need not read its input.
    yield* Stream.run(Stream.make(Buffer.from(input)), child.stdin).pipe(Effect.ignore, Effect.forkScoped)
    const exit = yield* Effect.forkScoped(child.exitStatus)
    // What it leaves running may hold its output open.
    yield* Fiber.await(exit).pipe(
      Effect.andThen(Effect.sleep("250 millis")),
      Effect.andThen(child.kill({ killSignal: "SIGKILL" })),
      Effect.ignore,
      Effect.forkScoped,
    )
    const [stdout, stderr] = yield* Effect.all(
      [collect(child.stdout, bounds.limit), collect(child.stderr, bounds.limit)],
      { concurrency: 2 },
    )
    const status = yield* Fiber.join(exit)
    return { status, ok: status._tag === "Exited" && status.code === 0, stdout, stderr }
  }).pipe(
    Effect.catchTag("PlatformError", (error) => failed(`failed: ${excerpt(error.message)}`)),
    timingOut(bounds.timeoutMs),
    Effect.scoped,
  )

/** Runs a search program. Interrupting the effect ends the process. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as ChildProcess from "effect/process/ChildProcess"
import type { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Stream from "effect/Stream"
import { SearchFailed } from "../SearchError.ts"

type Local = ChildProcessSpawner["Service"]
type Beside = NonNullable<FileSystemService["Service"]["run"]>

/** What starts programs: this machine, or a file system that has its own way. */
export type Spawner = Local | Beside

type Consume = (chunk: Buffer) => void

export interface Program {
  readonly spawner: Spawner
  readonly command: string
  readonly env?: Record<string, string>
  /** Sees each line of stderr, and takes those that are no complaint by returning true. */
  readonly log?: (line: string) => boolean
}

const longestComplaint = 1 << 20
/** Windows allows 32,767 characters for a whole command line. */
const longestBatch = process.platform === "win32" ? 10_000 : 100_000
/** An indented line is the pattern, quoted back. */
const eagain = /^\S.*Resource temporarily unavailable/m

export const failure = (program: Program, detail: string, busy = false): SearchFailed =>
  new SearchFailed({ program: program.command, detail: detail.trim().slice(0, 500), busy })

/**
 * No finalizer runs when this process is killed. But its end of this shell's stdin closes, and the shell then kills the
 * program. Most searches are over before it is needed. On Windows, Node's job object does the same.
 */
const watchOver = (spawner: Local, pid: number) =>
  spawner
    .spawn(
      ChildProcess.make("/bin/sh", ["-c", 'read _; kill -s KILL "$1"', "emend-watchdog", String(pid)], {
        stdout: "ignore",
        stderr: "ignore",
        killSignal: "SIGKILL",
      }),
    )
    .pipe(Effect.delay("250 millis"), Effect.ignore, Effect.forkScoped)

/** Gathers the lines of stderr that are complaints. */
const complaintsOf = (program: Program) => {
  let text = ""
  return {
    add: (line: string) => {
      if (!program.log?.(line) && text.length < longestComplaint) text += `${line}\n`
    },
    text: () => text,
  }
}

const runHere = Effect.fnUntraced(
  function* (program: Program, spawner: Local, args: ReadonlyArray<string>, consume: Consume, cwd?: string) {
    const handle = yield* spawner.spawn(
      ChildProcess.make(program.command, args, {
        cwd,
        ...(program.env && { env: program.env, extendEnv: true }),
        stdin: "ignore",
        // In our own process group, a terminal's Ctrl-C reaches the program too.
        detached: false,
        windowsHide: true,
        forceKillAfter: "5 seconds",
      }),
    )
    if (process.platform !== "win32") yield* watchOver(spawner, handle.pid)
    const complaints = complaintsOf(program)
    yield* Effect.all(
      [
        Stream.runForEach(handle.stdout, (chunk) =>
          Effect.sync(() => consume(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length))),
        ),
        Stream.runForEach(Stream.splitLines(Stream.decodeText(handle.stderr)), (line) =>
          Effect.sync(() => complaints.add(line)),
        ),
      ],
      { concurrency: 2, discard: true },
    )
    const status = yield* handle.exitStatus
    const stderr = complaints.text()
    const failed = status._tag === "Signaled" || status.code > 1
    if (failed && eagain.test(stderr)) return yield* failure(program, "it could not start a thread (EAGAIN)", true)
    if (status._tag === "Signaled") return yield* failure(program, `it was ended by ${status.signal}`)
    return { code: status.code, stderr }
  },
  Effect.scoped,
  (effect, program) =>
    Effect.catchTag(effect, "PlatformError", ({ reason }) => {
      const detail = reason.cause instanceof Error ? reason.cause.message : reason.message
      return failure(program, detail, detail.endsWith("EAGAIN"))
    }),
)

const runBeside = Effect.fnUntraced(function* (
  program: Program,
  beside: Beside,
  args: ReadonlyArray<string>,
  consume: Consume,
  cwd?: string,
) {
  const running = beside({ program: program.command, args, cwd, env: program.env })
  const { exitCode, stdout, stderr } = yield* Effect.mapError(running, ({ message }) => failure(program, message))
  consume(stdout)
  const complaints = complaintsOf(program)
  for (const line of stderr.toString().match(/[^\r\n]+/g) ?? []) complaints.add(line)
  return { code: exitCode, stderr: complaints.text() }
})

/** Hands the output to `consume` as it comes. A program that was killed or ran short of threads is a failure. */
export const run = (
  program: Program,
  args: ReadonlyArray<string>,
  consume: Consume,
  cwd?: string,
): Effect.Effect<{ code: number; stderr: string }, SearchFailed> =>
  typeof program.spawner === "function"
    ? runBeside(program, program.spawner, args, consume, cwd)
    : runHere(program, program.spawner, args, consume, cwd)

/** Runs a program whose output is small, and gives it as text. */
export const runForText = Effect.fnUntraced(function* (program: Program, args: ReadonlyArray<string>, cwd?: string) {
  const chunks: Array<Buffer> = []
  const exit = yield* run(program, args, (chunk) => chunks.push(chunk), cwd)
  return { ...exit, stdout: Buffer.concat(chunks).toString() }
})

/** The first line that `--version` prints, or `undefined` if the program is missing or does not run here. */
export const versionOf = (program: Program): Effect.Effect<string | undefined, SearchFailed> =>
  runForText(program, ["--version"]).pipe(
    Effect.map(({ code, stdout }) => (code === 0 ? stdout.split(/\r?\n/, 1)[0] : undefined)),
    Effect.catch((error) => (error.busy ? Effect.fail(error) : Effect.undefined)),
  )

/** A name that is not UTF-8 holds lone surrogates, which cannot be passed to a program. */
export const fitsArgument = (path: string): boolean => !/\p{Surrogate}/u.test(path)

/** Splits paths into groups that each fit on a command line. */
export function* batches(paths: ReadonlyArray<string>): Generator<Array<string>> {
  let batch: Array<string> = []
  let length = 0
  for (const path of paths) {
    batch.push(path)
    length += path.length + 3
    if (length < longestBatch) continue
    yield batch
    batch = []
    length = 0
  }
  if (batch.length > 0) yield batch
}

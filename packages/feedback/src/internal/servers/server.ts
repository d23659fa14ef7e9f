/** Keeps one language server running, and lends it to one job at a time. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Launch } from "../programs/locate.ts"
import { covers, type Program } from "../programs/program.ts"
import type { Project } from "../programs/project.ts"
import { failed, ProgramFailed } from "../programs/run.ts"
import type { Client, Ready } from "./client.ts"
import type { Declined, DiskEvent } from "./protocol.ts"
import { differences, type Survey, survey } from "./survey.ts"

/** After this many failures in a row a server is stopped and rested, so that it does not slow every change. */
const FAILURES = 3
const REST_MS = 60_000
const RECENT_FILES = 40

export const makeServer = Effect.fnUntraced(function* (project: Project, program: Program) {
  const { root } = project
  const spawner = yield* ChildProcessSpawner
  const parent = yield* Effect.scope
  const turn = yield* Semaphore.make(1)
  /** Oldest first. */
  const recent = new Set<string>()
  let running: { readonly client: Client; readonly scope: Scope.Closeable } | undefined
  let failures = 0
  let outsideChanges = 0
  let restUntil = 0
  let surveyed: Survey = new Map()

  /** What has changed on the disk since the last look. */
  const drift = (known: ReadonlyArray<DiskEvent>) => {
    const earlier = surveyed
    surveyed = survey(root, program.matches)
    const paths = new Set(known.map(({ path }) => path))
    const events = [...differences(earlier, surveyed)].filter(({ path }) => !paths.has(path))
    outsideChanges += events.length
    return events
  }

  const stop = Effect.suspend(() => {
    const scope = running?.scope
    running = undefined
    return scope ? Scope.close(scope, Exit.void) : Effect.void
  })

  const ensureRunning = Effect.fnUntraced(function* (launch: Launch) {
    if (running?.client.isBroken()) yield* stop
    if (running) return running.client
    const { startClient } = yield* Effect.promise(() => import("./client.ts"))
    surveyed = survey(root, program.matches)
    outsideChanges++
    const scope = yield* Scope.fork(parent)
    const client = yield* startClient(root, program, launch).pipe(
      Scope.provide(scope),
      Effect.provideService(ChildProcessSpawner, spawner),
      Effect.onError(() => Scope.close(scope, Exit.void)),
    )
    running = { client, scope }
    return client
  }, Effect.uninterruptible)

  /** A server that made progress meanwhile is only slow, and stopping it would lose what it has loaded. */
  const noteFailure = Effect.fnUntraced(function* (progress: number) {
    if (running && !running.client.isBroken() && running.client.progress() > progress) return
    if (++failures >= FAILURES) restUntil = (yield* Clock.currentTimeMillis) + REST_MS
    if (failures >= FAILURES || running?.client.isBroken()) yield* stop
  })

  return {
    root,
    program,
    covers: (path: string) => covers(project, program, path),
    /** Whether a file belongs to a package that is installed in the workspace. */
    isInstalled: (path: string) => /[\\/](?:node_modules|site-packages)[\\/]/.test(path.slice(root.length)),
    /** Jobs take turns, since each decides which documents are open. */
    inTurn: turn.withPermits(1),

    notice(path: string): void {
      if (!program.matches(path)) return
      recent.delete(path)
      recent.add(path)
      for (const oldest of recent) if (recent.size > RECENT_FILES) recent.delete(oldest)
    },

    /** Grows whenever the files may have changed other than by a change that the server checks. */
    outsideChanges: () => outsideChanges,

    /** The files that the model met lately, newest first. */
    recent: () => [...recent].toReversed(),

    /**
     * Runs a job, which must have its turn and keep to a time limit. `connect` waits for the server, and tells it what
     * has changed on the disk since the last job, apart from the events that the job `announces` itself.
     */
    use: Effect.fnUntraced(function* <A, E>(
      launch: Launch,
      job: (connect: Effect.Effect<Ready, ProgramFailed | Declined>) => Effect.Effect<A, E>,
      announces: ReadonlyArray<DiskEvent> = [],
    ) {
      if ((yield* Clock.currentTimeMillis) < restUntil) {
        return yield* failed(`failed ${failures} times in a row, and will be tried again in a minute`)
      }
      const progress = running?.client.progress() ?? 0
      const connect = ensureRunning(launch).pipe(
        Effect.flatMap((client) => client.ready),
        Effect.tap((ready) => Effect.sync(() => ready.announce(drift(announces)))),
      )
      const result = yield* Effect.tapError(job(connect), (error) =>
        error instanceof ProgramFailed ? noteFailure(progress) : Effect.void,
      )
      failures = 0
      return result
    }),

    /** Tells a running server of a change to files that it does not check, such as its configuration. */
    announce: (events: ReadonlyArray<DiskEvent>) =>
      Effect.suspend(() => {
        outsideChanges++
        if (running === undefined) return Effect.void
        return running.client.ready.pipe(
          Effect.map((server) => server.announce(events)),
          Effect.ignore,
          Effect.forkIn(running.scope, { startImmediately: true }),
        )
      }),
  }
})

export type Server = Effect.Success<ReturnType<typeof makeServer>>

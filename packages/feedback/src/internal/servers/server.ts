/** Keeps one language server running, and has it check the files before and after each change. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Launch } from "../programs/locate.ts"
import type { Program } from "../programs/program.ts"
import { failed, timingOut } from "../programs/run.ts"
import type { Change, DiskEvent } from "./change.ts"
import type { Client } from "./client.ts"
import { beforeRemoving, compare } from "./errors.ts"
import { FileEvent } from "./protocol.ts"
import { differences, type Survey, survey } from "./survey.ts"

/** After this many failures in a row a server is stopped and rested, so that it does not slow every change. */
const FAILURES = 3
const REST_MS = 60_000

const checkChange = Effect.fnUntraced(function* (client: Client, change: Change, drift: () => Array<DiskEvent>) {
  const server = yield* client.ready
  const affected = new Set(change.events.map(({ path }) => path))
  server.show(change.before)
  server.announce(drift().filter(({ path }) => !affected.has(path)))
  const before = yield* Effect.ensuring(
    server.check,
    // Whatever happens, the server must not be left believing in the old content.
    Effect.sync(() => {
      server.show(change.after)
      server.announce(change.events)
    }),
  )
  const removed = change.events.filter(({ type }) => type === FileEvent.deleted).map(({ path }) => path)
  return Array.from(yield* server.check, ([path, after]) => {
    const earlier = before.get(change.origins.get(path) ?? path)
    return compare(earlier && beforeRemoving(removed, earlier), after)
  })
})

export const makeServer = Effect.fnUntraced(function* (root: string, program: Program) {
  const spawner = yield* ChildProcessSpawner
  const parent = yield* Effect.scope
  const turn = yield* Semaphore.make(1)
  let running: { readonly client: Client; readonly scope: Scope.Closeable } | undefined
  let failures = 0
  let restUntil = 0
  let surveyed: Survey = new Map()

  /** What has changed on the disk since the last look. */
  const drift = () => {
    const earlier = surveyed
    surveyed = survey(root, program.matches)
    return [...differences(earlier, surveyed)]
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
    const scope = yield* Scope.fork(parent)
    const client = yield* startClient(root, program, launch).pipe(
      Scope.provide(scope),
      Effect.provideService(ChildProcessSpawner, spawner),
      Effect.onError(() => Scope.close(scope, Exit.void)),
    )
    running = { client, scope }
    return client
  }, Effect.uninterruptible)

  const noteFailure = Effect.gen(function* () {
    if (++failures >= FAILURES) restUntil = (yield* Clock.currentTimeMillis) + REST_MS
    if (failures >= FAILURES || running?.client.isBroken()) yield* stop
  })

  return {
    /** The introduced and the older errors of each open document. `load` runs when the server is free. */
    check: Effect.fnUntraced(function* (launch: Launch, load: Effect.Effect<Change>) {
      if ((yield* Clock.currentTimeMillis) < restUntil) {
        return yield* failed(`failed ${failures} times in a row, and will be tried again in a minute`)
      }
      const change = yield* load
      const compared = yield* ensureRunning(launch).pipe(
        Effect.flatMap((client) => checkChange(client, change, drift)),
        timingOut(program.timeoutMs),
        Effect.tapError(() => noteFailure),
      )
      failures = 0
      return { compared, skipped: change.skipped }
    }, turn.withPermits(1)),

    /** Tells a running server of a change to files that it does not check, such as its configuration. */
    announce: (events: ReadonlyArray<DiskEvent>) =>
      Effect.suspend(() =>
        running
          ? running.client.ready.pipe(
              Effect.map((server) => server.announce(events)),
              Effect.ignore,
              Effect.forkIn(running.scope, { startImmediately: true }),
            )
          : Effect.void,
      ),
  }
})

/** One server's report on each change. */
import type { Service } from "@emend/tools/ports/Diagnostics"
import type { Sources } from "@emend/tools/ports/Sources"
import type { DiagnosticReport, FileChange } from "@emend/tools/Result"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { Launch } from "../programs/locate.ts"
import { timingOut } from "../programs/run.ts"
import { makeBaselines } from "./baselines.ts"
import { makeBuildErrors, merge } from "./build.ts"
import { type Change, CHECKED_FILES, eventsOf, joinChanges, loadChange, removedBy } from "./change.ts"
import type { Compared } from "./check.ts"
import type { Ready } from "./client.ts"
import { makePass } from "./pass.ts"
import { makeFollower, type Reach } from "./reach.ts"
import type { Server } from "./server.ts"

export type Outcome = Effect.Success<ReturnType<Service["changed"]>>

/** The part of the time limit that may go to files which a check can do without. */
const EXTRA_SHARE = 1 / 4

const UNSURE = "could not check the state before this change, so some new errors may be older"
const GAPS: Partial<Record<Reach["status"], string>> = {
  unsearchable: "did not check the files that use this change: the workspace could not be searched",
  linked: "cannot check the files that use this change through a symlink",
}

const uncovered: Outcome = { report: undefined, warnings: [] }
const unknown: DiagnosticReport = { status: "unknown", introduced: [], older: [], checked: 0 }

export const makeChecker = (server: Server) => {
  const { program } = server
  const warning = (problem: string) => `The language server ${program.name} ${problem}`
  /** A change that was not checked at all. The next check starts from the state before it. */
  let pending: Change | undefined
  const baselines = makeBaselines()
  const follow = makeFollower(server)
  const buildErrors = makeBuildErrors()
  let reportedUntrusted = false

  const check = Effect.fnUntraced(function* (launch: Launch, change: Change, sources: Sources) {
    const deadline = (yield* Clock.currentTimeMillis) + program.timeoutMs
    const reach: Reach = { files: new Set(), names: new Set(), status: "searching" }
    const pass = makePass(change, reach, baselines, sources)
    const { changed, results } = pass
    const recent = server.recent().filter((path) => server.covers(path) && !server.isInstalled(path))
    const users = () => [...new Set([...changed.keys(), ...reach.files, ...baselines.owed()])]
    /** The errors of a build, which covers every file. */
    let built: ReadonlyMap<string, Compared> | undefined
    let isComplete = false

    // The search goes on while the server starts and checks the changed files.
    const following = yield* Effect.forkScoped(follow(change, sources, reach))
    const checkAll = Effect.fnUntraced(function* (ready: Ready) {
      baselines.noteOutsideChanges(server.outsideChanges())
      yield* pass.begin(ready, recent)
      // Whose errors a removal leaves depends on how far it reaches.
      if (removedBy(change).length > 0) yield* Fiber.join(following)
      yield* pass.findErrors(ready, changed.keys(), deadline)
      yield* pass.sortSuspects(ready)
      yield* Fiber.join(following)
      const most = users().slice(0, CHECKED_FILES)
      if (!ready.build) yield* pass.findErrors(ready, most, deadline)
      yield* pass.sortSuspects(ready)
      built = ready.build && (yield* buildErrors(ready, change, sources))
      isComplete = true

      const extra = [...(built ? most : []), ...(reach.names.size > 0 ? recent : [])]
      const spare = program.timeoutMs * EXTRA_SHARE
      yield* pass
        .findErrors(ready, extra, (yield* Clock.currentTimeMillis) + spare)
        .pipe(Effect.andThen(pass.sortSuspects(ready)), Effect.timeoutOption(spare))
    })

    const problem = yield* server
      .use(launch, (connect) => connect.pipe(Effect.flatMap(checkAll), timingOut(program.timeoutMs)), change.events)
      .pipe(
        Effect.match({ onFailure: ({ problem }) => (isComplete ? undefined : problem), onSuccess: () => undefined }),
      )
    if (problem !== undefined && results.size === 0) return { report: unknown, warnings: [warning(problem)] }

    const affected = [...new Set([...change.skipped, ...users()])]
    const missed = built ? [] : affected.filter((path) => !results.has(path))
    const isCounted = built !== undefined || reach.status === "complete"
    pending = undefined
    if (built) baselines.forget()
    baselines.advance(change, pass.checked, missed, isCounted)
    built?.forEach((found, path) => results.set(path, merge(results.get(path), found)))

    const left = `did not check ${missed.length}${isCounted ? "" : " or more"} of the files that may be affected`
    const problems = [
      missed.length === 0
        ? (problem ?? [])
        : problem
          ? `${problem}, and ${left}`
          : `${left}: they are too many or too large`,
      built ? [] : (GAPS[reach.status] ?? []),
    ].flat()
    const report: DiagnosticReport = {
      status: problems.length > 0 ? "unknown" : "checked",
      introduced: [...results.values()].flatMap(({ introduced }) => introduced),
      older: [...results.values()].flatMap(({ older }) => older),
      checked: results.size,
    }
    return { report, warnings: [...problems, ...(pass.unsure.size > 0 ? [UNSURE] : [])].map(warning) }
  }, Effect.scoped)

  return Effect.fnUntraced(function* (files: ReadonlyArray<FileChange>, sources: Sources): Effect.fn.Return<Outcome> {
    const events = eventsOf(files)
    if (!events.some(({ path }) => server.covers(path))) return yield* Effect.as(server.announce(events), uncovered)

    const found = program.find()
    if (found.status !== "ready") {
      // "auto" asks only for the servers that are installed.
      if (reportedUntrusted || (program.auto && found.status === "missing")) return uncovered
      reportedUntrusted = found.status === "untrusted"
      return { report: reportedUntrusted ? undefined : unknown, warnings: [warning(found.problem)] }
    }

    for (const { absolutePath, kind } of files) if (kind !== "removed") server.notice(absolutePath)
    return yield* server.inTurn(
      Effect.gen(function* () {
        const latest = yield* loadChange(sources, files, server)
        yield* baselines.follow(latest, sources)
        // Set first, so that a cancelled check is made up for too.
        pending = pending ? yield* joinChanges(sources, pending, latest) : latest
        return yield* check(found.launch, pending, sources)
      }),
    )
  })
}

/** One server's report on each change, and its memory of what it could not check. */
import type { Service } from "@emend/tools/ports/Diagnostics"
import type { Sources } from "@emend/tools/ports/Sources"
import type { DiagnosticReport, FileChange } from "@emend/tools/Result"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { Launch } from "../programs/locate.ts"
import { timingOut } from "../programs/run.ts"
import { makeBuildErrors, merge } from "./build.ts"
import { type Change, eventsOf, joinChanges, loadChange, readDocument } from "./change.ts"
import { checkFiles, type Compared, textsAfter } from "./check.ts"
import type { Ready } from "./client.ts"
import type { Checked } from "./errors.ts"
import type { Server } from "./server.ts"
import { filesToCheck } from "./users.ts"

export type Outcome = Effect.Success<ReturnType<Service["changed"]>>

/** Files are opened this many at a time, and the first are checked in smaller steps, so that little is lost at a timeout. */
const BATCH = 40
const FIRST_STEP = 8

/** The part of the time limit that may go to files which a check can do without. */
const EXTRA_SHARE = 1 / 4

const UNSURE = "left some of these files out earlier, so their new errors may be older"

const uncovered: Outcome = { report: undefined, warnings: [] }
const unknown: DiagnosticReport = { status: "unknown", introduced: [], older: [], checked: 0 }

export const makeChecker = (server: Server) => {
  const { program } = server
  const warning = (problem: string) => `The language server ${program.name} ${problem}`
  /** A change that was not checked at all. The next check starts from the state before it. */
  let pending: Change | undefined
  /** Files that a check left out. Any of their errors may be that change's, so none counts as older the next time. */
  const doubted = new Set<string>()
  /** What the last check found, which saves checking the state before the next change if nothing else has changed. */
  let last: { readonly known: ReadonlyMap<string, Checked>; readonly outsideChanges: number } | undefined
  const buildErrors = makeBuildErrors()
  let reportedUntrusted = false

  const check = Effect.fnUntraced(function* (launch: Launch, change: Change, sources: Sources) {
    const changed = textsAfter(change, new Map())
    const { users, beyond, extra, searched } = yield* filesToCheck(server, change, doubted, sources)
    const results = new Map<string, Compared>()
    const known = new Map<string, Checked>()
    let outsideChanges = 0
    let isComplete = false

    const checkAll = Effect.fnUntraced(function* (ready: Ready) {
      outsideChanges = server.outsideChanges()
      const hints = last?.outsideChanges === outsideChanges ? last : {}
      let others = new Map<string, string>()

      const open = Effect.fnUntraced(function* (paths: ReadonlyArray<string>, events: Change["events"] = []) {
        others = new Map()
        for (const path of paths) {
          const text = changed.has(path) ? undefined : yield* readDocument(sources, path)
          if (text !== undefined) others.set(path, text)
        }
        ready.announce(events, textsAfter(change, others))
      })

      const checkOpen = Effect.fnUntraced(function* (paths: ReadonlyArray<string>, step: number) {
        const shown = paths.filter((path) => changed.has(path) || others.has(path))
        for (const some of Arr.chunksOf(shown, step)) {
          for (const [path, { checked, ...compared }] of yield* checkFiles(ready, change, others, some, hints)) {
            results.set(path, compared)
            known.set(path, checked)
          }
        }
      })

      // There are extra files only if all fit in the first batch.
      const [first = [], ...rest] = Arr.chunksOf([...changed.keys(), ...users], BATCH)
      yield* open([...first, ...extra], change.events)
      yield* checkOpen(
        first.filter((path) => changed.has(path)),
        FIRST_STEP,
      )
      yield* checkOpen(
        first.filter((path) => !changed.has(path)),
        FIRST_STEP,
      )
      for (const batch of rest) yield* Effect.andThen(open(batch), checkOpen(batch, BATCH))
      const built = yield* buildErrors(ready, change, sources)
      isComplete = true
      yield* Effect.ensuring(
        Effect.timeoutOption(checkOpen(extra, FIRST_STEP), program.timeoutMs * EXTRA_SHARE),
        Effect.sync(() => built.forEach((found, path) => results.set(path, merge(results.get(path), found)))),
      )
    })

    const problem = yield* server
      .use(launch, (connect) => connect.pipe(Effect.flatMap(checkAll), timingOut(program.timeoutMs)), change.events)
      .pipe(
        Effect.match({ onFailure: ({ problem }) => (isComplete ? undefined : problem), onSuccess: () => undefined }),
      )

    if (problem !== undefined && results.size === 0) return { report: unknown, warnings: [warning(problem)] }
    pending = undefined
    last = { known, outsideChanges }
    const isUnsure = [...results].some(([path, { older }]) => doubted.has(path) && older.length > 0)
    const compared = Array.from(results, ([path, { introduced, older }]) =>
      doubted.delete(path) ? { introduced: [...introduced, ...older], older: [] } : { introduced, older },
    )
    const missed = [...change.skipped, ...changed.keys(), ...users, ...beyond].filter((path) => !results.has(path))
    for (const path of missed) doubted.add(path)
    const problems = [
      problem ??
        (missed.length > 0 ? `did not check ${missed.length} of the files: they are too many or too large` : []),
      searched ? [] : "did not check the files that use this change: the workspace could not be searched",
    ].flat()
    const report: DiagnosticReport = {
      status: problems.length > 0 ? "unknown" : "checked",
      introduced: compared.flatMap(({ introduced }) => introduced),
      older: compared.flatMap(({ older }) => older),
      checked: results.size,
    }
    return { report, warnings: [...problems, ...(isUnsure ? [UNSURE] : [])].map(warning) }
  })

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
        const latest = yield* loadChange(sources, files, server.covers)
        // Set first, so that a cancelled check is made up for too.
        pending = pending ? yield* joinChanges(sources, pending, latest) : latest
        return yield* check(found.launch, pending, sources)
      }),
    )
  })
}

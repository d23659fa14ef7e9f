/** One server's report on each change, and its memory of what it could not check. */
import type { Service } from "@emend/tools/ports/Diagnostics"
import type { Sources } from "@emend/tools/ports/Sources"
import type { DiagnosticReport, FileChange } from "@emend/tools/Result"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { Launch } from "../programs/locate.ts"
import { timingOut } from "../programs/run.ts"
import { type Change, eventsOf, joinChanges, loadChange, readDocument } from "./change.ts"
import { checkFiles, type Compared, originOf, textsAfter } from "./check.ts"
import type { Ready } from "./client.ts"
import { type Checked, compare } from "./errors.ts"
import type { Server } from "./server.ts"
import { filesToCheck } from "./users.ts"

export type Outcome = Effect.Success<ReturnType<Service["changed"]>>

/** Files are checked this many at a time, so that what was found is kept when time runs out. */
const BATCH = 40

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
  let lastBuild: ReadonlyMap<string, Checked> = new Map()
  let reportedUntrusted = false

  /** A build reads the disk, so the only earlier state to compare with is the build before. */
  const addBuild = Effect.fnUntraced(function* (
    ready: Ready,
    change: Change,
    sources: Sources,
    results: Map<string, Compared>,
  ) {
    if (ready.build === undefined) return
    const built = new Map<string, Checked>()
    for (const [path, errors] of yield* ready.build) {
      const checked = { text: (yield* sources.text(path)) ?? "", errors }
      built.set(path, checked)
      const { introduced, older } = compare(lastBuild.get(originOf(change, path) ?? ""), checked)
      const own = results.get(path) ?? { introduced: [], older: [] }
      const lines = new Set([...own.introduced, ...own.older].map(({ line }) => line))
      results.set(path, {
        introduced: [
          ...own.introduced,
          ...introduced.filter(({ line }) => !own.introduced.some((e) => e.line === line)),
        ],
        older: [...own.older, ...older.filter(({ line }) => !lines.has(line))],
      })
    }
    lastBuild = built
  })

  const check = Effect.fnUntraced(function* (launch: Launch, change: Change, sources: Sources) {
    const changed = textsAfter(change, new Map())
    const { users, beyond, extra, searched } = yield* filesToCheck(server, change, doubted, sources)
    const results = new Map<string, Compared>()
    const known = new Map<string, Checked>()
    let outsideChanges = 0

    const checkAll = Effect.fnUntraced(function* (ready: Ready) {
      outsideChanges = server.outsideChanges()
      const hints = last?.outsideChanges === outsideChanges ? last : {}
      const [first = [], ...rest] = Arr.chunksOf([...changed.keys(), ...users, ...extra], BATCH)
      for (const batch of [first, ...rest]) {
        const others = new Map<string, string>()
        for (const path of batch) {
          const text = changed.has(path) ? undefined : yield* readDocument(sources, path)
          if (text !== undefined) others.set(path, text)
        }
        ready.show(textsAfter(change, others))
        if (batch === first) ready.announce(change.events)
        for (const paths of [batch.filter((path) => changed.has(path)), [...others.keys()]]) {
          if (paths.length === 0) continue
          for (const [path, { checked, ...compared }] of yield* checkFiles(ready, change, others, paths, hints)) {
            results.set(path, compared)
            known.set(path, checked)
          }
        }
      }
      yield* addBuild(ready, change, sources, results)
    })

    const problem = yield* server
      .use(launch, (connect) => connect.pipe(Effect.flatMap(checkAll), timingOut(program.timeoutMs)), change.events)
      .pipe(Effect.match({ onFailure: ({ problem }) => problem, onSuccess: () => undefined }))

    if (problem !== undefined && results.size === 0) return { report: unknown, warnings: [warning(problem)] }
    pending = undefined
    last = { known, outsideChanges }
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
    return { report, warnings: problems.map(warning) }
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

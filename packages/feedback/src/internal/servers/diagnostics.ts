/** The `Diagnostics` port over a set of language servers. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import type { Service } from "@emend/tools/ports/Diagnostics"
import type { DiagnosticReport, FileChange } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { covers, type Program } from "../programs/program.ts"
import type { Project } from "../programs/project.ts"
import { eventsOf, loadChange, OPEN_DOCUMENTS } from "./change.ts"
import { makeServer } from "./server.ts"

type Outcome = Effect.Success<ReturnType<Service["changed"]>>

const uncovered: Outcome = { report: undefined, warnings: [] }
const unknown: DiagnosticReport = { status: "unknown", introduced: [], older: [] }

const makeChecker = Effect.fnUntraced(function* (project: Project, fs: FileSystemService["Service"], program: Program) {
  const server = yield* makeServer(project.root, program)
  const isCovered = (path: string) => covers(project, program, path)
  const warning = (problem: string) => [`The language server ${program.name} ${problem}`]
  /** Oldest first. */
  const recent = new Set<string>()
  let reportedUntrusted = false

  const notice = (path: string) => {
    if (!program.matches(path)) return
    recent.delete(path)
    recent.add(path)
    for (const oldest of recent) if (recent.size > OPEN_DOCUMENTS) recent.delete(oldest)
  }

  const changed = Effect.fnUntraced(function* (files: ReadonlyArray<FileChange>): Effect.fn.Return<Outcome> {
    const events = eventsOf(files)
    if (!events.some(({ path }) => isCovered(path))) return yield* Effect.as(server.announce(events), uncovered)

    const found = program.find()
    if (found.status !== "ready") {
      // "auto" asks only for the servers that are installed.
      if (reportedUntrusted || (program.auto && found.status === "missing")) return uncovered
      reportedUntrusted = found.status === "untrusted"
      return { report: reportedUntrusted ? undefined : unknown, warnings: warning(found.problem) }
    }

    const others = [...recent].toReversed()
    for (const { absolutePath, kind } of files) if (kind !== "removed") notice(absolutePath)
    return yield* Effect.match(server.check(found.launch, loadChange(fs, files, isCovered, others)), {
      onFailure: ({ problem }) => ({ report: unknown, warnings: warning(problem) }),
      onSuccess: ({ compared, skipped }): Outcome => ({
        report: {
          status: skipped > 0 ? "unknown" : "checked",
          introduced: compared.flatMap(({ introduced }) => introduced),
          older: compared.flatMap(({ older }) => older),
        },
        warnings: skipped > 0 ? warning(`did not check ${skipped} of the files: they are too many or too large`) : [],
      }),
    })
  })

  return { notice, changed }
})

const combine = (outcomes: ReadonlyArray<Outcome>): Outcome => {
  const reports = outcomes.flatMap(({ report }) => report ?? [])
  const report: DiagnosticReport = {
    status: reports.some(({ status }) => status === "unknown") ? "unknown" : "checked",
    introduced: reports.flatMap(({ introduced }) => introduced),
    older: reports.flatMap(({ older }) => older),
  }
  return { report: reports.length > 0 ? report : undefined, warnings: outcomes.flatMap(({ warnings }) => warnings) }
}

export const makeDiagnostics = Effect.fnUntraced(function* (project: Project, programs: ReadonlyArray<Program>) {
  const provided = yield* Effect.serviceOption(FileSystemService)
  const fs = Option.isSome(provided) ? provided.value : yield* LocalFileSystem.make
  const checkers = yield* Effect.forEach(programs, (program) => makeChecker(project, fs, program))
  const service: Service = {
    noticed: (path) => Effect.sync(() => checkers.forEach(({ notice }) => notice(path))),
    changed: (files) =>
      Effect.forEach(checkers, ({ changed }) => changed(files), { concurrency: "unbounded" }).pipe(
        Effect.map(combine),
        Effect.withSpan("Diagnostics.changed"),
      ),
  }
  return service
})

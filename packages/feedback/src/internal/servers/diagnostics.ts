/** The `Diagnostics` port over a set of language servers. */
import type { Service } from "@emend/tools/ports/Diagnostics"
import type { DiagnosticReport } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import { makeChecker, type Outcome } from "./checker.ts"
import type { Server } from "./server.ts"

const combine = (outcomes: ReadonlyArray<Outcome>): Outcome => {
  const reports = outcomes.flatMap(({ report }) => report ?? [])
  const report: DiagnosticReport = {
    status: reports.some(({ status }) => status === "unknown") ? "unknown" : "checked",
    introduced: reports.flatMap(({ introduced }) => introduced),
    older: reports.flatMap(({ older }) => older),
    checked: reports.reduce((sum, { checked = 0 }) => sum + checked, 0),
  }
  return { report: reports.length > 0 ? report : undefined, warnings: outcomes.flatMap(({ warnings }) => warnings) }
}

export const makeDiagnostics = (servers: ReadonlyArray<Server>): Service => {
  const checkers = servers.map(makeChecker)
  return {
    noticed: (path) => Effect.sync(() => servers.forEach((server) => server.notice(path))),
    changed: (files, sources) =>
      Effect.forEach(checkers, (check) => check(files, sources), { concurrency: "unbounded" }).pipe(
        Effect.map(combine),
        Effect.withSpan("Diagnostics.changed"),
      ),
  }
}

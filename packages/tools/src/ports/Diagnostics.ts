/** The port that tells the model which errors its change introduced. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { DiagnosticReport, FileChange } from "../Result.ts"
import type { Sources } from "./Sources.ts"

/** A source of errors, such as a set of language servers. */
export interface Service {
  /** The model read this text file or found a match in it, so later changes may be checked against it. Must return at once. */
  noticed?(absolutePath: string): Effect.Effect<void>
  /** Called after each commit, with old and new content. There is no report if no server covers these files. */
  changed(
    files: ReadonlyArray<FileChange>,
    sources: Sources,
  ): Effect.Effect<{
    readonly report: DiagnosticReport | undefined
    readonly warnings: ReadonlyArray<string>
  }>
}

/** By default nothing is checked. */
export const Diagnostics = Context.Reference<Service>("@emend/tools/Diagnostics", {
  defaultValue: () => ({ changed: () => Effect.succeed({ report: undefined, warnings: [] }) }),
})

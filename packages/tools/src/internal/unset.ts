/** What the ports do that no host has provided. The pipeline knows these two, and skips their steps. */
import * as Effect from "effect/Effect"
import type * as Diagnostics from "../ports/Diagnostics.ts"
import type { Format } from "../ports/Formatter.ts"

export const noFormatter: Format = (_path, text) => Effect.succeed({ text, warnings: [] })

export const noDiagnostics: Diagnostics.Service = {
  noticed: () => Effect.void,
  changed: () => Effect.succeed({ report: undefined, warnings: [] }),
}

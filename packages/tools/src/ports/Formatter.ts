/** The port that formats text before it is approved and published, so the diff that is shown is the one that lands. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** The outcome of formatting. A formatter that fails leaves the text as it was, and adds a warning. */
export interface Formatted {
  readonly text: string
  readonly warnings: ReadonlyArray<string>
}

/** Formats `text`, which has LF endings, as the future content of the absolute `path`. It must not touch the file. */
export type Format = (path: string, text: string) => Effect.Effect<Formatted>

/** By default nothing is formatted. */
export const Formatter = Context.Reference<Format>("@emend/tools/Formatter", {
  defaultValue: () => (_path, text) => Effect.succeed({ text, warnings: [] }),
})

import * as Effect from "effect/Effect"

/** The import fails where the optional package with this platform's binary is not installed. */
export const bundledRipgrep: Effect.Effect<string | undefined> = Effect.promise(() =>
  import("@vscode/ripgrep").then(
    ({ rgPath }) => rgPath,
    () => undefined,
  ),
)

/** Loads `emend.json` as the command line does: the user's file, and the workspace's as far as it is trusted. */
import * as Feedback from "@emend/feedback/Feedback"
import { Remedies } from "@emend/tools/ports/Remedies"
import { type Options, Settings } from "@emend/tools/Settings"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Struct from "effect/Struct"
import type { InvalidConfiguration } from "./ConfigurationError.ts"
import { findConfiguration, type Found, type Source } from "./internal/find.ts"
import { absolute, realOrSame } from "./LocalPath.ts"

export type { Source }

/** A workspace's configuration, ready for `Emend.layer` or `createEmend`. */
export interface Loaded {
  readonly options: Options
  /** The formatters, hooks and language servers. */
  readonly ports: Layer.Layer<never>
  /** What `ports` was made from. */
  readonly feedback: Feedback.LayerOptions
  readonly sources: readonly [user: Source, workspace: Source]
}

const MOST_NAMED = 12

const warnOfLeftOut = Effect.fnUntraced(function* ([user, { path, leftOut }]: Found["sources"], root: string) {
  if (leftOut.length === 0) return
  const names = leftOut.slice(0, MOST_NAMED).map((name) => JSON.stringify(name.slice(0, 80)))
  const more = leftOut.length > MOST_NAMED ? ` and ${leftOut.length - MOST_NAMED} more` : ""
  yield* Effect.logWarning(
    `${path} is not trusted, so these settings were left out: ${names.join(", ")}${more}. To use them, add ` +
      `${JSON.stringify(root)} to "trusted" in ${user.path}, or name the file with ${(yield* Remedies).configuration}.`,
  )
})

/** A `file` takes the place of the workspace's `emend.json`, and is trusted. What the trust rule leaves out is logged. */
export const load = Effect.fnUntraced(function* (where: {
  readonly root: string
  readonly file?: string | undefined
}): Effect.fn.Return<Loaded, InvalidConfiguration> {
  const root = absolute(where.root)
  const real = realOrSame(root)
  const { configuration, trusted, sources } = yield* findConfiguration(real, where.file)
  yield* warnOfLeftOut(sources, real)
  const settings = Struct.pick(configuration, Struct.keys(Settings.fields))
  const feedback = { ...Struct.pick(configuration, Struct.keys(Feedback.Options.fields)), root: real, trusted }
  return {
    options: { ...settings, root, protected_files: sources.map(({ path }) => path) },
    ports: Feedback.layer(feedback),
    feedback,
    sources,
  }
})

/** The same, as a promise. */
export const loadPromise = (where: Parameters<typeof load>[0]): Promise<Loaded> =>
  Effect.runPromise(Effect.provideService(load(where), Logger.LogToStderr, true))

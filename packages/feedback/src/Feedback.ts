/** The real layers for the ports `Formatter`, `Hooks`, `Guard` and `Diagnostics`. */
import { Guard } from "@emend/tools/ports/Guard"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { secrets } from "./internal/guards/secrets.ts"
import { syntax } from "./internal/guards/syntax.ts"
import * as Schemas from "./internal/options.ts"
import type { Description } from "./internal/programs/describe.ts"

/** The keys `formatters`, `hooks` and `language_servers`. All run commands: take them only from a trusted source. */
export const Options = Schemas.Options

/** The options that can be written as JSON. */
export type Options = Schemas.Options

/** The options, with the workspace and whether it is trusted. */
export type LayerOptions = Schemas.LayerOptions

export type { Description }

const guards = Layer.succeed(Guard, { secrets, syntax })

const loadCommands = Effect.promise(() => import("./internal/commands.ts"))

const hasCommands = (options: Options) => Boolean(options.formatters ?? options.hooks ?? options.language_servers)

/**
 * The secret and syntax guards, and whichever other ports `options` configures. Provide it to `Emend.layer`. Programs
 * start on first use and end with the layer's scope.
 */
export const layer = (options: LayerOptions): Layer.Layer<never> =>
  hasCommands(options)
    ? Layer.merge(guards, Layer.unwrap(Effect.map(loadCommands, (commands) => commands.layer(options))))
    : guards

/** What `options` configures or detects at the root, and whether each program was found. Nothing is run. */
export const describe = (options: LayerOptions): Effect.Effect<ReadonlyArray<Description>> =>
  Effect.flatMap(loadCommands, (commands) => commands.describe(options))

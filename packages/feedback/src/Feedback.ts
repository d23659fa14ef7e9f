/** The real layers for the ports `Formatter`, `Hooks`, `Diagnostics` and `References`. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schemas from "./internal/options.ts"
import type { Description } from "./internal/programs/describe.ts"

/** The keys `formatters`, `hooks` and `language_servers`. All run commands: take them only from a trusted source. */
export const Options = Schemas.Options

/** The options that can be written as JSON. */
export type Options = Schemas.Options

/** The options, with the workspace and whether it is trusted. */
export type LayerOptions = Schemas.LayerOptions

export type { Description }

const loadCommands = Effect.promise(() => import("./internal/commands.ts"))

const hasCommands = (options: Options) => Boolean(options.formatters ?? options.hooks ?? options.language_servers)

/** The ports that `options` configures. Provide it to `Emend.layer`. Programs start on first use and end with its scope. */
export const layer = (options: LayerOptions): Layer.Layer<never> =>
  hasCommands(options) ? Layer.unwrap(Effect.map(loadCommands, (commands) => commands.layer(options))) : Layer.empty

/** What `options` configures or detects at the root, and whether each program was found. Nothing is run. */
export const describe = (options: LayerOptions): Effect.Effect<ReadonlyArray<Description>> =>
  Effect.flatMap(loadCommands, (commands) => commands.describe(options))

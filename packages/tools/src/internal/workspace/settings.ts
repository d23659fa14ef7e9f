/** Checks a host's options, and fills in the defaults. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { defaults, type Options, Settings } from "../../Settings.ts"
import { InvalidSettings } from "../../ToolError.ts"
import { problemsOf } from "../session/input.ts"

const withDefaults = (options: Options) => ({
  ...defaults,
  ...options,
  guards: { ...defaults.guards, ...options.guards },
  limits: { ...defaults.limits, ...options.limits },
})

export type FullSettings = ReturnType<typeof withDefaults>

export const checkSettings = (options: Options): Effect.Effect<FullSettings, InvalidSettings> => {
  const { root, session, protected_files, matchers, ...given } = options
  const present = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  return Effect.mapBoth(Schema.decodeUnknownEffect(Settings)(present, { onExcessProperty: "error" }), {
    onSuccess: (settings) => withDefaults({ ...settings, root, session, protected_files, matchers }),
    onFailure: (error) => new InvalidSettings({ problem: `${problemsOf(error).join("; ")}.` }),
  })
}

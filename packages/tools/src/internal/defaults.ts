import { defaults, type Options } from "../Settings.ts"

export const withDefaults = (options: Options) => ({
  ...defaults,
  ...options,
  guards: { ...defaults.guards, ...options.guards },
  limits: { ...defaults.limits, ...options.limits },
})

export type FullSettings = ReturnType<typeof withDefaults>

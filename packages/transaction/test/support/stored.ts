/** Looking into a state folder, and letting it age. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { join } from "node:path"

const DAY = 24 * 60 * 60 * 1000

/** The same workspace, some days from now. */
export const later = (work, days, others) => {
  const shifted = (clock) =>
    Object.create(clock, { currentTimeMillis: { value: Effect.sync(() => Date.now() + days * DAY) } })
  const provide = (effect) => Clock.clockWith((clock) => Effect.provideService(effect, Clock.Clock, shifted(clock)))
  return work.with({ provide, ...others })
}

/** The texts that are stored whole. */
export const stored = ({ state }) =>
  Fs.readdirSync(state, { recursive: true })
    .filter((name) => /content.[0-9a-f]{64}/.test(name))
    .flatMap((name) => {
      const text = Fs.readFileSync(join(state, name), "utf8")
      if (!name.endsWith(".pack")) return [text]
      let end = text.indexOf("\n") + 1
      return JSON.parse(text.slice(0, end)).map(({ size }) => text.slice(end, (end += size)))
    })
    .map(String)
    .sort()

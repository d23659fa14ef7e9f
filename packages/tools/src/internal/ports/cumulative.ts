/** Of two layers for one key, Effect keeps the later. So each layer of a port that adds up gets a key of its own. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { randomUUID } from "node:crypto"

export const addTo = <A>(port: Context.Reference<A>, value: A): Layer.Layer<never> =>
  Layer.succeed(Context.Service<A>(`${port.key}/${randomUUID()}`), value)

/** What every layer has provided for the port, in the order of the layers. */
export const collect = <A>(port: Context.Reference<A>): Effect.Effect<ReadonlyArray<A>> =>
  Effect.map(Effect.context(), (context) =>
    [...context.mapUnsafe.keys()]
      .filter((key) => key === port.key || key.startsWith(`${port.key}/`))
      .map((key) => Context.getUnsafe(context, Context.Service<A>(key))),
  )

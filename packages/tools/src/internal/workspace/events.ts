import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as PubSub from "effect/PubSub"
import type { Event } from "../../Event.ts"

/** Where every session announces what it commits. */
export class Events extends Context.Service<Events, PubSub.PubSub<Event>>()("@emend/tools/Events") {
  static readonly layer = Layer.effect(this, Effect.acquireRelease(PubSub.unbounded<Event>(), PubSub.shutdown))
}

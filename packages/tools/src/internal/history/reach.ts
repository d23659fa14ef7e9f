/** From what a caller names to what the history is asked. */
import * as Effect from "effect/Effect"
import type { Reach } from "../../History.ts"
import { Access } from "../access/access.ts"
import { Conversation } from "../session/conversation.ts"

export const scopeOf = Effect.fnUntraced(function* (
  request: Reach & { readonly paths?: ReadonlyArray<string> | undefined },
) {
  const [{ id }, access] = [yield* Conversation, yield* Access]
  const resolved = yield* Effect.forEach(request.paths ?? [], (path) => access.resolve(path))
  // A link was changed either itself or through its target.
  return { session: request.allSessions ? undefined : id, paths: resolved.flatMap(({ entry, real }) => [entry, real]) }
})

export const sessionOf = ({ allSessions }: Reach) => Conversation.useSync(({ id }) => (allSessions ? undefined : id))

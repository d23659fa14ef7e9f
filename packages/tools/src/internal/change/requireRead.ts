/** The `require_read` rules. */
import * as Effect from "effect/Effect"
import { NotRead, Stale } from "../../ToolError.ts"
import type { ToolContext } from "../tool.ts"
import type { Slot } from "./slot.ts"

const changedSinceRead = ({ name }: Slot) =>
  new Stale({ paths: [name], problem: "has changed since you read it. Read it again, then send the change anew." })

const knowledgeOf = Effect.fnUntraced(function* (path: string, hash: string, { seen }: ToolContext) {
  const read = (yield* seen.versions(path)).filter((version) => version.read)
  return { everRead: read.length > 0, current: read.find((version) => version.hash === hash) }
})

/** For a change to part of a file. */
export const mayEdit = (slot: Slot, context: ToolContext): Effect.Effect<void, Stale | NotRead> => {
  if (context.workspace.settings.require_read !== "always" || slot.before.kind !== "file") return Effect.void
  return Effect.flatMap(knowledgeOf(slot.path, slot.before.hash, context), ({ everRead, current }) =>
    current !== undefined
      ? Effect.void
      : Effect.fail(everRead ? changedSinceRead(slot) : new NotRead({ path: slot.name, replacing: false })),
  )
}

/** For replacing a whole file. A `version` is a deliberate override, and must name the present content. */
export const mayReplace = Effect.fnUntraced(function* (slot: Slot, version: string | undefined, context: ToolContext) {
  const { before, name } = slot
  if (version !== undefined) {
    if (before.kind === "file" && before.hash.startsWith(version)) return
    const problem = `is no longer at version ${version}. Read it again, then send the change anew.`
    return yield* new Stale({ paths: [name], problem })
  }
  if (before.kind !== "file" || before.bytes.length === 0) return
  const { everRead, current } = yield* knowledgeOf(slot.path, before.hash, context)
  if (everRead && current === undefined) return yield* changedSinceRead(slot)
  if (context.workspace.settings.require_read === "never" || current?.unseen.length === 0) return
  return yield* new NotRead({ path: name, replacing: true, nextLine: current?.unseen[0]?.[0] })
})

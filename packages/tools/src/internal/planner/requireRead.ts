/** The `require_read` rules. */
import * as Effect from "effect/Effect"
import { NotRead, Stale } from "../../ToolError.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Slot } from "./slot.ts"

const changedSinceRead = ({ name }: Slot) =>
  new Stale({ paths: [name], problem: "has changed since you read it. Read it again, then send the change anew." })

const knowledgeOf = Effect.fnUntraced(function* (path: string, hash: string) {
  const read = (yield* (yield* Seen).versions(path)).filter((version) => version.read)
  return { everRead: read.length > 0, current: read.find((version) => version.hash === hash) }
})

/** For a change to part of a file. */
export const mayEdit = Effect.fnUntraced(function* (slot: Slot) {
  if ((yield* Workspace).settings.require_read !== "always" || slot.before.kind !== "file") return
  const { everRead, current } = yield* knowledgeOf(slot.path, slot.before.hash)
  if (current !== undefined) return
  return yield* everRead ? changedSinceRead(slot) : new NotRead({ path: slot.name, replacing: false })
})

/** For replacing a whole file. A `version` is a deliberate override, and must name the present content. */
export const mayReplace = Effect.fnUntraced(function* (slot: Slot, version: string | undefined) {
  const { before, name } = slot
  if (version !== undefined) {
    if (before.kind === "file" && before.hash.startsWith(version)) return
    const problem = `is no longer at version ${version}. Read it again, then send the change anew.`
    return yield* new Stale({ paths: [name], problem })
  }
  if (before.kind !== "file" || before.bytes.length === 0) return
  const { everRead, current } = yield* knowledgeOf(slot.path, before.hash)
  if (everRead && current === undefined) return yield* changedSinceRead(slot)
  if ((yield* Workspace).settings.require_read === "never" || current?.unseen.length === 0) return
  return yield* new NotRead({ path: name, replacing: true, nextLine: current?.unseen[0]?.[0] })
})

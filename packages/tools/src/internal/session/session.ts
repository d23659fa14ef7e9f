import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Files } from "../../Files.ts"
import type { Session } from "../../Session.ts"
import { around, type Tracking } from "../../Tracking.ts"
import { Access } from "../access/access.ts"
import { listDrafts } from "../draft/list.ts"
import { openDraft } from "../draft/draft.ts"
import { redo, rewind } from "../history/reverse.ts"
import { diff, list, patch } from "../history/review.ts"
import { Seen } from "../seen/seen.ts"
import { begin, end } from "../tracking/tracking.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Catalog } from "./catalog.ts"
import { Conversation } from "./conversation.ts"
import type { SessionServices } from "./layers.ts"
import { makeToolset, runWith } from "./toolset.ts"

const forget = Effect.fnUntraced(function* (input: string | undefined) {
  const [access, seen] = [yield* Access, yield* Seen]
  yield* seen.forget(input === undefined ? undefined : (yield* access.resolve(input)).real)
})

export const makeSession = (services: Context.Context<SessionServices>, catalog: Catalog): Session => {
  const run = runWith(services)
  const tracking: Tracking = {
    begin: (input = {}) => run({ name: "track", kind: "read" }, begin(input)),
    end: (input = {}) => run({ name: "track", kind: "read" }, end(input)),
  }
  return {
    ...makeToolset(Context.get(services, Workspace), catalog, run),
    id: Context.get(services, Conversation).id,
    history: {
      list: (options = {}) => run({ name: "history", kind: "read" }, list(options)),
      diff: (options = {}) => run({ name: "diff", kind: "read" }, diff(options)),
      patch: (options = {}) => run({ name: "diff", kind: "read" }, patch(options)),
      rewind: (options = {}) => run({ name: "rewind", kind: "edit" }, rewind(options)),
      redo: (options = {}) => run({ name: "redo", kind: "edit" }, redo(options)),
    },
    drafts: run({ name: "drafts", kind: "read" }, listDrafts),
    tracking,
    track: around(tracking),
    draft: (options = {}) => openDraft(services, catalog, options),
    remember: (...what) => run({ name: "read", kind: "read" }, Context.get(services, Files).remember(...what)),
    forget: (path) => run({ name: "read", kind: "read" }, forget(path)),
  }
}

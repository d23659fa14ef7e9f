import { hashOf } from "@emend/fs-service/FileState"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import { randomBytes } from "node:crypto"
import type { Session } from "../Session.ts"
import * as Access from "./access.ts"
import { textOf } from "./change/describe.ts"
import { openDraft } from "./draft/draft.ts"
import { makeHistory } from "./history.ts"
import { countLines } from "./seen/lineSet.ts"
import { type Content, makeSeen } from "./seen/seen.ts"
import { inMemory, inState } from "./seen/store.ts"
import type { StorageServices } from "./storage.ts"
import { contextOf, type Conversation, makeToolset } from "./toolset.ts"
import type { Workspace } from "./workspace.ts"

/** Text that a host showed stands for the file if it reads the same, whatever the file's endings and encoding. */
const identify = Effect.fnUntraced(function* (
  shown: string | Uint8Array,
  path: { readonly real: string; readonly info?: { readonly kind: string; readonly size: number } | undefined },
  { fs, settings, encodingFor }: Workspace,
) {
  const contentOf = (bytes: Uint8Array): Content => ({
    hash: hashOf(bytes),
    text: textOf(bytes, encodingFor(path.real)),
  })
  if (typeof shown !== "string") return contentOf(shown)
  const text = TextFile.toLf(shown.replace(/^\uFEFF/, ""))
  const loadable = path.info?.kind === "file" && path.info.size <= settings.limits.file_bytes
  const present = loadable ? contentOf(yield* fs.readFile(path.real)) : undefined
  return present?.text === text ? present : { hash: hashOf(Buffer.from(shown)), text }
})

export const makeSession = (workspace: Workspace, services: StorageServices, id: string | undefined): Session => {
  const session = id ?? randomBytes(6).toString("hex")
  const store = id === undefined ? inMemory() : inState(services.state.records({ root: workspace.root, session }))
  const conversation: Conversation = { session, ...makeSeen(store), grants: [] }
  const contextFor = (tool: string) => contextOf(workspace, conversation, tool)
  const resolve = (path: string) =>
    Effect.flatMap(contextFor("read"), (context) => Access.resolve(context, path, false))

  return {
    ...makeToolset(workspace, ({ name }, run) => Effect.flatMap(contextFor(name), run)),
    id: session,
    history: makeHistory(contextFor),
    draft: (options = {}) => openDraft(workspace, conversation, services, options),
    remember: Effect.fnUntraced(function* (input, shown, lines) {
      const path = yield* resolve(input)
      const content = yield* identify(shown, path, workspace)
      const showing = { lines: lines && { ...lines, total: countLines(content.text ?? "") } }
      yield* conversation.seen.shown(path.real, content, showing)
    }),
    forget: Effect.fnUntraced(function* (input) {
      yield* conversation.seen.forget(input === undefined ? undefined : (yield* resolve(input)).real)
    }),
  }
}

/** Assembles the `Emend` service from the settings and whatever the host provides. */
import { FileSystemService, hasFolders, hasModes } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { References } from "../../ports/References.ts"
import type { Options } from "../../Settings.ts"
import type { Need, Tool } from "../../Tool.ts"
import { Outcomes } from "../changes/outcomes.ts"
import { Events } from "../workspace/events.ts"
import { Recoverer } from "../workspace/recovery.ts"
import { Workspace } from "../workspace/workspace.ts"
import { makeCatalog } from "./catalog.ts"
import { sessionLayer, workspaceLayer } from "./layers.ts"
import { makeSession } from "./session.ts"
import { StandIns } from "./standIns.ts"

export const makeService = Effect.fnUntraced(function* ({
  extra_tools = [],
  ...options
}: Options & { readonly extra_tools?: ReadonlyArray<Tool> | undefined }) {
  const workspace = yield* Layer.build(workspaceLayer(options))
  const { settings } = Context.get(workspace, Workspace)
  const recoverer = Context.get(workspace, Recoverer)

  const { capabilities } = yield* FileSystemService
  const search = capabilities.list || capabilities.shared || Option.isSome(yield* Effect.serviceOption(Search))
  const references = Context.get(workspace, References) !== undefined
  const [modes, folders] = [hasModes(capabilities), hasFolders(capabilities)]
  const available: Readonly<Record<Need, boolean>> = { ...capabilities, modes, folders, search, references }
  const catalog = yield* makeCatalog({ ...settings, extra_tools: [...extra_tools, ...(yield* StandIns)] }, available)

  const session = Effect.fnUntraced(function* ({ id }: { readonly id?: string | undefined } = {}) {
    yield* recoverer.quietly
    return makeSession(yield* Layer.build(sessionLayer(workspace, id)), catalog)
  })

  return {
    ...(yield* session({ id: settings.session })),
    session,
    events: Stream.fromPubSub(Context.get(workspace, Events)),
    searchBackend: Context.get(workspace, Search).backend,
    recover: recoverer.report,
    outcome: Context.get(workspace, Outcomes).of,
  }
})

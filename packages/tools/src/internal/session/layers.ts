/** How the services fit together: for a workspace, and for a session on it. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import { StateStore } from "@emend/transaction/StateStore"
import { Transactions } from "@emend/transaction/Transactions"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import type { Options } from "../../Settings.ts"
import { Access } from "../access/access.ts"
import { filesLayer } from "../access/files.ts"
import { AfterCommit } from "../changes/afterCommit.ts"
import { Outcomes } from "../changes/outcomes.ts"
import { changesLayer } from "../changes/pipeline.ts"
import { ports } from "../ports/capture.ts"
import { Seen } from "../seen/seen.ts"
import { SeenStore } from "../seen/store.ts"
import { Events } from "../workspace/events.ts"
import { Recoverer } from "../workspace/recovery.ts"
import { searchLayer, stateLayer, transactionsLayer } from "../workspace/storage.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Conversation } from "./conversation.ts"

/** A host may provide these or leave them out, which a layer's type cannot say. */
const orDefault = <I, S, R>(key: Context.Key<I, S>, fallback: Layer.Layer<I, never, R>): Layer.Layer<I, never, R> =>
  Layer.unwrap(
    Effect.map(Effect.serviceOption(key), Option.match({ onNone: () => fallback, onSome: Layer.succeed(key) })),
  )

export const workspaceLayer = (options: Options) =>
  Layer.mergeAll(Recoverer.layer, Outcomes.layer, Events.layer, ports).pipe(
    Layer.provideMerge([orDefault(Search, searchLayer()), orDefault(Transactions, transactionsLayer)]),
    Layer.provideMerge(Workspace.layer(options)),
    Layer.provideMerge([
      orDefault(StateStore, stateLayer),
      Layer.effect(FileSystemService, FileSystemService),
      Layer.effect(ChildProcessSpawner, ChildProcessSpawner),
    ]),
    Layer.fresh,
  )

export type WorkspaceServices = Layer.Success<ReturnType<typeof workspaceLayer>>

/** The services that tools use. A draft builds them again, over other layers. */
export const toolsLayer = <R>(afterCommit: Layer.Layer<AfterCommit, never, R>) =>
  filesLayer.pipe(Layer.provideMerge(changesLayer), Layer.provide(afterCommit), Layer.provideMerge(Access.layer))

export const sessionLayer = (workspace: Context.Context<WorkspaceServices>, id: string | undefined) =>
  toolsLayer(AfterCommit.layer).pipe(
    Layer.provideMerge(Seen.layer),
    Layer.provideMerge(id === undefined ? SeenStore.layerMemory : SeenStore.layerStored),
    Layer.provideMerge(Conversation.layer(id)),
    Layer.provideMerge(Layer.succeedContext(workspace)),
    Layer.fresh,
  )

export type SessionServices = Layer.Success<ReturnType<typeof sessionLayer>>

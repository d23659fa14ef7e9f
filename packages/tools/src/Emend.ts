/** The service that a host uses: the tools in a default session, and the means to open more sessions. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import type { Search } from "@emend/search/Search"
import type { LockError } from "@emend/transaction/TransactionError"
import type { Recovery } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { Event } from "./Event.ts"
import { makeService } from "./internal/session/service.ts"
import { nodeSpawner } from "./internal/workspace/spawner.ts"
import type { CallOutcome } from "./Result.ts"
import type { Session } from "./Session.ts"
import type * as Settings from "./Settings.ts"
import type { Tool } from "./Tool.ts"
import type { InvalidSettings } from "./ToolError.ts"

/** What the layer takes. */
export interface Options extends Settings.Options {
  /** The host's own tools, which are offered after emend's. */
  readonly extra_tools?: ReadonlyArray<Tool> | undefined
}

/** A workspace, and its default session. */
export interface Service extends Session {
  /**
   * Opens another session. With an `id`, its record of what the model saw is kept in the
   * state folder, and is there again for the next process.
   */
  session(options?: { readonly id?: string | undefined }): Effect.Effect<Session, never, Scope.Scope>
  /** What every session commits from the moment that the stream is run, and how drafts end. */
  readonly events: Stream.Stream<Event>
  /** Settles interrupted changes, and reports those too that opening a session settled since it was last run. */
  readonly recover: Effect.Effect<Recovery, LockError>
  /** Whether the call with this `callId` changed the files, for a host that lost its answer. If not, it never will. */
  outcome(callId: string): Effect.Effect<CallOutcome, LockError>
  /** The search backend in use. */
  readonly searchBackend: Search["Service"]["backend"]
}

/** emend's tools on one workspace. */
export class Emend extends Context.Service<Emend, Service>()("@emend/tools/Emend") {
  /**
   * The tools on whichever file system is provided. A port, `StateStore`, `Search` or `Transactions` that is provided
   * replaces the default.
   */
  static layerNoDeps(options: Options): Layer.Layer<Emend, InvalidSettings, FileSystemService | ChildProcessSpawner> {
    return Layer.effect(Emend, makeService(options))
  }

  /** The tools on the local disk. */
  static layer(options: Options): Layer.Layer<Emend, InvalidSettings> {
    return Layer.provide(Emend.layerNoDeps(options), [LocalFileSystem.layer, nodeSpawner])
  }
}

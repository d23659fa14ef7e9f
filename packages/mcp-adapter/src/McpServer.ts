/** emend's tools as an MCP server, for clients of every protocol revision. @unstable */
import type { Emend } from "@emend/tools/Emend"
import type { DraftError } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import type { Readable, Writable } from "node:stream"
import { native, structured } from "./internal/catalog.ts"
import { makeServers } from "./internal/server.ts"
import { serveUntilEnd } from "./internal/stdio.ts"
import { makeWorkspaces } from "./internal/workspaces.ts"

/** What to serve, and where. */
export interface Options<E> {
  /** The version that the server reports. */
  readonly version: string
  /**
   * Serves the tools of the reference filesystem server in place of emend's own. Its users expect to write without
   * reading first, so open the workspace with `require_read: "never"`.
   */
  readonly compat?: "filesystem" | undefined
  /** Adds the typed result of each of emend's own tools, as `structuredContent`. */
  readonly structured?: boolean | undefined
  /** Builds a workspace: on the client's roots, which are existing folders and at least one, or on the host's own. */
  readonly open: (clientRoots: ReadonlyArray<string> | undefined) => Layer.Layer<Emend, E>
  /**
   * Follows the client's roots, if it has any. A workspace is then opened on first use, and a failure to open it is
   * that call's error. Otherwise it is opened before serving, and a failure ends the server.
   */
  readonly useClientRoots: boolean
  /** Serves the draft of this name, in place of the files themselves. */
  readonly draft?: string | undefined
  /** When false, the workspace's `Approval` port answers even if the client could ask a person. */
  readonly elicit?: boolean | undefined
  /** In place of the process's own. */
  readonly stdio?: { readonly input: Readable; readonly output: Writable } | undefined
}

/** Serves one client. It ends when the input has closed and the calls under way are answered. Logs go to stderr. */
export const serveStdio = <E extends { readonly message: string }>(
  options: Options<E>,
): Effect.Effect<void, E | DraftError> =>
  Effect.gen(function* () {
    const workspaces = yield* makeWorkspaces(options.open, options)
    const own = options.structured ? structured : native
    const catalog =
      options.compat === undefined
        ? own
        : (yield* Effect.promise(() => import("./internal/compat/catalog.ts"))).filesystem
    const servers = yield* makeServers({
      version: options.version,
      elicit: options.elicit ?? true,
      catalog,
      workspaces,
    })
    yield* serveUntilEnd(servers, options.stdio ?? { input: process.stdin, output: process.stdout })
  }).pipe(Effect.scoped, Effect.provideService(Logger.LogToStderr, true))

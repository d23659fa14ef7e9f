/**
 * An agent without a model, which runs `/TOOL {json}` prompts. It shows how the other modules are wired together.
 * @unstable
 */
import {
  agent,
  type ClientCapabilities,
  methods,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from "@agentclientprotocol/sdk"
import type { Emend } from "@emend/tools/Emend"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Scope from "effect/Scope"
import { randomUUID } from "node:crypto"
import { isAbsolute } from "node:path"
import { Readable, Writable } from "node:stream"
import type { Editor } from "./Editor.ts"
import { type AgentSession, makeSession } from "./internal/agentSession.ts"

/** What to serve, and where. */
export interface Options {
  /** The version that the agent reports. */
  readonly version: string
  /**
   * Builds one session's workspace, usually on `AcpFileSystem.layer` and `AcpApproval.layer`. `folders` are the
   * session's `cwd` and then its additional directories. A failure is the answer to each of that session's prompts.
   */
  readonly open: (
    editor: Editor,
    folders: readonly [string, ...Array<string>],
  ) => Layer.Layer<Emend, { readonly message: string }>
  /** In place of the process's own. */
  readonly stdio?: { readonly input: Readable; readonly output: Writable } | undefined
}

/** Room for the largest patch or file that the default limits allow, once it is escaped as JSON. */
const MESSAGE_BYTES = 256 * 1024 * 1024

/** Serves one editor until it disconnects. Logs go to stderr. */
export const serveStdio = (options: Options): Effect.Effect<void> =>
  Effect.gen(function* () {
    const { version, open, stdio = { input: process.stdin, output: process.stdout } } = options
    const scope = yield* Effect.scope
    const run = yield* FiberSet.makeRuntimePromise()
    const sessions = new Map<string, AgentSession & { readonly scope: Scope.Closeable }>()
    let capabilities: ClientCapabilities | undefined

    const sessionOf = ({ sessionId }: { readonly sessionId: string }) => {
      const session = sessions.get(sessionId)
      if (session === undefined) throw RequestError.invalidParams({ sessionId }, "no such session; start a new one")
      return session
    }

    const start = Effect.fnUntraced(function* (editor: Editor, folders: readonly [string, ...Array<string>]) {
      const own = yield* Scope.fork(scope)
      const session = yield* Scope.provide(makeSession(editor, Layer.fresh(open(editor, folders))), own)
      sessions.set(editor.sessionId, { ...session, scope: own })
      return { sessionId: editor.sessionId }
    })

    const app = agent({ name: "emend" })
      .onRequest(methods.agent.initialize, ({ params }) => {
        capabilities = params.clientCapabilities
        return {
          protocolVersion: PROTOCOL_VERSION,
          agentInfo: { name: "emend", version },
          agentCapabilities: { sessionCapabilities: { additionalDirectories: {}, close: {} } },
        }
      })
      .onRequest(methods.agent.session.new, ({ params, client }) => {
        const folders = [params.cwd, ...(params.additionalDirectories ?? [])] as const
        if (!folders.every(isAbsolute)) throw RequestError.invalidParams({ folders }, "folders must be absolute paths")
        return run(start({ client, sessionId: randomUUID(), capabilities }, folders))
      })
      .onRequest(methods.agent.session.prompt, async ({ params, signal }) => ({
        stopReason: await run(sessionOf(params).prompt(params.prompt), { signal }),
      }))
      .onNotification(methods.agent.session.cancel, ({ params }) => run(sessionOf(params).cancel))
      .onRequest(methods.agent.session.close, async ({ params }) => {
        const session = sessionOf(params)
        sessions.delete(params.sessionId)
        await run(Effect.andThen(session.cancel, Scope.close(session.scope, Exit.void)))
      })

    const stream = ndJsonStream(Writable.toWeb(stdio.output), Readable.toWeb(stdio.input), {
      maxMessageBytes: MESSAGE_BYTES,
    })
    const connection = app.connect(stream)
    yield* Effect.addFinalizer(() => Effect.sync(() => connection.close()))
    yield* Effect.promise(() => connection.closed)
  }).pipe(Effect.scoped, Effect.provideService(Logger.LogToStderr, true))

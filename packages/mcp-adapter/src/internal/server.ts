/** The protocol's handlers, each running as a fiber that a cancel interrupts. */
import { Call } from "@emend/tools/Call"
import { UnknownTool } from "@emend/tools/ToolError"
import * as Tools from "@emend/tools/Tools"
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { askByForm } from "./approval.ts"
import type { Catalog } from "./catalog.ts"
import { type Client, legacyClient, modernClient } from "./client.ts"
import { makeRounds } from "./rounds.ts"
import type { Workspaces } from "./workspaces.ts"

export interface Servers {
  /** The opening message decides the era. A client may probe for the newer one first, so this can be called twice. */
  create(era: "legacy" | "modern"): Server
  /** Ends the calls that wait for the client, and waits for the others. */
  readonly drain: Effect.Effect<void>
}

const ToolCall = Schema.Struct({ name: Schema.String, arguments: Schema.optional(Schema.Unknown) })
type ToolCall = typeof ToolCall.Type
const isToolCall = Schema.is(ToolCall)

const refusal = (text: string): CallToolResult => ({ isError: true, content: [{ type: "text", text }] })

/** Results show paths from the root, so nothing else tells a model where that is. */
const instructionsFor = ([root = "the client's first root", ...others]: ReadonlyArray<string> = []) =>
  `The workspace root is ${root}, and relative paths start there.` +
  (others.length > 0 ? ` These folders belong to the workspace too: ${others.join(", ")}.` : "")

export const makeServers = Effect.fnUntraced(function* (options: {
  readonly version: string
  readonly elicit: boolean
  readonly catalog: Catalog
  readonly workspaces: Workspaces
}): Effect.fn.Return<Servers, never, Scope.Scope> {
  const { version, elicit, catalog, workspaces } = options
  const hostCall = yield* Call
  const rounds = yield* makeRounds
  const requests = yield* FiberSet.make()
  const run = yield* FiberSet.runtimePromise(requests)()
  const clientLeft = yield* Deferred.make<void>()

  const untilItLeaves = (client: Client): Client => ({
    ...client,
    put: (question) =>
      Effect.raceFirst(client.put(question), Effect.andThen(Deferred.await(clientLeft), Effect.interrupt)),
  })

  const listTools = (client: Client | undefined) =>
    Effect.scoped(Effect.map(client ? workspaces.of(client) : workspaces.latest, (emend) => emend.definitions())).pipe(
      // The calls will say why there is no workspace, to a model that can pass it on.
      Effect.orElseSucceed(() => Tools.definitions()),
      Effect.map((offered) => ({ tools: catalog.list(offered) })),
    )

  const callTool = (params: ToolCall, { mcpReq }: ServerContext, client: Client) =>
    workspaces.of(client).pipe(
      Effect.flatMap((emend) =>
        Effect.provideService(catalog.call(emend, params.name, params.arguments ?? {}), Call, {
          ...hostCall,
          callId: String(mcpReq.id),
          ask: elicit && client.hasForms ? askByForm(client) : hostCall.ask,
        }),
      ),
      Effect.scoped,
      Effect.catchDefect((defect) =>
        Effect.as(
          Effect.logError(`${params.name} failed unexpectedly`, defect),
          refusal(`${params.name} hit a fault in emend: ${String(defect)}. Read the files before trying again.`),
        ),
      ),
      Effect.catch((error) =>
        error instanceof UnknownTool
          ? Effect.die(new ProtocolError(ProtocolErrorCode.InvalidParams, error.message))
          : Effect.succeed(refusal(error.message)),
      ),
    )

  const serverWith = (
    tools: { readonly listChanged?: boolean },
    onCall: (call: ToolCall, context: ServerContext) => Effect.Effect<Result>,
  ) => {
    const instructions = instructionsFor(workspaces.fixedRoots)
    const server = new Server({ name: "emend", version }, { capabilities: { tools }, instructions })
    // Around a registered handler the SDK validates the request twice and the result once, which slows every call,
    // and makes arguments that are no object a protocol error that the model never sees.
    server.fallbackRequestHandler = async ({ method, params }, context) => {
      if (method !== "tools/call") throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found")
      if (!isToolCall(params)) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "tools/call needs a name")
      return run(onCall(params, context), { signal: context.mcpReq.signal })
    }
    return server
  }

  const legacy = () => {
    const { forgetRoots } = workspaces
    const clientOf = (context: ServerContext) => untilItLeaves(legacyClient(server, context))
    const server: Server = serverWith({ listChanged: forgetRoots !== undefined }, (call, context) =>
      callTool(call, context, clientOf(context)),
    )
    server.setRequestHandler("tools/list", (_, context) =>
      run(listTools(clientOf(context)), { signal: context.mcpReq.signal }),
    )
    if (forgetRoots) {
      server.setNotificationHandler("notifications/roots/list_changed", () => {
        forgetRoots()
        // Another workspace's configuration may offer other tools.
        return server.sendToolListChanged()
      })
    }
    return server
  }

  const modern = () => {
    const server = serverWith({}, (call, context) =>
      rounds([call.name, call.arguments], context, (put) => callTool(call, context, modernClient(context, put))),
    )
    server.setRequestHandler("tools/list", () => run(listTools(undefined)))
    return server
  }

  return {
    create: (era) => (era === "legacy" ? legacy() : modern()),
    drain: Effect.andThen(Deferred.succeed(clientLeft, undefined), FiberSet.awaitEmpty(requests)),
  }
})

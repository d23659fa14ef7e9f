/** The protocol's handlers, each running as a fiber that a cancel interrupts. */
import { Call, type Options as CallOptions } from "@emend/tools/Call"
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
import * as Cause from "effect/Cause"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { randomBytes } from "node:crypto"
import { askByForm } from "./approval.ts"
import type { Catalog } from "./catalog.ts"
import { type Client, legacyClient, modernClient } from "./client.ts"
import { makeRounds } from "./rounds.ts"
import type { Workspaces } from "./workspaces.ts"

const ToolCall = Schema.Struct({ name: Schema.String, arguments: Schema.optional(Schema.Unknown) })
type ToolCall = typeof ToolCall.Type
const isToolCall = Schema.is(ToolCall)

export interface Servers {
  /** The opening message decides the era. A client may probe for the newer one first, so this can be called twice. */
  create(era: "legacy" | "modern"): Server
  /** Ends the calls that wait for the client, and waits for the others. */
  readonly drain: Effect.Effect<void>
  /** Interrupts the calls under way. */
  readonly stop: Effect.Effect<void>
}

const refusal = (text: string): CallToolResult => ({ isError: true, content: [{ type: "text", text }] })

const stopped = refusal("The server is shutting down, so this call was stopped. It changed nothing.")

/** Every failure but an unknown tool is text for the model. */
const refuse = (tool: string, cause: Cause.Cause<{ readonly message: string }>): Effect.Effect<CallToolResult> => {
  const error = Cause.hasDies(cause) ? undefined : Option.getOrUndefined(Cause.findErrorOption(cause))
  if (error instanceof UnknownTool) return Effect.die(new ProtocolError(ProtocolErrorCode.InvalidParams, error.message))
  if (error !== undefined) return Effect.succeed(refusal(error.message))
  const defect = cause.reasons.find(Cause.isDieReason)?.defect
  return Effect.as(
    Effect.logError(`${tool} failed unexpectedly`, defect),
    refusal(`${tool} hit a fault in emend: ${String(defect)}. Read the files before trying again.`),
  )
}

/** Results show paths from the root, so nothing else tells a model where that is. */
const instructionsFor = ([root = "the client's first root", ...others]: ReadonlyArray<string> = []) =>
  `The workspace root is ${root}, and relative paths start there.` +
  (others.length > 0 ? ` These folders belong to the workspace too: ${others.join(", ")}.` : "")

/** Only a client that sent a token is told. One that has gone away is no reason to stop. */
const notifyOfProgress = ({ mcpReq }: ServerContext, progress: number, message: string) => {
  const progressToken = mcpReq._meta?.progressToken
  if (progressToken === undefined) return
  mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(() => {})
}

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
    workspaces
      .within(client, (emend) => Effect.succeed(emend.definitions()))
      .pipe(
        // The calls will say why there is no workspace, to a model that can pass it on.
        Effect.catchCauseIf(
          (cause) => !Cause.hasDies(cause),
          () => Effect.sync(() => Tools.definitions()),
        ),
        Effect.map((offered) => ({ tools: catalog.list(offered) })),
      )

  const callTool = ({ name, arguments: input }: ToolCall, request: () => ServerContext, client: Client) => {
    let ifStopped = stopped
    const call: CallOptions = {
      ...hostCall,
      // Request ids start again with each client, and `outcome` must not take one call for another.
      callId: `${request().mcpReq.id}-${randomBytes(6).toString("hex")}`,
      onProgress: (progress) => {
        notifyOfProgress(request(), progress.done, progress.message)
        hostCall.onProgress?.(progress)
      },
      ask: elicit && client.hasForms ? askByForm(client) : hostCall.ask,
      onCommit: (result) => {
        ifStopped = { content: [{ type: "text", text: result.text }] }
        hostCall.onCommit?.(result)
      },
      onRollbackFailed: (error) => {
        ifStopped = refusal(error.message)
        hostCall.onRollbackFailed?.(error)
      },
    }
    const called = workspaces.within(client, (emend) => catalog.call(emend, name, input ?? {}))
    return Effect.catchCause(Effect.interruptible(Effect.provideService(called, Call, call)), (cause) =>
      Cause.hasInterruptsOnly(cause) ? Effect.succeed(ifStopped) : refuse(name, cause),
    )
  }

  const serverWith = (
    tools: { readonly listChanged?: boolean },
    onCall: (call: ToolCall, context: ServerContext) => Effect.Effect<Result>,
  ) => {
    const instructions = instructionsFor(workspaces.fixedRoots)
    const server = new Server({ name: "emend", version }, { capabilities: { tools }, instructions })
    // With a registered handler, the SDK would make arguments that are no object an error that the model never sees.
    server.fallbackRequestHandler = async ({ method, params }, context) => {
      if (method !== "tools/call") throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found")
      if (!isToolCall(params)) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "tools/call needs a name")
      // Uninterruptible around the call itself, so that one which the server's end stops can still say how far it got.
      return run(onCall(params, context), { signal: context.mcpReq.signal, uninterruptible: true })
    }
    return server
  }

  const legacy = () => {
    const { forgetRoots } = workspaces
    const clientOf = () => untilItLeaves(legacyClient(server))
    const server: Server = serverWith({ listChanged: forgetRoots !== undefined }, (call, context) =>
      callTool(call, () => context, clientOf()),
    )
    server.setRequestHandler("tools/list", (_, context) =>
      run(listTools(clientOf()), { signal: context.mcpReq.signal }),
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
      rounds([call.name, call.arguments], context, (put, request) =>
        callTool(call, request, modernClient(context, put)),
      ),
    )
    server.setRequestHandler("tools/list", () => run(listTools(undefined)))
    return server
  }

  return {
    create: (era) => (era === "legacy" ? legacy() : modern()),
    drain: Effect.andThen(Deferred.succeed(clientLeft, undefined), FiberSet.awaitEmpty(requests)),
    stop: FiberSet.clear(requests),
  }
})

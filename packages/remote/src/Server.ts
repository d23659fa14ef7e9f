/** Serves a workspace to one remote host, as `emend serve` does. @unstable */
import type { Emend } from "@emend/tools/Emend"
import type { Tool } from "@emend/tools/Tool"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Queue from "effect/Queue"
import type { FromClientEncoded } from "effect/rpc/RpcMessage"
import * as RpcSerialization from "effect/rpc/RpcSerialization"
import * as RpcServer from "effect/rpc/RpcServer"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { handlersOf } from "./internal/handlers.ts"
import { linesOf, send, type Streams } from "./internal/lines.ts"
import { greeting, Requests } from "./internal/protocol.ts"
import { plain } from "./internal/values.ts"

const decode = Schema.decodeEffect(
  Schema.fromJsonString(plain<FromClientEncoded>(Schema.Struct({ _tag: Schema.String }))),
)

/**
 * It ends when the input does, and then cancels the calls under way: each has changed nothing, or all that it meant
 * to. A failure to build `workspace` is reported to the host. Logs go to stderr. `tools` are those with a
 * `servedAs` that a host may `use`.
 */
export const serve = (
  workspace: Layer.Layer<Emend, { readonly message: string }>,
  {
    streams = { input: process.stdin, output: process.stdout },
    tools = [],
  }: { readonly streams?: Streams; readonly tools?: ReadonlyArray<Tool> } = {},
): Effect.Effect<void> =>
  Effect.gen(function* () {
    const lines = yield* linesOf(streams)
    streams.output.write(`${greeting}\n`)
    // The host's question whether the server is alive waits behind a long request, so each part of one is answered.
    streams.input.on("data", (chunk: string | Buffer) => {
      if (!chunk.includes("\n") && streams.output.writable) streams.output.write("\n")
    })
    const handlers = yield* Layer.build(handlersOf(workspace, tools))
    let receive = (_message: FromClientEncoded): Effect.Effect<void> => Effect.void
    const protocol = yield* RpcServer.Protocol.make(
      Effect.fnUntraced(function* (write) {
        receive = (message) => write(0, message)
        return {
          disconnects: yield* Queue.make<number>(),
          send: (_client, message) => send(streams.output, message),
          end: () => Effect.void,
          clientIds: Effect.succeed(new Set([0])),
          initialMessage: Effect.succeedNone,
          // Waiting for the host to acknowledge each message would cost a round trip.
          supportsAck: false,
          supportsTransferables: false,
          supportsSpanPropagation: true,
          supportsNotifications: true,
          codecFor: RpcSerialization.ndjson.codecFor,
        }
      }),
    )
    yield* RpcServer.make(Requests, { disableFatalDefects: true }).pipe(
      Effect.provideService(RpcServer.Protocol, protocol),
      Effect.provideContext(handlers),
      Effect.forkScoped({ startImmediately: true }),
    )
    yield* Stream.runForEach(Stream.fromQueue(lines), (line) => Effect.flatMap(decode(line), receive)).pipe(
      // A line that the connection's end cut short is no request.
      Effect.catch(() => Effect.logWarning("The input is not emend's protocol. Connect with @emend/remote.")),
    )
  }).pipe(Effect.scoped, Effect.provideService(Logger.LogToStderr, true))

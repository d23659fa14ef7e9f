/** The host's end of the wire: starting the command, the greeting, and noticing that the other end has gone. */
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Queue from "effect/Queue"
import * as RpcClient from "effect/rpc/RpcClient"
import type { FromServerEncoded } from "effect/rpc/RpcMessage"
import * as RpcSerialization from "effect/rpc/RpcSerialization"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { ConnectFailed } from "../RemoteError.ts"
import { linesOf, send, type Streams } from "./lines.ts"
import { greeting, Requests, VERSION } from "./protocol.ts"
import { plain } from "./values.ts"

/** Streams, and once they have ended, why. */
export interface Transport extends Streams {
  readonly ending: Effect.Effect<string>
}

const decode = Schema.decodeEffect(
  Schema.fromJsonString(plain<FromServerEncoded>(Schema.Struct({ _tag: Schema.String }))),
)

const quoted = (line: string) => JSON.stringify(line.slice(0, 200))

function checkGreeting(line: string): Effect.Effect<void, ConnectFailed> {
  if (line === greeting) return Effect.void
  const version = /^emend serve, protocol (\d+)$/.exec(line)?.[1]
  const failure = version
    ? ({
        reason: "version",
        problem: `it speaks protocol ${version}, and this library ${VERSION}. Use the same release of emend at both ends.`,
      } as const)
    : ({
        reason: "noise",
        problem: `the command printed ${quoted(line)} first. It must end in \`emend serve\`, without a terminal, and a login script must print nothing on stdout.`,
      } as const)
  return Effect.fail(new ConnectFailed(failure))
}

export const connect = Effect.fnUntraced(function* (transport: Transport, timeoutMs: number) {
  const lines = yield* linesOf(transport)
  const first = yield* Queue.take(lines).pipe(
    Effect.catch(() =>
      Effect.flatMap(transport.ending, (why) => {
        const problem = `${why}. Check that the command runs \`emend serve\`, and that emend is on the PATH there.`
        return new ConnectFailed({ reason: "command", problem })
      }),
    ),
    Effect.timeoutOption(timeoutMs),
  )
  if (Option.isNone(first)) {
    const problem = `nothing came in ${timeoutMs} ms. Check that the command does not wait for a password.`
    return yield* new ConnectFailed({ reason: "silence", problem })
  }
  yield* checkGreeting(first.value)

  /** Gives the reason, once the connection has ended. */
  const lost = yield* Deferred.make<string>()
  const protocol = yield* RpcClient.Protocol.make(
    Effect.fnUntraced(function* (write, clientIds) {
      const deliver = (message: FromServerEncoded) => Effect.forEach(clientIds, (id) => write(id, message))
      // An empty line is only a sign of life.
      const messages = Stream.filter(Stream.fromQueue(lines), (line) => line !== "")
      yield* Stream.runForEach(messages, (line) => Effect.flatMap(decode(line), deliver)).pipe(
        Effect.matchEffect({
          onSuccess: () => transport.ending,
          onFailure: () => Effect.succeed("an answer was garbled"),
        }),
        Deferred.into(lost),
        Effect.forkScoped,
      )
      return {
        send: (_client, message) => (Deferred.isDoneUnsafe(lost) ? Effect.void : send(transport.output, message)),
        supportsAck: false,
        supportsTransferables: false,
        codecFor: RpcSerialization.ndjson.codecFor,
      }
    }),
  )
  const client = yield* Effect.provideService(RpcClient.make(Requests), RpcClient.Protocol, protocol)

  // A network that drops packets closes nothing. Any byte counts as a sign of life, since one answer can be long.
  const clock = yield* Clock.Clock
  let heard = clock.currentTimeMillisUnsafe()
  transport.input.on("data", () => (heard = clock.currentTimeMillisUnsafe()))
  yield* Effect.gen(function* () {
    for (let asked = 0; heard >= asked; yield* Effect.sleep(timeoutMs)) {
      asked = clock.currentTimeMillisUnsafe()
      yield* Effect.forkScoped(Effect.ignore(client.Beat()))
    }
    yield* Deferred.succeed(lost, `it was silent for ${timeoutMs} ms`)
  }).pipe(Effect.forkScoped)

  return { client, lost: Deferred.await(lost), isLost: Deferred.isDone(lost) }
})

export type Connection = Effect.Success<ReturnType<typeof connect>>

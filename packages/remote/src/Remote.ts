/** The `Emend` service of a workspace that is somewhere else, where `emend serve` runs beside the files. */
import { Emend } from "@emend/tools/Emend"
import type { Event } from "@emend/tools/Event"
import type { Tool } from "@emend/tools/Tool"
import { builtIn, definitions } from "@emend/tools/Tools"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as PubSub from "effect/PubSub"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { start } from "./internal/command.ts"
import { connect } from "./internal/connection.ts"
import { makeHostPorts } from "./internal/hostPorts.ts"
import type { Streams } from "./internal/lines.ts"
import type { Workspace } from "./internal/protocol.ts"
import { makeProxy } from "./internal/proxy.ts"
import { ConnectFailed } from "./RemoteError.ts"

/** Where the server is, and how to talk to it. The workspace's settings are the server's. */
export type Options = (
  | {
      /** A program and its arguments, such as `["ssh", "HOST", "emend", "serve", "--root", "DIR"]`. */
      readonly command: ReadonlyArray<string>
    }
  | {
      /** `input` carries the server's stdout, and `output` leads to its stdin. `output` is ended on closing. */
      readonly streams: Streams
    }
) & {
  /** The host's own tools. They run here, on `Files` and `Changes`, and each use of those is a round trip. */
  readonly extra_tools?: ReadonlyArray<Tool> | undefined
  /** Results carry `oldContent` and `newContent` of large files too. */
  readonly contents?: boolean | undefined
  /** How long the server may be silent before the connection counts as lost. Default 60,000. */
  readonly timeoutMs?: number | undefined
}

const transportOf = (options: Options) =>
  "command" in options
    ? start(options.command)
    : Effect.acquireRelease(
        Effect.succeed({ ...options.streams, ending: Effect.succeed("the stream ended") }),
        ({ output }) => Effect.sync(() => output.end()),
      )

const isCommand = Schema.is(Schema.NonEmptyArray(Schema.String))

/** A setting such as `tools` or `permissions` that was silently ignored would leave the files less guarded than meant. */
function problemOf(options: Options): string | undefined {
  const known = ["command", "streams", "extra_tools", "contents", "timeoutMs"]
  const [other] = Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key)) ?? []
  if (other !== undefined)
    return `${other} is not an option here. Settings are the server's: use its flags or emend.json.`
  if ("command" in options ? isCommand(options.command) && options.command[0] !== "" : options.streams) return undefined
  return 'give streams, or command as a list such as ["ssh", "HOST", "emend", "serve"].'
}

const make = Effect.fnUntraced(function* (options: Options) {
  const problem = problemOf(options)
  if (problem !== undefined) return yield* new ConnectFailed({ reason: "options", problem })
  const { extra_tools = [], contents = false, timeoutMs = 60_000 } = options
  const tools = definitions({ extra_tools, references: true }).slice(Object.keys(builtIn).length)
  const ports = yield* makeHostPorts
  const connection = yield* connect(yield* transportOf(options), timeoutMs)
  const events = yield* Effect.acquireRelease(PubSub.unbounded<Event>(), PubSub.shutdown)
  const opened = yield* Deferred.make<typeof Workspace.Type, ConnectFailed>()
  const fail = (reason: ConnectFailed["reason"], problem: string) =>
    Deferred.fail(opened, new ConnectFailed({ reason, problem }))

  yield* connection.client.Open({ topics: ports.topics, contents, tools }).pipe(
    Stream.runForEach((item) =>
      item._tag === "Workspace" ? Deferred.succeed(opened, item) : PubSub.publish(events, item),
    ),
    Effect.catch((error) => fail("workspace", "problem" in error ? error.problem : error.message)),
    Effect.catchDefect((defect) => fail("workspace", String(defect))),
    Effect.forkScoped,
  )
  yield* Effect.forkScoped(Effect.flatMap(connection.lost, (why) => fail("command", `${why}.`)))
  return makeProxy(connection, ports, yield* Deferred.await(opened), Stream.fromPubSub(events), extra_tools)
})

/**
 * Connects. `Approval`, `Hooks` and `Guard` layers that are provided to it run in the host. It never reconnects by
 * itself: after a `ConnectionLost`, build it again, and ask `outcome`.
 */
export const layer = (options: Options): Layer.Layer<Emend, ConnectFailed> => Layer.effect(Emend, make(options))

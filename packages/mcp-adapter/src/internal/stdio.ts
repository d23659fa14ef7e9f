import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { finished, PassThrough, type Readable, type Writable } from "node:stream"
import { setImmediate } from "node:timers/promises"
import type { Servers } from "./server.ts"

/** Room for the largest patch or file that the default limits allow, once it is escaped as JSON. */
const MESSAGE_BYTES = 256 * 1024 * 1024

/** The SDK passes messages on through promises, which have all settled by the event loop's next turn. */
const nextTurn = Effect.promise(() => setImmediate())

export const serveUntilEnd = Effect.fnUntraced(function* (
  servers: Servers,
  { input, output }: { readonly input: Readable; readonly output: Writable },
) {
  const runFork = Effect.runForkWith(yield* Effect.context())
  const ended = yield* Deferred.make<void>()
  const end = () => Deferred.doneUnsafe(ended, Effect.void)

  // The SDK drops the calls under way when its input ends, so the end is kept from it until they are answered.
  const messages = input.pipe(new PassThrough(), { end: false })
  const stopWatching = finished(input, { writable: false }, end)
  const transport = new StdioServerTransport(messages, output, { maxBufferSize: MESSAGE_BYTES })
  const connection = serveStdio(({ era }) => servers.create(era), {
    transport,
    onerror: (error) => runFork(Effect.logWarning(error.message)),
  })
  // The transport also closes by itself, on a broken pipe or an oversized message.
  const { onclose } = transport
  transport.onclose = () => {
    onclose?.()
    end()
  }
  yield* Effect.addFinalizer(() =>
    Effect.promise(() => {
      stopWatching()
      input.unpipe(messages).destroy()
      return connection.close()
    }),
  )

  yield* Deferred.await(ended)
  yield* nextTurn
  yield* servers.drain
  yield* nextTurn
  yield* Effect.callback<void>((resume) => void output.write("", () => resume(Effect.void)))
})

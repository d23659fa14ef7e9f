import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { finished, PassThrough, type Readable, type Writable } from "node:stream"
import { setImmediate } from "node:timers/promises"
import { lineReader } from "./lines.ts"
import { complaintAbout } from "./malformed.ts"
import type { Servers } from "./server.ts"

/** Room for the largest patch or file that the default limits allow, once it is escaped as JSON. */
const MESSAGE_BYTES = 256 * 1024 * 1024

/** The SDK passes messages on through promises, which have all settled by the event loop's next turn. */
const nextTurn = Effect.promise(() => setImmediate())

const parsed = (line: Buffer): unknown => {
  try {
    return JSON.parse(line.toString())
  } catch {
    return undefined
  }
}

const router = (toSdk: Writable, output: Writable) => (line: Buffer) => {
  const complaint = complaintAbout(parsed(line))
  if (complaint === undefined) toSdk.write(line)
  else output.write(`${JSON.stringify(complaint)}\n`)
}

export const serveUntilEnd = Effect.fnUntraced(function* (
  servers: Servers,
  { input, output }: { readonly input: Readable; readonly output: Writable },
) {
  const runFork = Effect.runForkWith(yield* Effect.context())
  const ended = yield* Deferred.make<void>()
  const end = () => Deferred.doneUnsafe(ended, Effect.void)

  // The SDK drops the calls under way when its input ends, so the end is kept from it until they are answered.
  const messages = new PassThrough()
  const read = lineReader(MESSAGE_BYTES, router(messages, output))
  // The SDK listens for each message that a slow client has yet to take.
  output.setMaxListeners(0)
  const onData = (chunk: Buffer | string) => {
    if (read(typeof chunk === "string" ? Buffer.from(chunk) : chunk)) return
    runFork(Effect.logWarning(`A message is longer than ${MESSAGE_BYTES} bytes, so the connection ends.`))
    stopReading()
  }
  const stopReading = () => {
    input.off("data", onData).pause()
    end()
  }
  input.on("data", onData)
  const stopWatching = finished(input, { writable: false }, end)
  const transport = new StdioServerTransport(messages, output, { maxBufferSize: MESSAGE_BYTES })
  const connection = serveStdio(({ era }) => servers.create(era), {
    transport,
    onerror: (error) => runFork(Effect.logWarning(error.message)),
  })
  // The transport also closes by itself, on a broken pipe.
  const { onclose } = transport
  transport.onclose = () => {
    onclose?.()
    stopReading()
  }
  yield* Effect.addFinalizer(() =>
    Effect.promise(() => {
      stopWatching()
      stopReading()
      messages.destroy()
      return connection.close()
    }),
  )
  // Before the connection closes, so that each call is answered.
  yield* Effect.addFinalizer(() => Effect.andThen(servers.stop, nextTurn))

  yield* Deferred.await(ended)
  yield* nextTurn
  yield* servers.drain
  yield* nextTurn
  yield* Effect.callback<void>((resume) => void output.write("", () => resume(Effect.void)))
})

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

/** Hands each line to the shortcut, or else to the SDK. */
const router = (servers: Servers, toSdk: Writable, output: Writable) => {
  const reply = (response: unknown) => void output.write(`${JSON.stringify(response)}\n`)
  let inSdk = 0
  return (line: Buffer) => {
    const message = parsed(line)
    const { shortcut } = servers
    // A call must not overtake what is still on its way through the SDK, such as the news that the roots have changed.
    if ((inSdk === 0 && shortcut?.call(message, reply)) || shortcut?.cancel(message)) return
    const complaint = complaintAbout(message)
    if (complaint !== undefined) return reply(complaint)
    inSdk++
    toSdk.write(line)
    void setImmediate().then(() => inSdk--)
  }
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
  const read = lineReader(MESSAGE_BYTES, router(servers, messages, output))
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

  yield* Deferred.await(ended)
  yield* nextTurn
  yield* servers.drain
  yield* nextTurn
  yield* Effect.callback<void>((resume) => void output.write("", () => resume(Effect.void)))
})

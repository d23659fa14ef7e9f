/** One message a line, on a pair of streams. */
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type * as Cause from "effect/Cause"
import type { Readable, Writable } from "node:stream"
import { createInterface } from "node:readline"

/** The two directions of a connection. */
export interface Streams {
  readonly input: Readable
  readonly output: Writable
}

/** The lines that arrive. The queue ends when either stream does. */
export const linesOf = Effect.fnUntraced(function* ({ input, output }: Streams) {
  const lines = yield* Queue.unbounded<string, Cause.Done>()
  const end = () => void Queue.endUnsafe(lines)
  const reader = createInterface({ input, crlfDelay: Infinity })
  reader
    .on("line", (line) => Queue.offerUnsafe(lines, line))
    .on("close", end)
    .on("error", end)
  input.on("close", end)
  // It stays after the scope has closed, since an error without a listener would end the process.
  output.on("error", end)
  yield* Effect.addFinalizer(() => Effect.sync(() => reader.close()))
  return lines
})

/** `readline` also ends a line at these two, which JSON leaves as they are. */
const separators = /[\u2028\u2029]/g

export const send = (output: Writable, message: unknown): Effect.Effect<void> =>
  Effect.sync(() => {
    const json = JSON.stringify(message).replace(separators, (found) => `\\u${found.charCodeAt(0).toString(16)}`)
    if (output.writable) output.write(`${json}\n`)
  })

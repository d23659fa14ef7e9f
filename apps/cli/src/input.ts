/** Content, patches and JSON from stdin or from a file that the user named. */
import { causeOf } from "@emend/config/LocalPath"
import * as Encoding from "@emend/text/Encoding"
import * as Patch from "@emend/text/Patch"
import * as Effect from "effect/Effect"
import { isUtf8 } from "node:buffer"
import { createReadStream, fstatSync, statSync } from "node:fs"
import type { Readable } from "node:stream"
import { UsageError } from "./errors.ts"
import { warn } from "./output.ts"

/** Stops an endless stream. The tools' own limits apply to whatever is shorter. */
const MOST_MIB = 256

const collect = (name: string, open: () => Readable) =>
  Effect.tryPromise({
    try: async (signal) => {
      const stream = open()
      signal.addEventListener("abort", () => stream.destroy())
      const chunks: Array<Buffer> = []
      let size = 0
      for await (const chunk of stream) {
        size += chunk.length
        if (size > MOST_MIB * 2 ** 20) throw new Error(`it is longer than ${MOST_MIB} MiB`)
        chunks.push(chunk)
      }
      return Buffer.concat(chunks)
    },
    catch: (cause) => new UsageError({ problem: `Cannot read ${name}: ${causeOf(cause)}. Nothing was changed.` }),
  })

/** `what` tells a person at a terminal why nothing seems to happen. */
export const readStdin = Effect.fnUntraced(function* (what: string) {
  const endKey = process.platform === "win32" ? "Ctrl-Z" : "Ctrl-D"
  if (process.stdin.isTTY) yield* warn(`Reading ${what} from the terminal. End it with ${endKey}.`)
  return yield* collect("stdin", () => {
    // Node would take a folder for an empty stream.
    if (fstatSync(0).isDirectory()) throw new Error("it is a folder")
    return process.stdin
  })
})

/** What a shell passes for `<(command)`. Any other pipe could wait for ever for a writer. */
const isInheritedStream = (path: string) => /^\/(dev\/stdin|(dev|proc\/self)\/fd\/\d+)$/.test(path)

const readFile = (path: string): Effect.Effect<Buffer, UsageError> =>
  collect(path, () => {
    if (!isInheritedStream(path) && !statSync(path).isFile()) throw new Error("it is not a regular file")
    return createReadStream(path)
  })

/** UTF-8, or what a byte order mark names. Throws on other bytes: replacing them would alter what was meant. */
export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder(Encoding.detect(bytes).encoding, { fatal: true }).decode(bytes)

const textOf = (what: string, bytes: Uint8Array) =>
  Effect.try({
    try: () => decodeText(bytes),
    catch: () => new UsageError({ problem: `Cannot read ${what}: it is not UTF-8 text. Convert it to UTF-8.` }),
  })

export const readText = (what: string) => Effect.flatMap(readStdin(what), (bytes) => textOf(what, bytes))

/** The patch at `path`, or on stdin if there is none or it is `-`. Its lines may be in the encodings of its files. */
export const readPatch = Effect.fnUntraced(function* (path = "-") {
  const bytes = yield* path === "-" ? readStdin("the patch") : readFile(path)
  const isText = isUtf8(bytes) || Encoding.detect(bytes).encoding.startsWith("utf-16")
  return isText ? yield* textOf("the patch", bytes) : Patch.fromBytes(bytes)
})

/** Reads and decodes files through the file system service, and matches them with a JavaScript pattern. */
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Encoding from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { UnsupportedSearch } from "../../SearchError.ts"
import type { Area, Files, Found, Query } from "../backend.ts"
import { toJavaScript } from "../regex/toJavaScript.ts"
import { limited } from "../runaway.ts"
import { Scanner } from "./scanner.ts"
import { orReport } from "./walk.ts"

/** ripgrep reads this much before it looks for the first match, so a NUL within it always makes a file binary. */
const headBytes = 64 * 1024
/** How much is matched under one time limit, and between chances to cancel. Setting a limit starts a thread. */
const stepBytes = 256 * 1024
const largestMultilineFile = 64 * 1024 * 1024

export const readHead = (fs: Files, path: string, end = headBytes) =>
  Effect.map(Stream.runCollect(fs.stream(path, { end })), (chunks) => Buffer.concat(chunks))

/** Whether CR is a file's only line ending. Nearly every file shows a line feed, or a NUL, in its first bytes. */
export const hasOnlyCr = Effect.fnUntraced(function* (fs: Files, path: string, configured?: string) {
  const head = yield* readHead(fs, path, 1024)
  const { encoding } = Encoding.detect(head, configured)
  if (/[\n\0]/.test(Encoding.decoder(encoding).write(head))) return false
  const probe = Encoding.crProbe(encoding)
  yield* Stream.runForEachWhile(fs.stream(path), (chunk) => Effect.sync(() => probe.write(chunk)))
  return probe.onlyCr
})

export const scanFiles = Effect.fnUntraced(function* (
  fs: Files,
  area: Area,
  query: Query,
  paths: ReadonlyArray<string>,
  report: (found: Found) => void,
  encodingFor?: (path: string) => string | undefined,
) {
  const pattern = yield* toJavaScript(query)
  let queue: Array<() => void> = []
  let queuedBytes = 0
  const flush = Effect.suspend(() => {
    const steps = queue
    queue = []
    queuedBytes = 0
    limited(query.given, () => steps.forEach((step) => step()))
    return Effect.yieldNow
  })

  const scan = Effect.fnUntraced(function* (path: string, size: number) {
    const scanner = new Scanner(query, pattern, { stopAtNul: !area.isFile })
    const isSmall = size <= stepBytes
    const isLargeWithCr = !isSmall && (yield* hasOnlyCr(fs, path, encodingFor?.(path)))
    let decoder: ReturnType<typeof Encoding.decoder> | undefined
    const consume = (bytes: Uint8Array) => {
      let start = 0
      if (!decoder) {
        const { encoding, bomLength } = Encoding.detect(bytes, encodingFor?.(path))
        decoder = Encoding.decoder(encoding)
        start = bomLength
      }
      const text = decoder.write(bytes.subarray(start))
      const endsLinesInCr = query.crlf && (isSmall ? !text.includes("\n") : isLargeWithCr)
      queue.push(() => scanner.write(endsLinesInCr ? text.replaceAll("\r", "\n") : text))
      queuedBytes += bytes.length
      return queuedBytes < stepBytes ? Effect.void : flush
    }

    if (isSmall) yield* consume(yield* fs.readFile(path))
    else yield* Stream.runForEachWhile(fs.stream(path), (bytes) => Effect.map(consume(bytes), () => !scanner.done))
    queue.push(() => {
      const found = scanner.end(decoder?.end() ?? "")
      if (scanner.binary) area.reportBinary(path)
      if (found.count > 0) report({ path, ...found })
    })
  })

  // Large files wait for one another, so that memory holds little more than one of them.
  const large = new Map<string, number>()
  const scanIfSmall = Effect.fnUntraced(function* (path: string) {
    const size = (yield* orReport(fs.stat(path), area, path))?.size ?? 0
    if (size > stepBytes) large.set(path, size)
    else yield* orReport(scan(path, size), area, path)
  })
  yield* SideBySide.forEach(paths, scanIfSmall)
  for (const [path, size] of large) {
    if (query.multiline && size > largestMultilineFile) {
      if ((yield* orReport(readHead(fs, path), area, path))?.includes(0)) continue
      return yield* new UnsupportedSearch({
        backend: "javascript",
        feature: `multiline in ${path}, which is over 64 MiB`,
      })
    }
    yield* orReport(scan(path, size), area, path)
  }
  yield* flush
})

/**
 * A PDF opened in a thread of its own. PDFium runs synchronously, and a hostile file can keep it busy for hours or
 * break its heap; ending the thread stops it at once and returns all of its memory.
 */
import type * as Pdfium from "@hyzyla/pdfium"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { createRequire } from "node:module"
import type * as Threads from "node:worker_threads"
import { Unreadable } from "../../ToolError.ts"
import type { Pixels } from "./picture.ts"

/** `side` asks for the page's picture, at most that many pixels long, instead of its text. */
interface Question {
  readonly index: number
  readonly side?: number
}

const MOST_MEMORY_MIB = 512
const OUT_OF_MEMORY = 12

/** PDFium takes no limit on its memory, so the thread ends itself when the heap is about to grow past one. */
const memoryGuard = `
  const { grow } = WebAssembly.Memory.prototype
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > ${MOST_MEMORY_MIB} * 2 ** 20) process.exit(${OUT_OF_MEMORY})
    return grow.call(this, pages)
  }`

/** Runs in the thread, from its own source text so that it survives bundling. It can refer to nothing outside itself. */
const serve = async ({ parentPort, workerData }: typeof Threads, pdfium: typeof Pdfium) => {
  const document = await (await pdfium.PDFiumLibrary.init()).loadDocument(workerData)
  parentPort?.on("message", async ({ index, side }: Question) => {
    const page = document.getPage(index)
    if (side === undefined) return parentPort.postMessage(page.getText())
    const { originalWidth, originalHeight } = page.getOriginalSize()
    // Two pixels a point is 144 to the inch, at which small print is legible.
    const scale = Math.min(2, side / Math.max(originalWidth, originalHeight))
    const { data, width, height } = await page.render({
      width: Math.max(1, Math.round(originalWidth * scale)),
      height: Math.max(1, Math.round(originalHeight * scale)),
      scale: 1,
      render: "bitmap",
      renderFormFields: true,
    })
    parentPort.postMessage({ data, width, height, channels: 4 })
  })
  parentPort?.postMessage(document.getPageCount())
}

const problemOf = (exitCode: number, fault: string): string => {
  if (exitCode === OUT_OF_MEMORY) return `the PDF needs over ${MOST_MEMORY_MIB} MiB of memory. Ask for other pages.`
  return /password|security/i.test(fault)
    ? "the PDF is encrypted. Ask the user for a copy without a password."
    : `the PDF is damaged (${fault}). Export it again from its source.`
}

/** The document stays open until the scope closes. Ask it one thing at a time; pages count from 1. */
export const openPdf = Effect.fnUntraced(function* (path: string, bytes: Uint8Array) {
  const library = yield* Effect.try({
    try: () => createRequire(import.meta.url).resolve("@hyzyla/pdfium"),
    catch: () =>
      new Unreadable({ path, problem: "PDFs need the package `@hyzyla/pdfium`, which cannot be loaded. Install it." }),
  })
  const { Worker } = yield* Effect.promise(() => import("node:worker_threads"))
  const program = `${memoryGuard};(${serve.toString()})(require("node:worker_threads"), require(${JSON.stringify(library)}))`
  const ended = yield* Deferred.make<never, Unreadable>()
  const start = () => {
    let fault = "its reader stopped"
    // Its output is captured and dropped, since standard output may be carrying a protocol.
    return new Worker(program, { eval: true, workerData: bytes, execArgv: [], stdout: true, stderr: true })
      .on("error", (error: Error) => (fault = error.message))
      .on("exit", (code) => Deferred.doneUnsafe(ended, new Unreadable({ path, problem: problemOf(code, fault) })))
  }
  const worker = yield* Effect.acquireRelease(Effect.sync(start), (thread) => Effect.promise(() => thread.terminate()))

  const answer = <A>(question?: Question) =>
    Effect.callback<A>((resume) => {
      worker.once("message", (value: A) => resume(Effect.succeed(value)))
      if (question !== undefined) worker.postMessage(question)
    }).pipe(Effect.raceFirst(Deferred.await(ended)))

  return {
    pageCount: yield* answer<number>(),
    textOf: (page: number) => answer<string>({ index: page - 1 }),
    pixelsOf: (page: number, side: number) => answer<Pixels>({ index: page - 1, side }),
  }
})

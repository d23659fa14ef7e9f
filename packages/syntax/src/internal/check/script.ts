/**
 * JavaScript and TypeScript, by oxc. It recurses without a limit, and overflowing the native stack ends the process.
 * Each level takes at least one token, so short texts are safe here, and longer ones go to a thread with a large stack.
 */
import { once } from "node:events"
import { extname } from "node:path"
import { pathToFileURL } from "node:url"
import { MessageChannel, Worker } from "node:worker_threads"
import type { OxcError, ParserOptions, parseSync } from "oxc-parser"
import { importPackage, locate } from "../packages.ts"
import { type Fault, faultAt, type Parse } from "./verdict.ts"

const TOKENS_HERE = 2000
const TOKENS_IN_THREAD = 80_000
const THREAD_STACK_MB = 256
const PATIENCE_MS = 5000

/** Leaves out the tokens that cannot open a level. */
const countTokens = (text: string) => text.match(/\w+|[^\w\s)\]};,]/g)?.length ?? 0

const threadSource = `import("node:worker_threads").then(async ({ parentPort, workerData }) => {
  const { parseSync } = await import(workerData)
  parentPort.on("message", ({ port, args }) => port.postMessage(parseSync(...args).errors[0]))
})`

const startThread = () => {
  const worker = new Worker(threadSource, {
    eval: true,
    execArgv: [],
    workerData: pathToFileURL(locate("oxc-parser")).href,
    resourceLimits: { stackSizeMb: THREAD_STACK_MB },
  })
  worker.unref()
  return worker.once("error", () => (thread = undefined))
}

let thread: Worker | undefined

const errorInThread = async (...args: Parameters<typeof parseSync>): Promise<OxcError | undefined> => {
  const { port1: answers, port2: port } = new MessageChannel()
  thread ??= startThread()
  thread.postMessage({ port, args }, [port])
  try {
    return (await once(answers, "message", { signal: AbortSignal.timeout(PATIENCE_MS) }))[0]
  } finally {
    answers.close()
  }
}

/** A name does not say whether a file is a module, nor whether JavaScript holds JSX, so any reading will do. */
const readings = (path: string): ReadonlyArray<ParserOptions> => {
  const language: ParserOptions = /js/i.test(extname(path)) ? { lang: "jsx" } : {}
  return [
    { ...language, sourceType: "module" },
    { ...language, sourceType: "commonjs" },
  ]
}

export const parse: Parse = async (path, text) => {
  const { parseSync } = await importPackage("oxc-parser")
  const tokens = countTokens(text)
  if (tokens > TOKENS_IN_THREAD) return "unsure"
  const faults: Array<Fault> = []
  for (const options of readings(path)) {
    const error =
      tokens <= TOKENS_HERE ? parseSync(path, text, options).errors[0] : await errorInThread(path, text, options)
    if (error === undefined) return "valid"
    faults.push(faultAt(text, error.labels[0]?.start ?? 0, error.message.slice(0, 120).replace(/\.$/, "")))
  }
  // The reading that got furthest is the likeliest to be the file's own.
  return faults.reduce((best, fault) => (fault.line > best.line ? fault : best))
}

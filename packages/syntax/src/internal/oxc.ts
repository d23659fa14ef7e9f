/**
 * JavaScript and TypeScript, by oxc. It recurses without a limit, and overflowing the native stack ends the process.
 * Each level takes at least one token, so short texts are safe here, and longer ones go to a thread with enough stack.
 */
import { extname } from "node:path"
import { pathToFileURL } from "node:url"
import { MessageChannel, Worker } from "node:worker_threads"
import type { Comment, Node, OxcError, ParserOptions, Program } from "oxc-parser"
import { NotParsed } from "../ParserError.ts"
import { type Fault, faultAt } from "./check/verdict.ts"
import { patienceMs, tooDeep, tooSlow } from "./limits.ts"
import { importPackage, locate } from "./packages.ts"

const TOKENS_HERE = 2000
const TOKENS_PER_MB = 300
/** The thread that is kept. A text that needs more gets one of its own. */
const SHARED_STACK_MB = 256

interface Tree {
  readonly body: Program["body"]
  readonly comments: ReadonlyArray<Comment>
}

interface Parsed extends Tree {
  readonly error: OxcError | undefined
}

type Request = readonly [path: string, text: string, options: ParserOptions, wantsTree: boolean]

/** Leaves out the tokens that cannot open a level. */
const countTokens = (text: string) => text.match(/\w+|[^\w\s)\]};,]/g)?.length ?? 0

const threadSource = `import("node:worker_threads").then(async ({ parentPort, workerData }) => {
  const { parseSync } = await import(workerData)
  parentPort.on("message", ({ port, request: [path, text, options, wantsTree] }) => {
    const parsed = parseSync(path, text, options)
    port.postMessage({ error: parsed.errors[0], body: wantsTree ? parsed.program.body : [], comments: wantsTree ? parsed.comments : [] })
  })
})`

let shared: Worker | undefined

function startThread(stackSizeMb: number): Worker {
  const workerData = pathToFileURL(locate("oxc-parser")).href
  const worker = new Worker(threadSource, { eval: true, execArgv: [], workerData, resourceLimits: { stackSizeMb } })
  worker.setMaxListeners(0).unref()
  return worker.on("error", () => (shared = shared === worker ? undefined : shared))
}

async function inThread(request: Request, stackMb: number): Promise<Parsed> {
  const isShared = stackMb <= SHARED_STACK_MB
  const thread = isShared ? (shared ??= startThread(SHARED_STACK_MB)) : startThread(stackMb)
  const { port1: answers, port2: port } = new MessageChannel()
  let fail: (error: Error) => void = () => {}
  try {
    return await new Promise<Parsed>((resolve, reject) => {
      fail = ({ message }) => reject(new NotParsed({ reason: `its parser failed (${message})` }))
      thread.once("error", fail)
      answers.once("message", resolve).once("messageerror", () => reject(tooDeep()))
      AbortSignal.timeout(4 * patienceMs(request[1])).addEventListener("abort", () => reject(tooSlow()))
      thread.postMessage({ port, request }, [port])
    })
  } finally {
    thread.off("error", fail)
    answers.close()
    if (!isShared) void thread.terminate()
  }
}

async function parseAs(request: Request): Promise<Parsed> {
  const [path, text, options, wantsTree] = request
  const tokens = countTokens(text)
  if (tokens > TOKENS_HERE) return inThread(request, Math.ceil(tokens / TOKENS_PER_MB))
  const parsed = (await importPackage("oxc-parser")).parseSync(path, text, options)
  return {
    error: parsed.errors[0],
    body: wantsTree ? parsed.program.body : [],
    comments: wantsTree ? parsed.comments : [],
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

/** The tree, which is empty unless it is wanted, or the first error. A tree that survived its errors is given. */
export async function parseScript(
  path: string,
  text: string,
  wanted: "tree" | "errors",
): Promise<Tree | { readonly fault: Fault }> {
  const faults: Array<Fault> = []
  for (const options of readings(path)) {
    const { error, ...tree } = await parseAs([path, text, options, wanted === "tree"])
    if (error === undefined || tree.body.length > 0) return tree
    faults.push(faultAt(text, error.labels[0]?.start ?? 0, error.message.slice(0, 120).replace(/\.$/, "")))
  }
  // The reading that got furthest is the likeliest to be the file's own.
  return { fault: faults.reduce((best, fault) => (fault.line > best.line ? fault : best)) }
}

export const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && "type" in value

/** The names that a declaration binds, as `a` and `c` in `{ a, b: [c = 1] }`. */
export function namesBoundBy(pattern: Node | null): Array<Extract<Node, { type: "Identifier" }>> {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern]
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesBoundBy(each.type === "Property" ? each.value : each))
    case "ArrayPattern":
      return pattern.elements.flatMap(namesBoundBy)
    case "AssignmentPattern":
      return namesBoundBy(pattern.left)
    case "RestElement":
      return namesBoundBy(pattern.argument)
    default:
      return []
  }
}

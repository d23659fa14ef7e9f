import { Call } from "@emend/tools/Call"
import { Emend } from "@emend/tools/Emend"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { existsSync } from "node:fs"
import { defineCommand } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { warn } from "../output.ts"
import { absolute } from "../paths.ts"
import { localLayer, setUp } from "../setup.ts"
import { version } from "../version.ts"

/** The service with a draft's tools in place of its own. */
const drafting = (name: string) =>
  Layer.effect(
    Emend,
    Emend.use((emend) => Effect.map(emend.draft({ name }), (draft) => ({ ...emend, ...draft }))),
  )

/** The reference server starts as long as one of its folders is there. */
const present = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  const missing = folders.filter((folder) => !existsSync(absolute(folder)))
  if (missing.length === folders.length) return folders
  for (const folder of missing) yield* warn(`${folder} does not exist, and is left out.`)
  return folders.filter((folder) => !missing.includes(folder))
})

/**
 * Most of a call's code runs once in it, so V8 would interpret it for hundreds of calls, each about 8% slower. The
 * delay spares the code that only starts the server, which compiling would slow by as much.
 */
const compileEagerly = Effect.promise(async () =>
  (await import("node:v8")).setFlagsFromString("--always-sparkplug"),
).pipe(Effect.delay("250 millis"))

export const mcp = defineCommand({
  name: "mcp",
  summary: "Serve the tools to an MCP client on stdio",
  details:
    "The first DIR is the root, and the others count as inside the workspace too. Without DIR or --root, the\n" +
    "client's roots are used. Each server has a session of its own, unless --session names one.",
  operands: ["[DIR...]"],
  flags: {
    compat: { value: "SERVER", choices: ["filesystem"], help: "Serve the tools of this reference server instead" },
  },
  refuses: ["json"],
  run: Effect.fnUntraced(function* ({ operands, flags }) {
    if (operands.includes("")) return yield* new UsageError({ problem: "A DIR is empty. Name a folder." })
    const compat = flags.has("compat")
    const draft = flags.value("draft")
    const folders = compat ? yield* present(operands) : operands
    const open = Effect.fnUntraced(function* (clientRoots: ReadonlyArray<string> | undefined) {
      const layer = localLayer(yield* setUp(flags, clientRoots ?? folders), compat ? { require_read: "never" } : {})
      return draft === undefined ? layer : Layer.provide(drafting(draft), layer)
    })

    const { serveStdio } = yield* Effect.promise(() => import("@emend/mcp-adapter/McpServer"))
    yield* Effect.forkScoped(compileEagerly)
    const serving = serveStdio({
      version,
      compat: compat ? "filesystem" : undefined,
      useClientRoots: operands.length === 0 && !flags.has("root"),
      elicit: !flags.has("yes"),
      open: (clientRoots) => Layer.unwrap(open(clientRoots)),
    })
    return yield* Effect.provideService(serving, Call, {
      dryRun: flags.has("dry-run"),
      messageId: flags.value("message"),
    })
  }),
})

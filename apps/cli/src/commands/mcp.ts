import { absolute } from "@emend/config/LocalPath"
import { Call } from "@emend/tools/Call"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { existsSync } from "node:fs"
import { defineCommand } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { warn } from "../output.ts"
import { localLayer, setUp } from "../setup.ts"
import { version } from "../version.ts"

/** The reference server starts as long as one of its folders is there. */
const present = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  const missing = folders.filter((folder) => !existsSync(absolute(folder)))
  if (missing.length === folders.length) return folders
  for (const folder of missing) yield* warn(`${folder} does not exist, and is left out.`)
  return folders.filter((folder) => !missing.includes(folder))
})

export const mcp = defineCommand({
  name: "mcp",
  summary: "Serve the tools to an MCP client on stdio",
  details:
    "The first DIR is the root, and the others count as inside the workspace too. Without DIR or --root, the\n" +
    "client's roots are used. Each server has a session of its own, unless --session names one.",
  operands: ["[DIR...]"],
  flags: {
    compat: { value: "SERVER", choices: ["filesystem"], help: "Serve the tools of this reference server instead" },
    structured: { help: "Add each typed result as structuredContent" },
  },
  refuses: ["json"],
  run: Effect.fnUntraced(function* ({ operands, flags }) {
    if (operands.includes("")) return yield* new UsageError({ problem: "A DIR is empty. Name a folder." })
    const compat = flags.has("compat")
    if (compat && flags.has("structured")) {
      return yield* new UsageError({
        problem: "--compat answers in the reference server's form. Leave out --structured.",
      })
    }
    const folders = compat ? yield* present(operands) : operands
    const open = Effect.fnUntraced(function* (clientRoots: ReadonlyArray<string> | undefined) {
      return localLayer(yield* setUp(flags, clientRoots ?? folders), compat ? { require_read: "never" } : {})
    })

    const { serveStdio } = yield* Effect.promise(() => import("@emend/mcp-adapter/McpServer"))
    const serving = serveStdio({
      version,
      compat: compat ? "filesystem" : undefined,
      structured: flags.has("structured"),
      useClientRoots: operands.length === 0 && !flags.has("root"),
      draft: flags.value("draft"),
      elicit: !flags.has("yes"),
      open: (clientRoots) => Layer.unwrap(open(clientRoots)),
    })
    return yield* Effect.provideService(serving, Call, {
      dryRun: flags.has("dry-run"),
      messageId: flags.value("message"),
    })
  }),
})

/** The tools as a model meets them. */
import { causeOf } from "@emend/config/LocalPath"
import * as Tools from "@emend/tools/Tools"
import * as Effect from "effect/Effect"
import { defineCommand } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { readText } from "../input.ts"
import { openAnywhere, openWorkspace } from "../workspace.ts"

export const call = defineCommand({
  name: "call",
  summary: "Run any tool on JSON input",
  details:
    "Without JSON, it is read from stdin. Relative paths in it start at the root. See emend tools for the input.",
  operands: ["TOOL", "[JSON]"],
  run: Effect.fnUntraced(function* (invocation) {
    const [tool = "", json = "-"] = invocation.operands
    const text = json === "-" ? yield* readText("the input") : json
    const input = yield* Effect.try({
      try: (): unknown => JSON.parse(text),
      catch: (cause) =>
        new UsageError({
          problem: `The input is not valid JSON (${causeOf(cause)}). Give one object, as an argument or on stdin.`,
        }),
    })
    const workspace = yield* openWorkspace(invocation)
    return workspace.report(yield* workspace.call(tool, input))
  }),
})

const formats: Readonly<Record<string, (definition: Tools.Definition) => object>> = {
  mcp: Tools.toMcp,
  anthropic: Tools.toAnthropic,
  openai: Tools.toOpenAi,
}

export const tools = defineCommand({
  name: "tools",
  summary: "Print the definitions of the tools on offer, as JSON",
  flags: { format: { value: "FORMAT", choices: Object.keys(formats), help: "Default: mcp" } },
  run: Effect.fnUntraced(function* (invocation) {
    const { emend } = yield* openAnywhere(invocation)
    const result = emend.definitions().map(formats[invocation.flags.value("format") ?? ""] ?? Tools.toMcp)
    return { text: JSON.stringify(result, undefined, 2), result }
  }),
})

import type { Result } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import { defineCommand, type Failure } from "../commandLine/command.ts"
import { typedPath } from "../paths.ts"
import { openWorkspace, runTool } from "../workspace.ts"

export const read = defineCommand({
  name: "read",
  summary: "Show files with numbered lines, or list folders",
  details: "Notebooks and PDFs are shown as text. The data of a picture or a PDF is in the --json result.",
  operands: ["FILE..."],
  flags: {
    offset: { value: "N", parameter: "offset", help: "The first line, from 1. A negative one counts from the end" },
    limit: { value: "N", parameter: "limit", help: "How many lines" },
    column: { value: "N", parameter: "column", help: "Where long lines start" },
    outline: { parameter: "outline", help: "List only the definitions of a file or folder" },
    symbol: { value: "NAME", parameter: "symbol", help: "Show only this definition, such as Cart.total" },
    pages: { value: "RANGE", parameter: "pages", help: "Pages of a PDF, such as 3 or 1-5" },
    force: { parameter: "force", help: "Show the text even if dedupe_reads would skip it" },
  },
  run: Effect.fnUntraced(function* (invocation) {
    const { operands, flags } = invocation
    if (operands.length === 1) return yield* runTool(invocation, "read", { file_path: typedPath(operands[0]) })

    // As with cat, one file that cannot be read does not hide the others.
    const { use } = yield* openWorkspace(invocation)
    const results: Array<Result> = []
    const sections: Array<string> = []
    const failures: Array<Failure> = []
    for (const file of operands) {
      yield* Effect.match(use("read", { ...flags.parameters, file_path: typedPath(file) }), {
        onFailure: (failure) => failures.push(failure),
        onSuccess: (result) => {
          results.push(result)
          sections.push(`==> ${file} <==\n${result.text}`)
        },
      })
    }
    return { text: sections.join("\n\n"), result: { reads: results }, failures }
  }),
})

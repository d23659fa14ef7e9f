/** The host's side of a tool of its own. It runs here, and each thing that it does with the files is a call. */
import type * as Files from "@emend/tools/Files"
import * as Detached from "@emend/tools/hosts/Detached"
import type { Planner } from "@emend/tools/Planner"
import type { Result } from "@emend/tools/Result"
import type { Tool } from "@emend/tools/Tool"
import type { ToolError } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import type { Caller } from "./caller.ts"
import type { Connection } from "./connection.ts"
import { Borrower } from "./hostPorts.ts"
import { toContent } from "./values.ts"

export const makeOwnTools = ({ client }: Connection, call: Caller, roots: ReadonlyArray<string>) => {
  const filesOf = (handle: number): Files.Service => ({
    stat: (path) => call(handle, (envelope) => client.Stat({ envelope, path })),
    list: (path) => call(handle, (envelope) => client.List({ envelope, path })),
    readBytes: (path) => call(handle, (envelope) => client.ReadBytes({ envelope, path })),
    readText: (path) => call(handle, (envelope) => client.ReadText({ envelope, path })),
    makeFolder: (path) => call(handle, (envelope) => client.MakeFolder({ envelope, path })),
  })

  const rememberOn =
    (handle: number): Files.Remember =>
    (path, shown, lines) =>
      call(handle, (envelope) => client.Remember({ envelope, path, content: toContent(shown), lines }))

  const plannerOf = (handle: number): Planner["Service"] => ({
    text: (path) => call(handle, (envelope) => client.PlanText({ envelope, path })),
    splice: (path, splices) => call(handle, (envelope) => client.PlanSplice({ envelope, path, splices })),
    write: (path, content) =>
      call(handle, (envelope) => client.PlanWrite({ envelope, path, content: toContent(content) })),
    move: (from, to) => call(handle, (envelope) => client.PlanMove({ envelope, from, to })),
    remove: (path, { recursive } = {}) => call(handle, (envelope) => client.PlanRemove({ envelope, path, recursive })),
  })

  const farOf = (handle: number): Detached.Far => ({
    files: { ...filesOf(handle), roots, remember: rememberOn(handle) },
    apply: (plan) =>
      Effect.provideService(
        call(handle, (envelope) => client.Apply({ envelope })),
        Borrower,
        (planner) => Effect.map(plan(plannerOf(planner)), (remarks) => ({ summary: remarks?.summary })),
      ),
  })

  /** Only the result's text travels, for the server to keep within its limits. */
  const run = Effect.fnUntraced(function* (handle: number, tool: Tool, input: unknown) {
    const { name, kind } = tool
    let result: Result | undefined
    const { text } = yield* Effect.provideService(
      call<Result, ToolError>(handle, (envelope) => client.HostTool({ envelope, name, kind })),
      Borrower,
      (lent) => Effect.map(Detached.run(tool, input, farOf(lent)), (whole) => ({ text: (result = whole).text })),
    )
    return { ...result, text }
  })

  return { filesOf, rememberOn, run }
}

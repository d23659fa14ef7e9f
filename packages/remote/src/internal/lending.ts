/** The server's side of a host's own tool. For the length of its call, the host is lent the files and then a planner. */
import { Call, type Options as CallOptions } from "@emend/tools/Call"
import { Changes } from "@emend/tools/Changes"
import { Files } from "@emend/tools/Files"
import { Planner } from "@emend/tools/Planner"
import * as Tool from "@emend/tools/Tool"
import { ToolFailed, type ToolError } from "@emend/tools/ToolError"
import type { Definition } from "@emend/tools/Tools"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Schema from "effect/Schema"
import { ask, Host } from "./calls.ts"

/** A service, and the way to use it as a part of the call that lent it. */
export interface Loan<Service> {
  readonly service: Service
  readonly within: <A>(work: Effect.Effect<A, ToolError>) => Effect.Effect<A, ToolError>
}

type Ending<A> = { readonly value: A } | { readonly error: ToolError } | { readonly defect: string }

/** The step's own questions and dry run, under the ids of the whole call, which hears of every commit. */
const partOf = (whole: CallOptions, step: CallOptions): CallOptions => ({
  ...step,
  callId: whole.callId,
  messageId: step.messageId ?? whole.messageId,
  dryRun: whole.dryRun || step.dryRun,
  onCommit: (result) => [whole, step].forEach(({ onCommit }) => onCommit?.(result)),
  onRollbackFailed: (error) => [whole, step].forEach(({ onRollbackFailed }) => onRollbackFailed?.(error)),
})

/** What the host has started on a loan ends with it, so nothing changes after the answer. */
const lend = Effect.fnUntraced(function* <Service, A>(
  loans: Map<number, Loan<Service>>,
  handle: number,
  service: Service,
  work: Effect.Effect<Ending<A>>,
) {
  const [scope, services, whole] = [yield* Effect.scope, yield* Effect.context(), yield* Call]
  const within = Effect.fnUntraced(function* <B>(step: Effect.Effect<B, ToolError>) {
    const inPlace = step.pipe(
      Effect.provideService(Call, partOf(whole, yield* Call)),
      Effect.provideService(Host, yield* Host),
      Effect.provideContext(services),
      Effect.interruptible,
    )
    return yield* Effect.acquireUseRelease(Effect.forkIn(inPlace, scope), Fiber.join, Fiber.interrupt)
  })
  loans.set(handle, { service, within })
  const ending = yield* Effect.ensuring(
    work,
    Effect.sync(() => loans.delete(handle)),
  )
  if ("value" in ending) return ending.value
  return yield* "error" in ending ? Effect.fail(ending.error) : Effect.die(new Error(ending.defect))
}, Effect.scoped)

/** What the workspace lists for a tool of the host's. */
export const standIn = ({ name, description, kind, needs, inputSchema }: Definition): Tool.Tool =>
  Tool.make(name, {
    description,
    kind,
    needs,
    parameters: Schema.Unknown,
    jsonSchema: { dialect: "draft-2020-12", schema: inputSchema, definitions: {} },
    // The host runs those that are listed, so only one that is not can be called here.
    run: () => Effect.fail(new ToolFailed({ problem: `${name} needs what this workspace lacks. Use another tool.` })),
  })

/** What a tool is lent. */
export interface ToolServices {
  readonly files: Files["Service"]
  readonly changes: Changes["Service"]
}

/** A tool that the host runs, on this handle. */
export const hostTool = (loans: Map<number, Loan<ToolServices>>, handle: number, name: string, kind: Tool.Kind) =>
  Tool.make(name, {
    description: "",
    kind,
    parameters: Schema.Unknown,
    run: Effect.fnUntraced(function* () {
      return yield* lend(loans, handle, { files: yield* Files, changes: yield* Changes }, ask("tool", { handle }))
    }),
  })

/** A plan that the host runs. Each run has a handle of its own, so that a late verb cannot reach the next. */
export const hostPlan = (loans: Map<number, Loan<Planner["Service"]>>, newHandle: () => number) =>
  Planner.use((planner) => {
    const handle = newHandle()
    return lend(loans, handle, planner, ask("plan", { handle }))
  })

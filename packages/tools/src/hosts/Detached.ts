/**
 * For a workspace in another process: a host's tool runs in the host, on `Files` and `Changes` that lead there.
 *
 * @unstable
 */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import { Transactions } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Changes } from "../Changes.ts"
import { Files } from "../Files.ts"
import type { Remarks } from "../internal/changes/step.ts"
import { CurrentTool } from "../internal/session/currentTool.ts"
import { decodeInput } from "../internal/session/input.ts"
import { StandIns } from "../internal/session/standIns.ts"
import { Planner } from "../Planner.ts"
import type { ChangeResult, Result } from "../Result.ts"
import { isReadOnly, type Tool } from "../Tool.ts"
import { ToolFailed, type ToolError } from "../ToolError.ts"

/** Provided to the workspace's layer, it puts these on offer as if they were among its `extra_tools`. */
export const layerStandIns = (tools: ReadonlyArray<Tool>): Layer.Layer<never> => Layer.succeed(StandIns, tools)

/** One run of a tool's plan, on the planner that it is given. */
export type Plan = (planner: Planner["Service"]) => Effect.Effect<Remarks | void, ToolError>

/** The other process, for the length of one call. */
export interface Far {
  readonly files: Files["Service"]
  readonly apply: (plan: Plan) => Effect.Effect<ChangeResult, ToolError>
}

/** The rest of what a tool may ask for stays beside the files. The host's own would lead to other files. */
function withOnly<A, E>(
  effect: Effect.Effect<A, E, unknown>,
  services: Context.Context<never>,
): Effect.Effect<A, E | ToolFailed> {
  const advice = "Over a connection, a tool can use only Files, Changes and Planner."
  const all = Context.makeUnsafe<unknown>(Context.omit(FileSystemService, Search, Transactions)(services).mapUnsafe)
  return Effect.catchDefect(Effect.setContext(effect, all), (cause) =>
    cause instanceof Error && cause.message.startsWith("Service not found: @emend/")
      ? Effect.fail(new ToolFailed({ problem: `${cause.message}. ${advice}`, cause }))
      : Effect.die(cause),
  )
}

const changesOf = (far: Far): Changes["Service"] => {
  /** The other process runs the very pipeline that this stands for, so it fails as that one does. */
  function apply<E extends ToolError, R>(plan: Effect.Effect<Remarks | void, E, R>): Effect.Effect<ChangeResult, never>
  function apply(plan: Effect.Effect<Remarks | void, ToolError, unknown>): Effect.Effect<ChangeResult, ToolError> {
    return Effect.contextWith((services: Context.Context<never>) =>
      far.apply((planner) => withOnly(plan, Context.add(services, Planner, planner))),
    )
  }
  return { apply }
}

/** Decodes a call's input, and runs the tool. */
export const run = Effect.fnUntraced(function* <Input, Output extends Result>(
  tool: Tool<Input, Output>,
  input: unknown,
  far: Far,
) {
  const decoded = yield* decodeInput(tool, input)
  const services = (yield* Effect.context()).pipe(
    Context.add(Files, far.files),
    Context.add(Changes, changesOf(far)),
    Context.add(CurrentTool, { name: tool.name, readOnly: isReadOnly(tool) }),
  )
  return yield* withOnly(
    Effect.suspend(() => tool.run(decoded)),
    services,
  )
})

/** Runs effects for callers who have promises and abort signals. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Logger from "effect/Logger"
import type * as Scope from "effect/Scope"
import * as Struct from "effect/Struct"
import * as Call from "../../Call.ts"
import type { ChangeResult } from "../../Result.ts"
import type { ToolError } from "../../ToolError.ts"
import { builtIn, type Methods } from "../tools/list.ts"

/** Choices for one call. */
export interface RunOptions extends Pick<Call.Options, "messageId" | "callId" | "dryRun"> {
  /** Cancels the call. A change that is already committed resolves all the same, so a rejection means no change. */
  readonly signal?: AbortSignal | undefined
}

type AsPromise<Method> = Method extends (...input: infer Input) => Effect.Effect<infer Output, unknown>
  ? (...input: [...Input, options?: RunOptions]) => Promise<Output>
  : never

/** The same methods, returning promises. */
export type Promised<Service> = { readonly [Name in keyof Service]: AsPromise<Service[Name]> }

interface Promising extends Struct.Lambda {
  (
    method: (input: unknown) => Effect.Effect<unknown, unknown>,
  ): (input: unknown, options?: RunOptions) => Promise<unknown>
  readonly "~lambda.out": AsPromise<this["~lambda.in"]>
}

/** The host's stdout may carry a protocol. */
const logToStderr = Context.make(Logger.LogToStderr, true)
const runFork = Effect.runForkWith(logToStderr)

export const runPromise = Effect.runPromiseWith(logToStderr)

export const refuseIfClosed = (scope: Scope.Scope): void => {
  if (scope.state._tag === "Closed") throw new Error("This emend session is closed. Open another.")
}

/** What it runs is interrupted when `scope` closes. */
export const promiseRunner = (scope: Scope.Scope) => {
  const result = async <A>(effect: Effect.Effect<A, unknown>, { signal, ...call }: RunOptions = {}) => {
    signal?.throwIfAborted()
    refuseIfClosed(scope)
    // An interruption hides how the call ended, so what it did to the files is noted as it happens.
    let outcome: Exit.Exit<ChangeResult, unknown> | undefined
    const calling = Effect.provideService(effect, Call.Call, {
      ...call,
      onCommit: (result) => (outcome = Exit.succeed(result)),
      onRollbackFailed: (error) => (outcome = Exit.fail(error)),
    })
    const exit = await runPromise(Fiber.await(Fiber.runIn(runFork(calling, { signal }), scope)))
    const ending = Exit.isFailure(exit) && Cause.hasInterruptsOnly(exit.cause) ? outcome : exit
    if (ending?._tag === "Success") return ending.value
    if (ending !== undefined) throw Cause.squash(ending.cause)
    throw signal?.aborted ? signal.reason : new Error("The call was cancelled, as its session was closed.")
  }

  const all = <Service extends object>(service: Service): Promised<Service> =>
    Struct.map(
      service,
      Struct.lambda<Promising>((method) => (input, options) => result(method(input), options)),
    )

  return {
    /** For what may commit a change. */
    result,
    /** For what is brief, and takes no options. */
    run: async <A>(effect: Effect.Effect<A, unknown>) => {
      refuseIfClosed(scope)
      return runPromise(effect)
    },
    all,
    tools: (toolset: Methods<ToolError>): Promised<Methods<ToolError>> =>
      all(Struct.pick(toolset, Struct.keys(builtIn))),
  }
}

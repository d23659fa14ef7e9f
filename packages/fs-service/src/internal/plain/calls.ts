/** Calls a host's functions, within its limit, and puts their failures in the contract's terms. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Semaphore from "effect/Semaphore"
import { type Failure, FileSystemError } from "../errors.ts"
import { codeOf, failureOf } from "../systemCall.ts"
import type { Answer } from "./functions.ts"

export const failing = (reason: FileSystemError["reason"], operation: string, path: string, detail?: string) =>
  Effect.fail(new FileSystemError({ reason, operation, path, detail }))

export const bytesOf = (content: Uint8Array | string): Buffer => Buffer.from(content)

/** Clients wrap the system's error in their own, or give its code only at the start of a message. */
const systemCodeOf = (error: unknown): string | undefined => {
  if (!Predicate.isObject(error)) return undefined
  const named = error instanceof Error ? /^(E[A-Z]+):/.exec(error.message)?.[1] : undefined
  const timedOut = error instanceof Error && error.name === "TimeoutError" ? "ETIMEDOUT" : undefined
  return (
    codeOf(error) ||
    (timedOut ?? named ?? (Predicate.hasProperty(error, "cause") ? systemCodeOf(error.cause) : undefined))
  )
}

/** After these, the request may have arrived all the same. */
const unanswered = /^(?:ETIMEDOUT|ECONNRESET|EPIPE|UND_ERR_(?:SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT))$/

const translate = (operation: string, path: string, cause: unknown): Failure => {
  const code = systemCodeOf(cause)
  if (unanswered.test(code ?? "")) return new FileSystemError({ reason: "Unanswered", operation, path, cause })
  return failureOf(operation, path, cause, code)
}

const isEffect = <A>(answer: Answer<A>): answer is Effect.Effect<A, unknown> => Effect.isEffect(answer)

export type Call = ReturnType<typeof makeCall>

export const makeCall = (concurrency: number) => {
  if (!(concurrency >= 1)) throw new RangeError(`concurrency must be at least 1, not ${concurrency}.`)
  const permits = Semaphore.makeUnsafe(concurrency)
  return <A>(operation: string, path: string, ask: (signal: AbortSignal) => Answer<A>): Effect.Effect<A, Failure> =>
    Effect.tryPromise({
      try: async (signal): Promise<Effect.Effect<A, unknown>> => {
        const answer = ask(signal)
        return isEffect(answer) ? answer : Effect.succeed(await answer)
      },
      catch: (cause) => cause,
    }).pipe(
      Effect.flatten,
      Effect.mapError((cause) => translate(operation, path, cause)),
      permits.withPermits(1),
    )
}

/**
 * Questions under revision 2026-07-28, where the server answers a call with "input required" and the client sends the
 * call again with the reply. The call is not run twice: it waits where it asked, under a random ticket that works once.
 * A yes therefore reaches the very change that was shown, and cannot be replayed or moved to other arguments.
 */
import {
  type CallToolResult,
  inputRequired,
  type InputRequiredResult,
  type ServerContext,
} from "@modelcontextprotocol/server"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Queue from "effect/Queue"
import { randomUUID } from "node:crypto"
import { isDeepStrictEqual } from "node:util"
import type { Put } from "./client.ts"

type Answer = CallToolResult | InputRequiredResult

/** `request` gives the one that is waiting for the call's answer, which is a new one after each question. */
type Run = (put: Put, request: () => ServerContext) => Effect.Effect<CallToolResult>

interface Waiting {
  readonly call: unknown
  readonly reply: Deferred.Deferred<unknown>
  readonly latest: { context: ServerContext }
  /** The call's next question, or its result. */
  readonly next: Effect.Effect<Answer>
}

/** A client need not come back. One that does so later is asked afresh. */
const PATIENCE = "15 minutes"

export const makeRounds = Effect.gen(function* () {
  const scope = yield* Effect.scope
  const waiting = new Map<string, Waiting>()

  const start = Effect.fnUntraced(function* (call: unknown, context: ServerContext, run: Run) {
    const latest = { context }
    const answers = yield* Queue.unbounded<Effect.Effect<Answer>>()
    const next: Effect.Effect<Answer> = Queue.take(answers).pipe(
      Effect.flatten,
      Effect.interruptible,
      Effect.onInterrupt(() => Fiber.interrupt(fiber)),
    )
    const put: Put = (question) =>
      Effect.suspend(() => {
        const ticket = randomUUID()
        const reply = Deferred.makeUnsafe<unknown>()
        waiting.set(ticket, { call, reply, latest, next })
        Queue.offerUnsafe(answers, Effect.succeed(inputRequired({ inputRequests: { question }, requestState: ticket })))
        return Deferred.await(reply).pipe(
          Effect.timeoutOrElse({ duration: PATIENCE, orElse: () => Effect.interrupt }),
          Effect.ensuring(Effect.sync(() => waiting.delete(ticket))),
        )
      })
    const fiber: Fiber.Fiber<CallToolResult> = yield* Effect.forkIn(
      run(put, () => latest.context),
      scope,
      { startImmediately: true },
    )
    fiber.addObserver((exit) => Queue.offerUnsafe(answers, exit))
    return yield* next
  })

  /** Resumes the call that this request replies to, or else starts it. `call` is what must be the same in both. */
  return (call: unknown, context: ServerContext, run: Run): Effect.Effect<Answer> => {
    const { mcpReq } = context
    const ticket = String(mcpReq.requestState())
    const asked = waiting.get(ticket)
    const reply = mcpReq.inputResponses?.["question"]
    if (asked === undefined || reply === undefined || !isDeepStrictEqual(asked.call, call))
      return start(call, context, run)
    asked.latest.context = context
    waiting.delete(ticket)
    return Effect.andThen(Deferred.succeed(asked.reply, reply), asked.next)
  }
})

/** The server's side of a call: running it as a stream of messages, asking the host, and being cancelled. */
import { Call } from "@emend/tools/Call"
import * as Guard from "@emend/tools/ports/Guard"
import * as Hooks from "@emend/tools/ports/Hooks"
import type { ChangeResult } from "@emend/tools/Result"
import { HookRefused, type ToolError } from "@emend/tools/ToolError"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Queue from "effect/Queue"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { type About, type Answer, type Envelope, type Message, questions, type Topic } from "./protocol.ts"

/** Puts a question to the host whose call is running. */
export const Host = Context.Reference<(topic: Topic, about: unknown) => Effect.Effect<unknown>>("@emend/remote/Host", {
  defaultValue: () => () => Effect.die("There is no call whose host could be asked."),
})

export const ask = <T extends Topic>(topic: T, about: About<T>): Effect.Effect<Answer<T>> =>
  Host.use((host) => host(topic, about)).pipe(
    Effect.flatMap(Schema.decodeUnknownEffect(questions[topic].answer)),
    Effect.orDie,
  )

/** The host's hooks and guards, for those topics that it has any on. Each of them costs a round trip. */
export function hostPorts(topics: ReadonlyArray<Topic>): Layer.Layer<never> {
  const check =
    (topic: "secrets" | "syntax"): Guard.Check =>
    (candidate) =>
      Effect.flatMap(ask(topic, candidate), (answer) =>
        "message" in answer ? Effect.fail(answer) : Effect.succeed(answer),
      )
  const layers: Record<Topic, () => Layer.Layer<never>> = {
    approve: () => Layer.empty,
    tool: () => Layer.empty,
    plan: () => Layer.empty,
    beforeChange: () =>
      Hooks.layer({
        beforeChange: (event) =>
          Effect.flatMap(ask("beforeChange", event), (reason) =>
            reason === null ? Effect.void : new HookRefused({ reason }),
          ),
      }),
    afterChange: () => Hooks.layer({ afterChange: (event) => ask("afterChange", event) }),
    afterRead: () => Hooks.layer({ afterRead: (event) => ask("afterRead", event) }),
    secrets: () => Guard.layer({ secrets: check("secrets") }),
    syntax: () => Guard.layer({ syntax: check("syntax") }),
  }
  return Layer.mergeAll(Layer.empty, ...topics.map((topic) => layers[topic]()))
}

export const makeCalls = Effect.gen(function* () {
  const serverCall = yield* Call
  const replies = new Map<number, Deferred.Deferred<unknown>>()
  const cancels = new Map<number, Deferred.Deferred<void>>()
  let questionCount = 0

  const run = <A>(
    envelope: Envelope,
    work: Effect.Effect<A, ToolError>,
    brief: (result: ChangeResult) => ChangeResult,
  ) => {
    const { request, callId, messageId = serverCall.messageId, folder, asks } = envelope
    // Before the stream starts, since the next line may already cancel it.
    const cancel = Deferred.makeUnsafe<void>()
    cancels.set(request, cancel)

    return Stream.callback<Message<A>>(
      Effect.fnUntraced(function* (messages) {
        const host = Effect.fnUntraced(function* (topic: Topic, about: unknown) {
          const [id, reply] = [++questionCount, Deferred.makeUnsafe<unknown>()]
          replies.set(id, reply)
          yield* Queue.offer(messages, { _tag: "Question", id, topic, about })
          return yield* Effect.ensuring(
            Deferred.await(reply),
            Effect.sync(() => replies.delete(id)),
          )
        })
        let committed: ChangeResult | undefined
        let rollbackFailed: ToolError | undefined
        const fiber = yield* work.pipe(
          Effect.provideService(Call, {
            callId,
            messageId,
            folder,
            dryRun: serverCall.dryRun || envelope.dryRun,
            ask: asks ? (about) => ask("approve", about) : undefined,
            onProgress: (progress) => Queue.offerUnsafe(messages, { _tag: "Progress", ...progress }),
            onCommit: (result) => (committed = result),
            onRollbackFailed: (error) => (rollbackFailed = error),
          }),
          Effect.provideService(Host, host),
          Effect.forkScoped,
        )
        yield* Effect.forkScoped(Effect.andThen(Deferred.await(cancel), Fiber.interrupt(fiber)))
        const exit = yield* Fiber.await(fiber)
        cancels.delete(request)

        const error = rollbackFailed ?? Option.getOrUndefined(Exit.findErrorOption(exit))
        if (Exit.isSuccess(exit)) {
          yield* Queue.offer(messages, { _tag: "Done", value: exit.value, committed: committed !== undefined })
        } else if (error !== undefined) yield* Queue.offer(messages, { _tag: "Refused", error, message: error.message })
        else if (Cause.hasInterruptsOnly(exit.cause)) {
          yield* Queue.offer(messages, { _tag: "Cancelled", committed: committed && brief(committed) })
        } else yield* Queue.failCause(messages, Cause.die(Cause.squash(exit.cause)))
        yield* Queue.end(messages)
      }),
    )
  }

  const settle = <A>(deferred: Deferred.Deferred<A> | undefined, value: A) =>
    deferred ? Effect.asVoid(Deferred.succeed(deferred, value)) : Effect.void

  return {
    run,
    reply: (id: number, answer: unknown) => settle(replies.get(id), answer),
    cancel: (request: number) => settle(cancels.get(request), undefined),
  }
})

/** The host's side of a call. It is sent once, and never again. */
import { Call } from "@emend/tools/Call"
import type { ToolError } from "@emend/tools/ToolError"
import * as Cause from "effect/Cause"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type { RpcClientError } from "effect/rpc/RpcClientError"
import * as Stream from "effect/Stream"
import { randomUUID } from "node:crypto"
import { ConnectionLost } from "../RemoteError.ts"
import type { Connection } from "./connection.ts"
import type { HostPorts } from "./hostPorts.ts"
import type { Envelope, Message } from "./protocol.ts"
import { isChange } from "./values.ts"

type Request<A> = (envelope: Envelope) => Stream.Stream<Message<A>, RpcClientError>

export type Caller = ReturnType<typeof makeCaller>

export const makeCaller = ({ client, lost, isLost }: Connection, ports: HostPorts) => {
  let requestCount = 0

  const run = Effect.fnUntraced(function* <A>(handle: number, send: Request<A>) {
    const {
      callId = randomUUID(),
      messageId,
      folder,
      dryRun,
      ask,
      onProgress,
      onCommit,
      onRollbackFailed,
    } = yield* Call
    if (yield* isLost) return yield* new ConnectionLost(callId, yield* lost, false)
    const request = ++requestCount
    const envelope = {
      request,
      handle,
      callId,
      messageId,
      folder,
      dryRun,
      asks: ask !== undefined || ports.hasApproval,
    }
    const ending = yield* Deferred.make<A, ToolError>()
    const lose = (why: string) => Deferred.fail(ending, new ConnectionLost(callId, why))
    // A server that is told to stop interrupts its calls, which must not pass for the host's own cancel.
    const stopped = Effect.suspend(() => lose("emend serve was stopped"))
    let cancelled = false

    const receive = Effect.fnUntraced(function* (message: Message<A>) {
      if (message._tag === "Question") {
        const replying = Effect.flatMap(ports.answer(message.topic, message.about), (answer) =>
          Effect.ignore(client.Reply({ id: message.id, answer })),
        )
        // Beside the stream, which must go on so that a cancel can end the call while a person decides.
        yield* Effect.forkScoped(Effect.catchDefect(replying, (defect) => Deferred.die(ending, defect)))
      } else if (message._tag === "Progress") onProgress?.(message)
      else if (message._tag === "Done") {
        if (message.committed && isChange(message.value)) onCommit?.(message.value)
        yield* Deferred.succeed(ending, message.value)
      } else if (message._tag === "Refused") {
        const error: ToolError = Object.defineProperty(message.error, "message", { value: message.message })
        if (error._tag === "RollbackFailed") onRollbackFailed?.(error)
        yield* Deferred.fail<A, ToolError>(ending, error)
      } else {
        if (message.committed) onCommit?.(message.committed)
        yield* cancelled ? Deferred.interrupt(ending) : stopped
      }
    })

    return yield* Effect.uninterruptibleMask(
      Effect.fnUntraced(function* (restore) {
        yield* Effect.forkScoped(Effect.flatMap(lost, lose))
        const reading = Stream.runForEach(
          Stream.suspend(() => send(envelope)),
          receive,
        ).pipe(
          Effect.orDie,
          Effect.catchCause((cause) => (Cause.hasInterruptsOnly(cause) ? stopped : Deferred.failCause(ending, cause))),
        )
        yield* Effect.forkScoped(reading, { startImmediately: true })
        // As on the local disk, a cancel waits to learn whether it came too late. If nobody can say, that is an error.
        const cancel = Effect.forkScoped(Effect.ignore(client.Cancel({ request }))).pipe(
          Effect.andThen(Effect.exit(Deferred.await(ending))),
          Effect.flatMap((exit) =>
            Effect.catchIf(
              Effect.asVoid(exit),
              (error) => !(error instanceof ConnectionLost),
              () => Effect.void,
            ),
          ),
        )
        return yield* Effect.onInterrupt(restore(Deferred.await(ending)), () => {
          cancelled = true
          return cancel
        })
      }),
    )
  }, Effect.scoped)

  /** The server runs the very method that this stands for, so it fails as that one does. */
  function call<A, E extends ToolError = never>(handle: number, send: Request<A>): Effect.Effect<A, E>
  function call<A>(handle: number, send: Request<A>): Effect.Effect<A, ToolError> {
    return run(handle, send)
  }
  return call
}

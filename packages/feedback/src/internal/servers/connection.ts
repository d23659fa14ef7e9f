/** JSON-RPC with a server process. Once the server has died or spoken nonsense, every wait on it fails. */
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Queue from "effect/Queue"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { PassThrough, Writable } from "node:stream"
import * as Rpc from "vscode-jsonrpc/node"
import type { Launch } from "../programs/locate.ts"
import { describeExit, excerpt, failed, ProgramFailed, start } from "../programs/run.ts"
import { Declined, retryCodes } from "./protocol.ts"

const MESSAGE_BYTES = 8 * 1024 * 1024

interface Handlers {
  /** `undefined` for a method that is not known. */
  onRequest(method: string, params: unknown): unknown
  onNotification(method: string, params: unknown): void
}

export const connect = Effect.fnUntraced(function* (launch: Launch, handlers: Handlers) {
  const child = yield* start(launch)
  const broken = yield* Deferred.make<never, ProgramFailed>()
  const breakDown = (problem: string) => Deferred.doneUnsafe(broken, failed(problem))

  // The library writes to a queue, which never fails or blocks, whatever state the server is in.
  const outgoing = yield* Queue.unbounded<Uint8Array>()
  const writable = new Writable({
    write(chunk: Uint8Array, _encoding, done) {
      Queue.offerUnsafe(outgoing, chunk)
      done()
    },
  })
  const incoming = new PassThrough()
  const reader = new Rpc.StreamMessageReader(incoming)
  // Its timer for half a message would keep the process alive.
  reader.partialMessageTimeout = 0
  const rpc = Rpc.createMessageConnection(reader, new Rpc.StreamMessageWriter(writable))
  yield* Effect.addFinalizer(() => Effect.sync(() => rpc.dispose()))

  let unparsed = 0
  rpc.onError(() => breakDown("printed something other than the Language Server Protocol"))
  rpc.onNotification((method, params) => {
    unparsed = 0
    handlers.onNotification(method, params)
  })
  rpc.onUnhandledProgress((params) => handlers.onNotification("$/progress", params))
  rpc.onRequest((method, params) => {
    const answer = handlers.onRequest(method, params)
    return answer === undefined ? new Rpc.ResponseError(Rpc.ErrorCodes.MethodNotFound, method) : answer
  })
  rpc.listen()

  const background = <A, E>(effect: Effect.Effect<A, E>) => Effect.forkScoped(Effect.ignore(effect))
  yield* background(Stream.run(Stream.fromQueue(outgoing), child.stdin))
  yield* background(
    Stream.runForEach(child.stdout, (chunk) =>
      Effect.sync(() => {
        unparsed += chunk.length
        if (unparsed > MESSAGE_BYTES) breakDown(`printed more than ${MESSAGE_BYTES} bytes without ending a message`)
        if (!Deferred.isDoneUnsafe(broken)) incoming.write(chunk)
      }),
    ),
  )
  let lastWords = ""
  const listening = yield* background(
    Stream.runForEach(Stream.decodeText(child.stderr), (text) =>
      Effect.sync(() => (lastWords = (lastWords + text).slice(-300))),
    ),
  )
  yield* child.exitStatus.pipe(
    Effect.tap(() => Effect.timeoutOption(Fiber.await(listening), "100 millis")),
    Effect.map((status) => breakDown(describeExit(status, excerpt(lastWords)))),
    background,
  )

  const whileAlive = <A, E>(effect: Effect.Effect<A, E>) => Effect.raceFirst(Deferred.await(broken), effect)

  return {
    whileAlive,
    isBroken: () => Deferred.isDoneUnsafe(broken),
    /** Messages go out in order, so there is nothing to wait for. */
    notify(method: string, ...params: [] | [object]): void {
      rpc.sendNotification(method, ...params).catch(() => breakDown("stopped listening"))
    },
    request: <A>(answer: Schema.Decoder<A>, method: string, ...params: [] | [object]) =>
      Effect.tryPromise((signal) => {
        // A request that nobody waits for any more would hold up the next job's.
        const cancellation = new Rpc.CancellationTokenSource()
        signal.addEventListener("abort", () => Deferred.isDoneUnsafe(broken) || cancellation.cancel())
        return rpc.sendRequest(method, ...params, cancellation.token)
      }).pipe(
        Effect.retry({
          while: ({ cause }) => cause instanceof Rpc.ResponseError && retryCodes.has(cause.code),
          schedule: Schedule.spaced("50 millis"),
        }),
        Effect.mapError(({ cause }) => {
          return new Declined({ method, reason: excerpt(cause instanceof Error ? cause.message : String(cause)) })
        }),
        Effect.tap(() => Effect.sync(() => (unparsed = 0))),
        Effect.flatMap((result) =>
          Effect.catch(Schema.decodeUnknownEffect(answer)(result), () =>
            failed(`gave a malformed answer to ${method}`),
          ),
        ),
        whileAlive,
      ),
  }
})

export type Connection = Effect.Success<ReturnType<typeof connect>>

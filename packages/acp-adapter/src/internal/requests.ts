/** The two file requests that ACP has, with the editor's answers put in the file system's terms. */
import { methods, RequestError } from "@agentclientprotocol/sdk"
import { type Failure, FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Editor } from "../Editor.ts"

export interface Requests {
  readonly canWrite: boolean
  read(path: string): Effect.Effect<string, Failure>
  /** Once sent, it is awaited even through a cancel, so that a restore cannot overtake it. */
  write(path: string, content: string): Effect.Effect<void, Failure>
}

const RESOURCE_NOT_FOUND = -32002

/**
 * Many editors let the system's error through as an internal one. The patterns are narrow, since to take any other
 * failure for a missing file would let a create replace content that was never seen.
 */
const systemErrors: ReadonlyArray<readonly [RegExp, FileSystemError["reason"]]> = [
  [/\bE(?:NOENT|NOTDIR)\b|\bno such file or directory\b|\bfile (?:not found|does not exist)\b/i, "NotFound"],
  [/\bEISDIR\b|\bis a directory\b/i, "IsAFolder"],
]

const hasContent = Schema.is(Schema.Struct({ content: Schema.String }))
const hasDetails = Schema.is(Schema.Struct({ details: Schema.String }))

/** The editor's own words. The SDK keeps those of a thrown error in `data`. */
export const wordsOf = (cause: unknown): string => {
  if (!(cause instanceof RequestError)) return "the connection to the editor closed"
  const words = hasDetails(cause.data) ? cause.data.details : cause.message
  return `the editor said: ${words.slice(0, 300)}`
}

const readFailure = (path: string, cause: unknown) => {
  const detail = wordsOf(cause)
  const apartFromPath = detail.replaceAll(path, "")
  const reason =
    cause instanceof RequestError && cause.code === RESOURCE_NOT_FOUND
      ? "NotFound"
      : (systemErrors.find(([pattern]) => pattern.test(apartFromPath))?.[1] ?? "Other")
  return new FileSystemError({ reason, operation: "read", path, detail, cause })
}

export const makeRequests = ({ client, sessionId, capabilities }: Editor, timeoutMs: number): Requests => {
  const canRead = capabilities?.fs?.readTextFile === true
  // Writing blind would replace unsaved work, and could be neither checked nor undone.
  const canWrite = canRead && capabilities?.fs?.writeTextFile === true
  /** Paths with a write that may yet land. A later one could be undone by it, so none is sent. */
  const unanswered = new Set<string>()

  const inTime = (reason: FileSystemError["reason"], operation: string, path: string) =>
    Effect.timeoutOrElse({
      duration: timeoutMs,
      orElse: () => {
        const detail = `the editor did not answer within ${timeoutMs / 1000} s`
        return Effect.fail(new FileSystemError({ reason, operation, path, detail }))
      },
    })

  const read = Effect.fnUntraced(function* (path: string) {
    if (!canRead) return yield* new Unsupported({ operation: "read", path })
    const reply: unknown = yield* Effect.tryPromise({
      try: (cancellationSignal) =>
        client.request(methods.client.fs.readTextFile, { sessionId, path }, { cancellationSignal }),
      catch: (cause) => readFailure(path, cause),
    }).pipe(inTime("Other", "read", path))
    if (hasContent(reply)) return reply.content
    return yield* new FileSystemError({
      reason: "Other",
      operation: "read",
      path,
      detail: "the editor sent no content",
    })
  })

  const write = Effect.fnUntraced(function* (path: string, content: string) {
    const operation = "write"
    if (unanswered.has(path)) {
      const detail = "the editor has not answered an earlier write to this file"
      return yield* new FileSystemError({ reason: "Other", operation, path, detail })
    }
    unanswered.add(path)
    yield* Effect.tryPromise({
      try: (cancellationSignal) =>
        client
          .request(methods.client.fs.writeTextFile, { sessionId, path, content }, { cancellationSignal })
          .finally(() => unanswered.delete(path)),
      catch: (cause) => {
        const reason = cause instanceof RequestError ? "Other" : "Unanswered"
        return new FileSystemError({ reason, operation, path, detail: wordsOf(cause), cause })
      },
    }).pipe(inTime("Unanswered", operation, path))
  }, Effect.uninterruptible)

  return { canWrite, read, write }
}

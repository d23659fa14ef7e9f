/** Calls into `node:fs` as effects, with the system's error codes turned into the contract's reasons. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schedule from "effect/Schedule"
import { type Failure, FileSystemError, Unsupported } from "./errors.ts"

const reasons: Readonly<Record<string, FileSystemError["reason"]>> = {
  ENOENT: "NotFound",
  EEXIST: "AlreadyExists",
  ENOTDIR: "NotAFolder",
  EISDIR: "IsAFolder",
  ENOTEMPTY: "NotEmpty",
  EACCES: "PermissionDenied",
  EPERM: "PermissionDenied",
  EROFS: "ReadOnly",
  ENOSPC: "NoSpace",
  EDQUOT: "NoSpace",
  ELOOP: "Loop",
  EXDEV: "CrossDevice",
  ENAMETOOLONG: "NameTooLong",
  EBUSY: "Busy",
}

/** The code of a system error, such as `ENOENT`, or else the empty string. */
export const codeOf = (cause: unknown): string =>
  Predicate.hasProperty(cause, "code") && Predicate.isString(cause.code) ? cause.code : ""

/** The failure for something that `node:fs` threw. One that is already a failure passes through. */
export const failureOf = (operation: string, path: string, cause: unknown, code = codeOf(cause)): Failure => {
  if (cause instanceof FileSystemError || cause instanceof Unsupported) return cause
  // What opening a socket gives, or opening a FIFO that nobody reads.
  if (code === "ENXIO") return new Unsupported({ operation: "open the special file", path })
  const reason = reasons[code]
  if (reason !== undefined) return new FileSystemError({ reason, operation, path, cause })
  const detail = cause instanceof Error ? cause.message.replace(/, \w+( '.*)?$/s, "") : String(cause)
  return new FileSystemError({ reason: "Other", operation, path, detail, cause })
}

/** Runs a short call synchronously, which costs a fraction of a trip through the thread pool. */
export const call = <A>(operation: string, path: string, run: () => A): Effect.Effect<A, Failure> =>
  Effect.try({ try: run, catch: (cause) => failureOf(operation, path, cause) })

const heldByAnother = new Set(["EPERM", "EACCES", "EBUSY"])

/** Windows gives one answer for a name that may not be changed, and for one that is in use. */
const withHint = (failure: Failure): Failure => {
  if (failure._tag !== "FileSystemError" || failure.reason !== "PermissionDenied") return failure
  const { reason, operation, path, cause } = failure
  const detail = "or another program has it open, or something inside it"
  return new FileSystemError({ reason, operation, path, detail, cause })
}

/** On Windows a virus scanner or an indexer may hold a file for a moment, so this tries for about two seconds. */
export const retryWhileBusy = (
  effect: Effect.Effect<void, Failure>,
  platform: NodeJS.Platform = process.platform,
): Effect.Effect<void, Failure> =>
  platform === "win32"
    ? Effect.retry(effect, {
        while: (error) => heldByAnother.has(codeOf(error.cause)),
        schedule: Schedule.exponential(4),
        times: 9,
      }).pipe(Effect.mapError(withHint))
    : effect

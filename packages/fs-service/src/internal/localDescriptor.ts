/** Open files of the local disk. The plain functions throw what `node:fs` throws, or a failure of the contract. */
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { type Failure, FileSystemError, Unsupported } from "../FileSystemService.ts"
import { kindOf } from "./localNames.ts"
import { toNative } from "./nativeName.ts"
import { failureOf } from "./systemCall.ts"

/** Up to this size a transfer is synchronous, which is quicker than a trip through the thread pool. */
export const smallBytes = 256 * 1024

/** Opens without ever waiting, as opening a FIFO otherwise would. */
export const open = (path: string, flags: number, mode?: number): number =>
  Fs.openSync(toNative(path), flags | Fs.constants.O_NONBLOCK, mode)

/** Closing can report a write that a server refused, so its error counts. */
export const closing = <A>(descriptor: number, use: (descriptor: number) => A): A => {
  try {
    return use(descriptor)
  } finally {
    Fs.closeSync(descriptor)
  }
}

export const regularFile = (operation: string, path: string, descriptor: number): Fs.Stats => {
  const stats = Fs.fstatSync(descriptor)
  if (stats.isFile()) return stats
  if (stats.isDirectory()) throw new FileSystemError({ reason: "IsAFolder", operation, path })
  throw new Unsupported({ operation: `open the ${kindOf(stats)}`, path })
}

/** Reports the end of work in the thread pool, as the callbacks of `node:fs` do. */
export type Done = (error: unknown) => void

/** Work on an open file that waits for the thread pool. It cannot be interrupted, since the file must stay open. */
export const waiting = (
  operation: string,
  path: string,
  opened: () => number,
  start: (descriptor: number, done: Done) => void,
): Effect.Effect<void, Failure> =>
  Effect.uninterruptible(
    Effect.callback((resume) => {
      let descriptor: number | undefined
      const done: Done = (error) => {
        try {
          if (descriptor !== undefined) Fs.closeSync(descriptor)
        } catch (cause) {
          error ??= cause
        }
        resume(error ? Effect.fail(failureOf(operation, path, error)) : Effect.void)
      }
      try {
        start((descriptor = opened()), done)
      } catch (cause) {
        done(cause)
      }
    }),
  )

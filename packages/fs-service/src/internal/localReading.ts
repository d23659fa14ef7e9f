/** Reading local files. Large transfers go through the platform's `FileSystem`, so as not to hold the event loop. */
import * as Effect from "effect/Effect"
import type { FileSystem } from "effect/FileSystem"
import * as Option from "effect/Option"
import type { PlatformError } from "effect/PlatformError"
import * as Stream from "effect/Stream"
import * as Fs from "node:fs"
import type { FileSystemService } from "../FileSystemService.ts"
import { closing, open, regularFile, smallBytes } from "./localDescriptor.ts"
import { toNative } from "./nativeName.ts"
import { call, failureOf } from "./systemCall.ts"

/** The platform takes paths as strings only, which cannot name a file whose name is not UTF-8. */
const isForPlatform = (path: string, size: number) => size > smallBytes && toNative(path) === path

const fromPlatform = (path: string) => (error: PlatformError) => failureOf("read", path, error.reason.cause ?? error)

const reading = <A>(path: string, use: (descriptor: number, size: number) => A) =>
  call("read", path, () =>
    closing(open(path, Fs.constants.O_RDONLY), (descriptor) =>
      use(descriptor, regularFile("read", path, descriptor).size),
    ),
  )

/** `readFileSync` would ask for the size again. A file that claims to be empty may not be, as those in /proc are not. */
const readSmall = (descriptor: number, size: number) => {
  const bytes = Buffer.allocUnsafe(size)
  const isWhole = size > 0 && Fs.readSync(descriptor, bytes, 0, size, 0) === size
  return isWhole ? bytes : Fs.readFileSync(descriptor)
}

const streamSynchronously = (path: string, start: number, end: number) =>
  Stream.paginate(start, (position) =>
    reading(path, (descriptor) => {
      const buffer = Buffer.allocUnsafe(Math.min(smallBytes, end - position))
      const count = Fs.readSync(descriptor, buffer, 0, buffer.length, position)
      const next = count > 0 && position + count < end ? Option.some(position + count) : Option.none()
      return [count > 0 ? [buffer.subarray(0, count)] : [], next] as const
    }),
  )

export const make = (platform: FileSystem): Pick<FileSystemService["Service"], "readFile" | "stream"> => ({
  readFile: (path) =>
    Effect.flatMap(
      reading(path, (descriptor, size) => (isForPlatform(path, size) ? undefined : readSmall(descriptor, size))),
      (bytes) => (bytes ? Effect.succeed(bytes) : Effect.mapError(platform.readFile(path), fromPlatform(path))),
    ),

  stream: (path, { start = 0, end = Infinity } = {}) =>
    Stream.unwrap(
      reading(path, (_, size) => {
        if (end <= start) return Stream.empty
        if (!isForPlatform(path, Math.min(end, size) - start)) return streamSynchronously(path, start, end)
        const range = end === Infinity ? { offset: start } : { offset: start, bytesToRead: end - start }
        return Stream.mapError(platform.stream(path, { ...range, chunkSize: smallBytes }), fromPlatform(path))
      }),
    ),
})

/** A file's bytes, held whole if it is small and streamed if not. */
import { hashOf } from "@emend/fs-service/FileState"
import { type Failure, FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { createHash } from "node:crypto"
import { TooLarge } from "../../ToolError.ts"
import type { Readable } from "../access/access.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Limits } from "./reading.ts"

const LARGEST_HELD = 8_000_000
const HEAD_BYTES = 8192
/** Pictures, PDFs and notebooks cannot be streamed. This much is loaded even where less may be edited. */
const LARGEST_LOADED = 64 * 1024 * 1024

export interface Source {
  /** As results show it. */
  readonly name: string
  readonly real: string
  readonly size: number
  readonly limits: Limits
  /** The encoding that the settings name. */
  readonly encoding: string | undefined
  /** Whether the file is small enough to edit, and so has a version. */
  readonly versioned: boolean
  readonly head: Uint8Array
  /** The whole content of a small file. */
  readonly held: Uint8Array | undefined
  readonly stream: (range?: { readonly start?: number; readonly end?: number }) => Stream.Stream<Uint8Array, Failure>
}

export const openSource = Effect.fnUntraced(function* (
  { name, real, info }: Readable,
  limits: Limits,
): Effect.fn.Return<Source, Failure, FileSystemService | Workspace> {
  const [fs, { encodingFor }] = [yield* FileSystemService, yield* Workspace]
  const stream: Source["stream"] = (range) => fs.stream(real, range)
  const held = info.size <= LARGEST_HELD ? yield* fs.readFile(real) : undefined
  const head = held?.subarray(0, HEAD_BYTES) ?? Buffer.concat(yield* Stream.runCollect(stream({ end: HEAD_BYTES })))
  const size = held?.length ?? info.size
  const versioned = size <= limits.file_bytes
  return { name, real, size, limits, encoding: encodingFor(real), versioned, head, held, stream }
})

/** The whole content, for a reader that needs it at once. */
export const loadWhole = Effect.fnUntraced(function* ({ name, size, limits, held, stream, versioned }: Source) {
  const limit = Math.max(LARGEST_LOADED, limits.file_bytes)
  if (size > limit) {
    const advice = "Make a smaller copy with another program, or ask the user to raise `limits.file_bytes`."
    return yield* new TooLarge({ subject: name, size, limit, unit: "byte", advice })
  }
  const bytes = held ?? Buffer.concat(yield* Stream.runCollect(stream({ end: size })))
  return { bytes, content: versioned ? { hash: hashOf(bytes) } : undefined }
})

/** The hash of a file that has a version, in constant memory. */
export const hashOfSource = Effect.fnUntraced(function* ({ versioned, held, stream }: Source) {
  if (!versioned) return undefined
  if (held !== undefined) return hashOf(held)
  const hash = createHash("sha256")
  yield* Stream.runForEach(stream(), (chunk) => Effect.sync(() => hash.update(chunk)))
  return hash.digest("hex")
})

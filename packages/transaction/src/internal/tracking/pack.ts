/** The baseline's content: one file that only grows, and holds each content once. It is checked on every read. */
import { hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { ignoreReasons } from "../effects.ts"
import { readRange } from "../inspect.ts"
import * as Folder from "../state/folder.ts"

export interface Place {
  readonly offset: number
  readonly size: number
}

/** Where the pack has the content with a hash. */
export type Find = (hash: string) => Place | undefined

/** Neighbours in the pack are neighbours in the tree, and tend to be wanted together. */
const READ_BYTES = 64 * 1024
/** Content that waits longer outlives the young heap, which costs more than a write. */
const WRITE_BYTES = 128 * 1024

/** Adds to a file of which only `length` bytes count. A run that was killed may have left more. */
export const appendAt = Effect.fnUntraced(function* (
  fs: Folder.Files,
  path: string,
  length: number,
  bytes: Uint8Array,
) {
  if (((yield* fs.stat(path))?.size ?? 0) > length) yield* fs.truncate(path, length)
  yield* Folder.withFolder(fs, dirname(path), fs.writeFile(path, bytes, { how: "append", mode: Folder.PRIVATE_FILE }))
}, Folder.inState)

/** The pack whose first `committed` bytes hold what `find` finds. */
export const open = (fs: Folder.Files, path: string, committed: number, find: Find) => {
  const added = new Map<string, Place>()
  const placeOf: Find = (hash) => added.get(hash) ?? find(hash)
  let [written, size] = [committed, committed]
  const unwritten: Array<Uint8Array> = []
  let window: { readonly offset: number; readonly bytes: Uint8Array } = { offset: 0, bytes: new Uint8Array() }

  const flush = Effect.gen(function* () {
    if (written < size) yield* appendAt(fs, path, written, Buffer.concat(unwritten.splice(0)))
    written = size
  })

  return {
    placeOf,
    added,
    size: () => size,

    /** Gives the content's offset. */
    add: (hash: string, bytes: Uint8Array) =>
      Effect.suspend(() => {
        const known = placeOf(hash)
        if (known !== undefined) return Effect.succeed(known.offset)
        const offset = size
        added.set(hash, { offset, size: bytes.length })
        unwritten.push(bytes)
        size += bytes.length
        return size - written < WRITE_BYTES ? Effect.succeed(offset) : Effect.as(flush, offset)
      }),

    read: Effect.fnUntraced(function* (hash: string) {
      const place = placeOf(hash)
      if (place === undefined) return undefined
      const { offset } = place
      const end = offset + place.size
      if (end > written) yield* flush
      if (offset < window.offset || end > window.offset + window.bytes.length) {
        const range = readRange(fs, path, offset, Math.min(written, Math.max(end, offset + READ_BYTES)))
        window = { offset, bytes: (yield* Folder.inState(ignoreReasons(range, "NotFound"))) ?? new Uint8Array() }
      }
      const bytes = Buffer.from(window.bytes.subarray(offset - window.offset, end - window.offset))
      return hashOf(bytes) === hash ? bytes : undefined
    }),

    /** Makes all that was added durable. */
    sync: Effect.suspend(() =>
      size === committed ? Effect.void : Effect.andThen(flush, Folder.inState(fs.syncFile(path))),
    ),
  }
}

export type Pack = ReturnType<typeof open>

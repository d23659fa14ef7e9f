/** Taking back an append, or the undoing of one. */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { sameBytes, view } from "../bytes.ts"
import { LEAD_BYTES, type Tail } from "../formats.ts"
import type { Lookup } from "../state/content.ts"
import { loadBytes } from "./entry.ts"

const LINE_FEED = 0x0a

/**
 * Takes a change to a file's end back, in the part of the file that starts at `offset`. What came before an append is
 * not stored, so once the appended bytes are gone there is no way back.
 */
export const invertTail = Effect.fnUntraced(function* (lookup: Lookup, tail: Tail, part: Uint8Array, offset: number) {
  const bytes = yield* loadBytes(lookup, tail.path, tail.content)
  const at = tail.at - offset
  if (tail.kind === "retract") return { part: Buffer.concat([part, bytes]), disputed: part.length !== at }
  const leadAt = (place: number) =>
    FileState.hashOf(part.subarray(Math.max(0, place - Math.min(tail.at, LEAD_BYTES)), place))
  const isInItsPlace = tail.lead === undefined || tail.lead === leadAt(at)
  // A change further up has moved it, but the file still ends in it and in what came before it.
  const end = part.length - bytes.length
  if (!isInItsPlace && end >= 0 && tail.lead === leadAt(end) && sameBytes(part.subarray(end), bytes)) {
    return { part: part.subarray(0, end), disputed: false }
  }
  // Another appender may have got in first. Its lines stay; any that came later would be lost.
  let start = view(part).indexOf(bytes, at)
  while (start > at && part[start - 1] !== LINE_FEED) start = view(part).indexOf(bytes, start + 1)
  if (start < 0) return undefined
  if (!isInItsPlace && start > 0 && part[start - 1] !== LINE_FEED) return undefined
  return { part: part.subarray(0, start), disputed: !isInItsPlace || start + bytes.length < part.length }
})

/** The file before and after an append, if both are still at the start of a `later` version. */
export const aroundAppend = ({ at, lead, content }: Tail, later: FileState.FileState) => {
  if (later.kind !== "file" || FileState.hashOf(later.bytes.subarray(at, at + content.size)) !== content.hash)
    return undefined
  if (lead !== undefined && lead !== FileState.hashOf(later.bytes.subarray(Math.max(0, at - LEAD_BYTES), at)))
    return undefined
  const upTo = (end: number) =>
    end === later.bytes.length ? later : FileState.file(later.bytes.subarray(0, end), later.mode)
  return { before: upTo(at), after: upTo(at + content.size) }
}

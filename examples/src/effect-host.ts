// An Effect host: rename a symbol across a project in a draft, look at the diff, and accept it.
import { Emend } from "@emend/tools/Emend"
import * as Effect from "effect/Effect"

/** The local disk, with every guard on. */
export const EmendLive = (root: string) => Emend.layer({ root })

export const rename = Effect.fn("rename")(function* (from: string, to: string) {
  const emend = yield* Emend
  const draft = yield* emend.draft()
  const { entries, nextOffset } = yield* draft.grep({ pattern: from, literal: true })
  if (nextOffset !== undefined) return yield* Effect.fail(`${from} is in too many files to rename at once.`)
  for (const { path: file_path } of entries) {
    yield* draft.edit({ file_path, old_string: from, new_string: to, replace_all: true })
  }
  // Nothing has touched the disk yet. Any failure up to here discards the draft.
  yield* Effect.logDebug((yield* draft.diff).text)
  return yield* draft.accept
}, Effect.scoped)

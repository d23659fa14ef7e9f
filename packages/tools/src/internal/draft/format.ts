/** How a named draft is kept in the state folder: its whole change set, as one versioned record. */
import * as FileState from "@emend/fs-service/FileState"
import type { Append, Replace } from "@emend/transaction/ChangeSet"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

export type DraftedChange = Replace | Append

export type Drafted = ReadonlyArray<DraftedChange>

export const RECORD = "draft.json"

const Mode = Schema.optional(Schema.Int)

const State = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("absent") }),
  Schema.Struct({ kind: Schema.Literal("file"), base64: Schema.String, hash: Schema.String, mode: Mode }),
  Schema.Struct({ kind: Schema.Literal("symlink"), target: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("folder"), mode: Mode }),
])

const Kept = Schema.Struct({
  format: Schema.Literal(1),
  /** Its folder is named by a hash of this. */
  name: Schema.optional(Schema.String),
  changes: Schema.Array(
    Schema.Union([
      Schema.Struct({
        kind: Schema.Literal("replace"),
        path: Schema.String,
        before: State,
        after: State,
        movedFrom: Schema.optional(Schema.String),
        origin: Schema.optional(Schema.String),
        renewed: Schema.optional(Schema.Boolean),
        owner: Schema.optional(Schema.Struct({ uid: Schema.Int, gid: Schema.Int })),
      }),
      Schema.Struct({ kind: Schema.Literal("append"), path: Schema.String, base64: Schema.String }),
    ]),
  ),
})

const toBase64 = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64")

const stored = (state: FileState.FileState): typeof State.Type => {
  if (state.kind === "unread") throw new Error("A draft holds all that it changes.")
  return state.kind === "file"
    ? { kind: "file", base64: toBase64(state.bytes), hash: state.hash, mode: state.mode }
    : state
}

export const encode = (name: string, changes: Drafted): Uint8Array => {
  const kept: typeof Kept.Type = {
    format: 1,
    name,
    changes: changes.map((change) =>
      change.kind === "append"
        ? { kind: "append", path: change.path, base64: toBase64(change.bytes) }
        : { ...change, before: stored(change.before), after: stored(change.after) },
    ),
  }
  return Buffer.from(JSON.stringify(kept))
}

/** Nothing, if the record is damaged or of a later format. */
export const decode = (bytes: Uint8Array): { name: string | undefined; changes: Drafted } | undefined => {
  const kept = Schema.decodeUnknownOption(Schema.fromJsonString(Kept))(Buffer.from(bytes).toString())
  if (Option.isNone(kept)) return undefined
  let intact = true
  const restored = (state: typeof State.Type): FileState.FileState => {
    if (state.kind !== "file") return state
    const file = FileState.file(Buffer.from(state.base64, "base64"), state.mode)
    intact &&= file.hash === state.hash
    return file
  }
  const changes = kept.value.changes.map((change): DraftedChange =>
    change.kind === "append"
      ? { kind: "append", path: change.path, bytes: Buffer.from(change.base64, "base64") }
      : { ...change, before: restored(change.before), after: restored(change.after) },
  )
  return intact ? { name: kept.value.name, changes } : undefined
}

/** One path in a plan, and its content as text. */
import * as FileState from "@emend/fs-service/FileState"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import { BinaryFile, ReadOnlyFile, WrongKind } from "../../ToolError.ts"
import { versionOf } from "../words.ts"
import type { Provenance } from "../changes/step.ts"

/** Text stays decoded between the steps of a plan, and is encoded once at the end. */
export interface Text extends Provenance {
  readonly kind: "text"
  readonly file: TextFile.TextFile
  readonly mode: number | undefined
}

/** A planner changes it by setting `now`. */
export interface Slot {
  readonly path: string
  /** As results show it. */
  readonly name: string
  /** The encoding that the settings name. */
  readonly encoding: string | undefined
  readonly before: FileState.FileState
  now: FileState.FileState | Text
  oldText?: TextFile.TextFile
  movedFrom?: string | undefined
  /** For bytes in `now`, what `Provenance` says of text. */
  whole?: boolean
}

export const relocate = (from: Slot, to: Slot): void => {
  to.now = from.now
  to.movedFrom = from.movedFrom ?? (from.before.kind === "absent" ? undefined : from.path)
  from.now = FileState.absent
  from.movedFrom = undefined
}

/** The slot's present text, or nothing if it is not a text file. */
export const textIn = (slot: Slot): TextFile.TextFile | undefined => {
  const { now, encoding } = slot
  if (now.kind !== "file") return now.kind === "text" ? now.file : undefined
  if (now === slot.before && slot.oldText !== undefined) return slot.oldText
  if (looksBinary(now.bytes, encoding)) return undefined
  const file = TextFile.decode(now.bytes, encoding)
  return now === slot.before ? (slot.oldText = file) : file
}

/** The slot's present text, which it must have. */
export const textAt = (slot: Slot): Effect.Effect<TextFile.TextFile, BinaryFile | WrongKind> => {
  const { now, name: path } = slot
  const file = textIn(slot)
  if (file !== undefined) return Effect.succeed(file)
  if (now.kind !== "file") return Effect.fail(new WrongKind({ path, found: now.kind, expected: "file" }))
  return Effect.fail(new BinaryFile({ path, size: now.bytes.length, version: versionOf(now.hash) }))
}

/** Even root, and a rename that the folder would permit, must respect the mode. */
export const checkWritable = (path: string, mode: number | undefined): Effect.Effect<void, ReadOnlyFile> =>
  mode === undefined || (mode & 0o222) !== 0 ? Effect.void : Effect.fail(new ReadOnlyFile({ path }))

const union = (earlier: ReadonlyArray<string> = [], later: ReadonlyArray<string> = []) =>
  earlier.length === 0 ? later : [...new Set([...earlier, ...later])]

export const setText = (slot: Slot, file: TextFile.TextFile, provenance: Provenance = {}) => {
  const { now } = slot
  const mode = "mode" in now ? now.mode : undefined
  const earlier: Provenance = now.kind === "text" ? now : {}
  return Effect.map(checkWritable(slot.name, mode), () => {
    slot.now = {
      kind: "text",
      file,
      mode,
      whole: provenance.whole ?? earlier.whole,
      matchers: union(earlier.matchers, provenance.matchers),
      forgiven: union(earlier.forgiven, provenance.forgiven),
    }
  })
}

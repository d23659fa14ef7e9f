/** Putting the model's text into a slot: whole, or by splices. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as EditorConfig from "@emend/text/EditorConfig"
import type { Outcome } from "@emend/text/Outcome"
import * as TextFile from "@emend/text/TextFile"
import * as Versions from "@emend/text/Versions"
import * as Effect from "effect/Effect"
import { Unencodable } from "../../ToolError.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import { editorConfigsAbove } from "./editorConfig.ts"
import type { Provenance } from "../changes/step.ts"
import { checkWritable, setText, type Slot, textAt, textIn } from "./slot.ts"

export const encodable = <A>(path: string, outcome: Outcome<A, TextFile.EncodingProblem>) =>
  outcome.ok ? Effect.succeed(outcome.value) : Effect.fail(new Unencodable({ path, problem: outcome.error.message }))

/** A new file follows `.editorconfig`, and is otherwise as given. */
const create = Effect.fnUntraced(function* (slot: Slot, content: string) {
  const { capabilities } = yield* FileSystemService
  const style = EditorConfig.styleFor(slot.path, yield* editorConfigsAbove([slot.path]))
  const unfinished = style.finalNewline === true && content !== "" && !content.endsWith("\n")
  const { encoding } = slot
  const configured = encoding === undefined && capabilities.bytes ? style : { ending: style.ending, encoding }
  return yield* encodable(slot.name, TextFile.create(unfinished ? `${content}\n` : content, configured))
})

/** Replaces the whole text, in the file's own encoding and line ending if it has any. */
export const putWhole = Effect.fnUntraced(function* (slot: Slot, content: string, byModel = true) {
  const old = slot.now.kind === "file" && slot.now.bytes.length === 0 ? undefined : textIn(slot)
  const file = yield* old === undefined ? create(slot, content) : encodable(slot.name, TextFile.rewrite(old, content))
  yield* setText(slot, file, { whole: byModel })
})

export const putBytes = Effect.fnUntraced(function* (slot: Slot, bytes: Uint8Array, byModel = true) {
  const mode = "mode" in slot.now ? slot.now.mode : undefined
  yield* checkWritable(slot.name, mode)
  slot.now = FileState.file(bytes, mode)
  slot.whole = byModel
})

export const putSplices = Effect.fnUntraced(function* (
  slot: Slot,
  splices: ReadonlyArray<TextFile.Splice>,
  provenance?: Provenance,
) {
  const file = yield* encodable(slot.name, TextFile.splice(yield* textAt(slot), splices))
  yield* setText(slot, file, provenance)
})

/** What the matchers need besides the text: the file's type, and the earlier versions that the model may be quoting. */
export const matchOptions = Effect.fnUntraced(function* (slot: Slot) {
  const [seen, workspace] = [yield* Seen, yield* Workspace]
  const { path, before, oldText, now } = slot
  const known = yield* seen.texts(path, before.kind === "file" ? { hash: before.hash, text: oldText?.text } : undefined)
  const texts =
    now.kind === "text" && oldText !== undefined
      ? Versions.afterOwnChange(known, { path, before: oldText.text, after: now.file.text })
      : known
  return { path, seen: () => texts, matchers: workspace.settings.matchers }
})

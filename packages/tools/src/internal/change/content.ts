/** Putting the model's text into a slot: whole, or by splices. */
import * as EditorConfig from "@emend/text/EditorConfig"
import type { Outcome } from "@emend/text/Outcome"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Unencodable } from "../../ToolError.ts"
import type { Workspace } from "../workspace.ts"
import { filesOf } from "./links.ts"
import type { Provenance } from "./plan.ts"
import type { Planner } from "./planner.ts"
import { setText, type Slot, textAt, textIn } from "./slot.ts"
import { ancestorsOf } from "./steps.ts"

export const encodable = <A>(path: string, outcome: Outcome<A, TextFile.EncodingProblem>) =>
  outcome.ok ? Effect.succeed(outcome.value) : Effect.fail(new Unencodable({ path, problem: outcome.error.message }))

const LARGEST_EDITORCONFIG = 1024 * 1024

const editorConfigIn = Effect.fnUntraced(
  function* (folder: string, fs: Workspace["fs"]) {
    const path = Path.join(folder, ".editorconfig")
    const named = yield* fs.stat(path)
    const info = named?.kind === "symlink" ? yield* fs.stat(yield* fs.realPath(path)) : named
    if (info?.kind !== "file" || info.size > LARGEST_EDITORCONFIG) return []
    return [{ folder, text: TextFile.decode(yield* fs.readFile(path)).text }]
  },
  Effect.orElseSucceed(() => []),
)

/** A new file follows `.editorconfig`, and is otherwise as given. */
const create = Effect.fnUntraced(function* (planner: Planner, slot: Slot, content: string) {
  const { workspace } = planner.context
  const fs = yield* filesOf(planner)
  const files = yield* Effect.forEach(ancestorsOf(slot.path), (folder) => editorConfigIn(folder, fs))
  const style = EditorConfig.styleFor(slot.path, files.flat())
  const unfinished = style.finalNewline === true && content !== "" && !content.endsWith("\n")
  const { encoding } = slot
  const configured =
    encoding === undefined && workspace.fs.capabilities.bytes ? style : { ending: style.ending, encoding }
  return yield* encodable(slot.name, TextFile.create(unfinished ? `${content}\n` : content, configured))
})

/** Replaces the whole text, in the file's own encoding and line ending if it has any. */
export const putWhole = Effect.fnUntraced(function* (planner: Planner, slot: Slot, content: string) {
  const old = slot.now.kind === "file" && slot.now.bytes.length === 0 ? undefined : textIn(slot)
  const file = yield* old === undefined
    ? create(planner, slot, content)
    : encodable(slot.name, TextFile.rewrite(old, content))
  yield* setText(slot, file, { whole: true })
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
export const matchOptions = Effect.fnUntraced(function* (planner: Planner, slot: Slot) {
  const { seen, workspace } = planner.context
  const present = slot.before.kind === "file" ? slot.before.hash : undefined
  const texts: Array<string> = []
  for (const { hash } of yield* seen.versions(slot.path)) {
    const text = hash === present ? slot.oldText?.text : yield* seen.textOf(slot.path, hash)
    if (text !== undefined) texts.push(text)
  }
  // A model whose view was up to date also knows what its own earlier steps have made of it.
  if (slot.now.kind === "text" && texts.length > 0 && texts[0] === slot.oldText?.text) texts.unshift(slot.now.file.text)
  return { path: slot.path, seen: () => texts, matchers: workspace.settings.matchers }
})

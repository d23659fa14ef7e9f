/** The one list of tools, from which every host's view of them derives. */
import type * as Effect from "effect/Effect"
import type { Result } from "../../Result.ts"
import type { Settings } from "../../Settings.ts"
import type { ToolError } from "../../ToolError.ts"
import type { Tool } from "../tool.ts"
import { applyPatch } from "./applyPatch.ts"
import { remove } from "./delete.ts"
import { edit } from "./edit.ts"
import { editLines } from "./editLines.ts"
import { glob } from "./glob.ts"
import { grep } from "./grep.ts"
import { move } from "./move.ts"
import { multiEdit } from "./multiEdit.ts"
import { notebookEdit } from "./notebookEdit.ts"
import { read } from "./read.ts"
import { rewind } from "./rewind.ts"
import { write } from "./write.ts"

/** A tool's input, in which an optional parameter may also be `undefined`. */
type Loose<Input> = {
  readonly [Key in keyof Input]: Input[Key] | (object extends Pick<Input, Key> ? undefined : never)
}

export type Bind = <Input, Output extends Result>(
  tool: Tool<Input, Output>,
) => (input: Loose<Input>) => Effect.Effect<Output, ToolError>

export const methods = (bind: Bind) => ({
  read: bind(read),
  write: bind(write),
  edit: bind(edit),
  multiEdit: bind(multiEdit),
  editLines: bind(editLines),
  applyPatch: bind(applyPatch),
  notebookEdit: bind(notebookEdit),
  move: bind(move),
  delete: bind(remove),
  glob: bind(glob),
  grep: bind(grep),
  rewind: bind(rewind),
})

export type Methods = Readonly<ReturnType<typeof methods>>

export const tools: ReadonlyArray<Tool<unknown, Result>> = [
  read,
  write,
  edit,
  multiEdit,
  editLines,
  applyPatch,
  notebookEdit,
  move,
  remove,
  glob,
  grep,
  rewind,
]

/** The tools that a model may call, under the names and descriptions that it is shown. */
export const offered = (settings: Settings) =>
  tools
    .map((tool) => ({ name: tool.name, description: tool.description, ...settings.tool_overrides?.[tool.name], tool }))
    .filter(({ name, tool }) => settings.tools?.some((wanted) => wanted === tool.name || wanted === name) ?? true)
    .filter(({ tool }) => tool.readOnly || !settings.read_only)

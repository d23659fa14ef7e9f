/** The one list of tools, from which every host's view of them derives. */
import type * as Effect from "effect/Effect"
import * as Struct from "effect/Struct"
import type { Result } from "../../Result.ts"
import type { Settings } from "../../Settings.ts"
import { isReadOnly, type Tool } from "../../Tool.ts"
import type { InvalidInput, ToolError } from "../../ToolError.ts"
import { applyPatch } from "./applyPatch.ts"
import { remove } from "./delete.ts"
import { diff } from "./diff.ts"
import { edit } from "./edit.ts"
import { editLines } from "./editLines.ts"
import { glob } from "./glob.ts"
import { grep } from "./grep.ts"
import { move } from "./move.ts"
import { moveLines } from "./moveLines.ts"
import { multiEdit } from "./multiEdit.ts"
import { notebookEdit } from "./notebookEdit.ts"
import { read } from "./read.ts"
import { references } from "./references.ts"
import { rename } from "./rename.ts"
import { replace } from "./replace.ts"
import { rewind } from "./rewind.ts"
import { write } from "./write.ts"

/** By the name of its method. */
export const builtIn = {
  read,
  write,
  edit,
  multiEdit,
  editLines,
  replace,
  moveLines,
  applyPatch,
  notebookEdit,
  move,
  delete: remove,
  glob,
  grep,
  references,
  rename,
  // A draft has a `diff` of its own.
  sessionDiff: diff,
  rewind,
}

/** A tool's input, in which an optional parameter may also be `undefined`. */
type Loose<Input> = {
  readonly [Key in keyof Input]: Input[Key] | (object extends Pick<Input, Key> ? undefined : never)
}

type Method<T, Extra> =
  T extends Tool<infer Input, infer Output, infer E>
    ? (input: Loose<Input>) => Effect.Effect<Output, E | InvalidInput | Extra>
    : never

/** Each fails only as its own tool can, or as `Extra`. */
export type Methods<Extra = never> = { readonly [Name in keyof typeof builtIn]: Method<(typeof builtIn)[Name], Extra> }

interface Binding<Extra> extends Struct.Lambda {
  (tool: Tool): (input: unknown) => Effect.Effect<Result, ToolError | Extra>
  readonly "~lambda.out": Method<this["~lambda.in"], Extra>
}

export const methods = <Extra>(
  use: (tool: Tool, input: unknown) => Effect.Effect<Result, ToolError | Extra>,
): Methods<Extra> =>
  Struct.map(
    builtIn,
    Struct.lambda<Binding<Extra>>((tool) => (input) => use(tool, input)),
  )

const tools: ReadonlyArray<Tool> = Object.values(builtIn)

export const isBuiltIn = (tool: Tool): boolean => tools.includes(tool)

/** The options that decide which tools there are. */
export interface Selection extends Pick<Settings, "tools" | "tool_overrides" | "read_only"> {
  readonly extra_tools?: ReadonlyArray<Tool> | undefined
}

export const allTools = ({ extra_tools = [] }: Selection): ReadonlyArray<Tool> => [...tools, ...extra_tools]

/** The tools that a model may call, under the names and descriptions that it is shown. */
export const offered = (selection: Selection) =>
  allTools(selection)
    .map((tool) => ({ name: tool.name, description: tool.description, ...selection.tool_overrides?.[tool.name], tool }))
    .filter(({ name, tool }) => selection.tools?.some((wanted) => wanted === tool.name || wanted === name) ?? true)
    .filter(({ tool }) => !selection.read_only || (isReadOnly(tool) && !tool.needs?.includes("write")))

/** The tools that one workspace offers to a model. */
import * as Effect from "effect/Effect"
import type { Need, Tool } from "../../Tool.ts"
import { InvalidSettings, UnknownTool } from "../../ToolError.ts"
import { type Definition, definitions } from "../../Tools.ts"
import { allTools, offered, type Selection } from "../tools/list.ts"

export interface Catalog {
  readonly definitions: () => ReadonlyArray<Definition>
  /** The tool on offer that a model knows by this name. */
  readonly find: (name: string) => Effect.Effect<Tool, UnknownTool>
}

const repeated = (names: ReadonlyArray<string>) => names.find((name, index) => names.indexOf(name) !== index)

function problemOf(selection: Selection): string | undefined {
  const { tools = [], tool_overrides = {} } = selection
  const own = allTools(selection).map(({ name }) => name)
  const shown = own.map((name) => tool_overrides[name]?.name ?? name)
  const unknown =
    Object.keys(tool_overrides).find((name) => !own.includes(name)) ??
    tools.find((name) => !own.includes(name) && !shown.includes(name))
  if (unknown !== undefined) return `there is no tool "${unknown}". The tools are ${own.join(", ")}.`
  const unfit = own.find((name) => !/^[\w-]{1,64}$/.test(name))
  if (unfit !== undefined) return `providers refuse the tool name "${unfit}". Use up to 64 letters, digits, _ and -.`
  const taken = repeated(own)
  if (taken !== undefined) return `two tools are named "${taken}". Give the one in extra_tools another name.`
  const twice = repeated(shown)
  return twice && `two tools are named "${twice}". Rename one in tool_overrides.`
}

export const makeCatalog = (
  selection: Selection,
  available: Readonly<Record<Need, boolean>>,
): Effect.Effect<Catalog, InvalidSettings> => {
  const problem = problemOf(selection)
  if (problem !== undefined) return Effect.fail(new InvalidSettings({ problem }))
  const byName = new Map(offered(selection).map(({ name, tool }) => [name, tool]))
  let shown: ReadonlyArray<Definition> | undefined
  // A model that is shown a tool which can never work here would only waste turns on it.
  const usable = () =>
    (shown ??= definitions({ ...selection, references: true }).filter(({ needs }) =>
      needs.every((need) => available[need]),
    ))
  return Effect.succeed({
    definitions: usable,
    find: (name) => {
      const tool = byName.get(name)
      return tool
        ? Effect.succeed(tool)
        : Effect.fail(new UnknownTool({ tool: name, available: usable().map((each) => each.name) }))
    },
  })
}

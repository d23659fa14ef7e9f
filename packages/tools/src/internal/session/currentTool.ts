import * as Context from "effect/Context"
import { InvalidInput } from "../../ToolError.ts"

/** The tool that is running, as the history, hooks and approval requests name it. */
export const CurrentTool = Context.Reference<{ readonly name: string; readonly readOnly: boolean }>(
  "@emend/tools/CurrentTool",
  { defaultValue: () => ({ name: "host", readOnly: false }) },
)

export const invalidInput = (problem: string) =>
  CurrentTool.use(({ name }) => new InvalidInput({ tool: name, problem }))

import * as Predicate from "effect/Predicate"
import type { Toolset } from "../../Session.ts"
import { ToolFailed } from "../../ToolError.ts"

/** The message of a tagged refusal, for the model. Anything else, such as a cancel, is the host's, and is thrown on. */
export const messageOf = (thrown: unknown): string => {
  if (Predicate.isError(thrown) && Predicate.hasProperty(thrown, "_tag")) return thrown.message
  throw thrown
}

/** A provider's built-in tool is one more way for a model to call emend's, so `tools` binds it too. */
export const requireOffered = (
  toolset: Pick<Toolset, "definitions">,
  command: string,
  tools: ReadonlyArray<string>,
) => {
  if (toolset.definitions().some(({ tool }) => tools.includes(tool))) return
  throw new ToolFailed({
    problem: `${command} is turned off here. Do without it, or ask the user to offer ${tools[0]}.`,
  })
}

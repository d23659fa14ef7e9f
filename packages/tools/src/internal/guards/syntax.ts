/** Notices that a change leaves a file that does not parse. */
import * as Syntax from "@emend/syntax/Check"
import * as Effect from "effect/Effect"
import type { Check } from "../../ports/Guard.ts"

const problemOf = ({ kind, reason }: Syntax.Breakage) =>
  ({
    broken: `the file parsed before this change and no longer does (${reason}). Mend the syntax.`,
    invalid: `the file does not parse (${reason}). Mend the syntax.`,
    conflict: `a merge conflict is only partly resolved (${reason} is left). Remove all of its markers.`,
  })[kind]

export const syntax: Check = Effect.fnUntraced(function* ({ absolutePath, before, after, appending, appendedTo }) {
  if (appending && appendedTo === undefined)
    return Syntax.supports(absolutePath) ? yield* Effect.fail({ message: "it is over 1 MiB, or not text" }) : []
  const breakage = yield* Syntax.change(absolutePath, appendedTo ?? before, (appendedTo ?? "") + after)
  return breakage ? [{ line: breakage.line, problem: problemOf(breakage) }] : []
})

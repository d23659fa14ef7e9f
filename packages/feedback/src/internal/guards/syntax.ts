/** Notices that a file which parsed no longer does. */
import * as Syntax from "@emend/syntax/Check"
import type { Check } from "@emend/tools/ports/Guard"
import * as Effect from "effect/Effect"

export const syntax: Check = Effect.fnUntraced(function* ({ absolutePath, before, after }) {
  const fault = yield* Syntax.change(absolutePath, before, after)
  if (fault === undefined) return []
  const problem = `the file parsed before this change and no longer does (${fault.reason}). Mend the syntax.`
  return [{ line: fault.line, problem }]
})

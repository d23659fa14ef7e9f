import * as Cause from "effect/Cause"
import * as Option from "effect/Option"

/** Why a call did not succeed. */
export const explain = (cause: Cause.Cause<{ readonly message: string }>): string => {
  const error = Cause.findErrorOption(cause)
  if (Option.isSome(error)) return error.value.message
  if (Cause.hasInterruptsOnly(cause)) return "Cancelled. Nothing was changed."
  return `The call hit a fault in emend: ${String(Cause.squash(cause))}. Read the files before trying again.`
}

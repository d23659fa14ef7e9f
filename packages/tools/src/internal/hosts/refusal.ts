import * as Predicate from "effect/Predicate"

/** The message of a tagged refusal, for the model. Anything else, such as a cancel, is the host's, and is thrown on. */
export const messageOf = (thrown: unknown): string => {
  if (Predicate.isError(thrown) && Predicate.hasProperty(thrown, "_tag")) return thrown.message
  throw thrown
}

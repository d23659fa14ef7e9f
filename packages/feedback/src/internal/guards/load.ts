/** Loads a guard's library on first need. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

export class LibraryMissing extends Schema.TaggedError<LibraryMissing>()("LibraryMissing", {
  library: Schema.String,
  cause: Schema.Defect(),
}) {
  override get message(): string {
    return `${this.library} could not be loaded; reinstall emend with its optional dependencies, or turn this guard off`
  }
}

export const load = <A>(library: string, get: () => Promise<A>): Effect.Effect<A, LibraryMissing> =>
  Effect.tryPromise({ try: get, catch: (cause) => new LibraryMissing({ library, cause }) })

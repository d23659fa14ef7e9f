/** How work that needs a parser can fail. */
import * as Schema from "effect/Schema"

/** A parser's optional package is not installed, or does not load on this platform. @unstable */
export class ParserMissing extends Schema.TaggedError<ParserMissing>()("ParserMissing", {
  library: Schema.String,
  cause: Schema.Defect(),
}) {
  override get message(): string {
    return `${this.library} could not be loaded; install emend with its optional dependencies`
  }
}

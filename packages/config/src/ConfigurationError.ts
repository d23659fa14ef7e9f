/** How loading a configuration fails. */
import * as Schema from "effect/Schema"

/** A configuration file cannot be read, or says something that has no meaning. */
export class InvalidConfiguration extends Schema.TaggedError<InvalidConfiguration>()("InvalidConfiguration", {
  file: Schema.String,
  line: Schema.optional(Schema.Int),
  problem: Schema.String,
}) {
  override get message(): string {
    return `${this.file}${this.line === undefined ? "" : `:${this.line}`}: ${this.problem}`
  }
}

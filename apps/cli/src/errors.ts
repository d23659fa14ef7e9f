/** The failures that are the command line's own. */
import * as Schema from "effect/Schema"

/** The arguments, or the input that they name, cannot be used. */
export class UsageError extends Schema.TaggedError<UsageError>()("UsageError", { problem: Schema.String }) {
  override get message(): string {
    return this.problem
  }
}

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

/** The tool exists, but the settings or the flags leave it out. */
export class ToolWithheld extends Schema.TaggedError<ToolWithheld>()("ToolWithheld", {
  tool: Schema.String,
  setting: Schema.Literals(["read_only", "tools"]),
}) {
  override get message(): string {
    const flag = `--${this.setting.replace("_", "-")}`
    return `${this.tool} is turned off, by ${flag} or by "${this.setting}" in the configuration. Lift that to use it.`
  }
}

/** The part of a system error that is of use beside its path: "permission denied". */
export const causeOf = (error: unknown): string => {
  const message = error instanceof Error ? error.message : String(error)
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message
}

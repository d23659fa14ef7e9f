/** The failures that are the command line's own. */
import * as Schema from "effect/Schema"

/** The arguments, or the input that they name, cannot be used. */
export class UsageError extends Schema.TaggedError<UsageError>()("UsageError", { problem: Schema.String }) {
  override get message(): string {
    return this.problem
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

import * as Schema from "effect/Schema"
import * as History from "../history/history.ts"
import * as Tool from "../../Tool.ts"

export const rewind = Tool.make("rewind", {
  description:
    "Undo your latest change, creates, deletes and moves included. Call it again to go further back. " +
    "It does nothing if someone else has changed those files since.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({
    to: Tool.optional(Tool.Name, 'The id after "Checkpoint" in a result: undo everything back to and including it'),
    paths: Tool.optional(Schema.Array(Schema.String), "Undo only in these files or folders"),
  }),
  run: History.rewind,
})

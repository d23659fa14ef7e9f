import * as Schema from "effect/Schema"
import * as Tool from "../../Tool.ts"
import * as Reverse from "../history/reverse.ts"

export const rewind = Tool.make("rewind", {
  description:
    "Undo your latest change, creates, deletes and moves included. Call it again to go further back. " +
    "Others' changes are kept, or it refuses.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({
    to: Tool.optional(Tool.Name, 'The id after "Checkpoint" in a result: undo everything back to and including it'),
    only: Tool.optional(Tool.Name, "Such an id: undo it alone, and keep later changes"),
    paths: Tool.optional(Schema.Array(Schema.String), "Undo only in these files or folders"),
  }),
  run: Reverse.rewind,
})

import * as Schema from "effect/Schema"
import { rewindIn } from "../history.ts"
import { defineTool, optional } from "../tool.ts"

export const rewind = defineTool({
  name: "rewind",
  description:
    "Undo your latest change, creates, deletes and moves included. Call it again to go further back. " +
    "It does nothing if someone else has changed those files since.",
  readOnly: false,
  parameters: Schema.Struct({
    to: optional(Schema.String, 'The id after "Checkpoint" in a result: undo everything back to and including it'),
    paths: optional(Schema.Array(Schema.String), "Undo only in these files or folders"),
  }),
  run: rewindIn,
})

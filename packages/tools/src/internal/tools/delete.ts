import * as Schema from "effect/Schema"
import { Changes } from "../../Changes.ts"
import { Planner } from "../../Planner.ts"
import * as Tool from "../../Tool.ts"

export const remove = Tool.make("delete", {
  description: "Delete a file, a link or a folder. rewind can bring it back.",
  kind: "delete",
  needs: ["write", "remove"],
  parameters: Schema.Struct({
    path: Tool.FilePath,
    recursive: Tool.optional(Schema.Boolean, "Needed for a folder that is not empty"),
  }),
  aliases: { file_path: "path" },
  run: ({ path, recursive }) => Changes.apply(Planner.use((planner) => planner.remove(path, { recursive }))),
})

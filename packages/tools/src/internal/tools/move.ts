import * as Schema from "effect/Schema"
import { Changes } from "../../Changes.ts"
import * as Tool from "../../Tool.ts"
import { moveWithImporters } from "../references/importers.ts"

export const move = Tool.make("move", {
  description: "Move or rename a file or a folder. It never overwrites, and creates missing folders.",
  kind: "move",
  needs: ["write", "remove"],
  parameters: Schema.Struct({
    from: Tool.required(Schema.String, "The present path"),
    to: Tool.required(Schema.String, "The whole new path, name included"),
  }),
  aliases: { source: "from", destination: "to" },
  run: ({ from, to }) => Changes.apply(moveWithImporters(from, to)),
})
